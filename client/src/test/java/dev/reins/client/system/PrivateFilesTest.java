package dev.reins.client.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrivateFilesTest {
    @TempDir
    Path folder;

    @Test
    void aReplacedFileIsPrivateAndHasNoDraftBesideIt() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));

        PrivateFiles.replace(file, "new".getBytes(UTF_8));

        assertThat(file).hasContent("new");
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(PrivateFiles.list(folder)).containsExactly(file);
    }

    @Test
    void aWriterThatFailsLeavesTheOldFileAndNoDraft() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "old");

        assertThatThrownBy(() -> PrivateFiles.replace(file, folder.resolve("draft"), draft -> {
                    Files.writeString(draft, "half");
                    throw new IOException("full");
                }))
                .hasMessage("full");

        assertThat(file).hasContent("old");
        assertThat(PrivateFiles.list(folder)).containsExactly(file);
    }

    @Test
    void replacingWritesThroughNoLink() throws IOException {
        Path other = Files.writeString(folder.resolve("other"), "kept");
        Path file = Files.createSymbolicLink(folder.resolve("file"), other);
        Path leftOver = Files.createSymbolicLink(folder.resolve("draft"), other);

        PrivateFiles.replace(file, leftOver, draft -> Files.writeString(draft, "new"));

        assertThat(file).hasContent("new");
        assertThat(other).hasContent("kept");
    }

    @Test
    void deletingATreeEntersReadOnlyFoldersAndFollowsNoLink() throws IOException {
        Path kept = Files.createFile(
                Files.createDirectory(folder.resolve("outside")).resolve("kept"));
        Path inner = PrivateFiles.createFolders(folder.resolve("tree/inner"));
        Files.createSymbolicLink(inner.resolve("link"), folder.resolve("outside"));
        Files.setPosixFilePermissions(inner, PosixFilePermissions.fromString("r-x------"));

        PrivateFiles.deleteTree(folder.resolve("tree"));

        assertThat(folder.resolve("tree")).doesNotExist();
        assertThat(kept).exists();
    }
}
