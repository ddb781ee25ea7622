package dev.reins.client.host;

import static dev.reins.client.host.Refusals.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.conventions.JsonRpc;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextFilesTest {
    @TempDir
    Path dir;

    @Test
    void hugeNumbersAreFineAndNegativeOnesAreNot() throws IOException {
        Path file = Files.writeString(dir.resolve("f"), "a\nb");
        assertThat(TextFiles.read(file, 2L, Long.MAX_VALUE, null)).isEqualTo("b");
        assertThat(TextFiles.read(file, Long.MAX_VALUE, Long.MAX_VALUE, null)).isEmpty();
        assertRefused(JsonRpc.INVALID_PARAMS, "negative", () -> TextFiles.read(file, -1L, null, null));
        assertRefused(JsonRpc.INVALID_PARAMS, "negative", () -> TextFiles.read(file, null, -1L, null));
    }

    @Test
    void aMissingFileIsNotFound() throws IOException {
        Path file = Files.writeString(dir.resolve("f"), "");
        assertRefused(
                JsonRpc.RESOURCE_NOT_FOUND, "no such file", () -> TextFiles.read(dir.resolve("a/b"), null, 0L, null));
        assertRefused(
                JsonRpc.RESOURCE_NOT_FOUND, "no such file", () -> TextFiles.read(file.resolve("b"), null, null, null));
    }

    @Test
    void onlyRegularFilesAreServed() throws Exception {
        Path fifo = dir.resolve("fifo");
        assertThat(new ProcessBuilder("mkfifo", fifo.toString()).start().waitFor())
                .isZero();
        Path link = Files.createSymbolicLink(dir.resolve("link"), Files.writeString(dir.resolve("f"), ""));
        for (Path path : new Path[] {fifo, link, dir}) {
            assertRefused(JsonRpc.INVALID_PARAMS, path + ": it is", () -> TextFiles.read(path, null, null, null));
            assertRefused(JsonRpc.INVALID_PARAMS, path + ": it is", () -> TextFiles.write(path, "x", null));
        }
    }

    @Test
    void aHugeFileGivesWindowsButNotItsWhole() throws IOException {
        Path file = Files.writeString(dir.resolve("sparse"), "a\nb\n");
        try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
            sparse.setLength(8L << 30);
        }
        assertThat(TextFiles.read(file, 2L, 1L, null)).isEqualTo("b\n");
        assertRefused(JsonRpc.INTERNAL_ERROR, "64 MiB", () -> TextFiles.read(file, null, null, null));
        assertRefused(JsonRpc.INTERNAL_ERROR, "64 MiB", () -> TextFiles.read(file, 3L, 1L, null));
    }

    @Test
    void bytesThatAreNotUtf8AreRefusedRatherThanReplaced() throws IOException {
        Path file = Files.write(dir.resolve("latin1"), new byte[] {'a', '\n', (byte) 0xE9, '\n'});
        assertRefused(JsonRpc.INTERNAL_ERROR, "not UTF-8", () -> TextFiles.read(file, null, null, null));
        assertThat(TextFiles.read(file, null, 1L, null)).isEqualTo("a\n");
    }

    @Test
    void aWriteCreatesParentsAndKeepsTheExactBytes() {
        Path file = dir.resolve("new/森/f");
        TextFiles.write(file, "\uFEFFx\r\n\0🦉", null);
        assertThat(file).hasBinaryContent("\uFEFFx\r\n\0🦉".getBytes(UTF_8));
        assertRefused(JsonRpc.INTERNAL_ERROR, "ot a directory", () -> TextFiles.write(file.resolve("below"), "", null));
    }

    @Test
    void aWriteChangesNothingButTheContent() throws IOException {
        Path file = Files.writeString(dir.resolve("f"), "a longer text");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-----"));
        Path twin = Files.createLink(dir.resolve("twin"), file);
        TextFiles.write(file, "short", null);
        assertThat(Files.readString(twin)).isEqualTo("short");
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rwxr-----"));
    }

    @Test
    void aLoneSurrogateIsRefusedBeforeTheDiskIsTouched() throws IOException {
        Path file = Files.writeString(dir.resolve("f"), "kept");
        assertRefused(JsonRpc.INVALID_PARAMS, "surrogate", () -> TextFiles.write(file, "a\uD83E", null));
        assertRefused(JsonRpc.INVALID_PARAMS, "surrogate", () -> TextFiles.write(dir.resolve("new/f"), "\uDC00", null));
        assertThat(file).hasContent("kept");
        assertThat(dir.resolve("new")).doesNotExist();
    }
}
