package dev.reins.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModifiedFilesTest {
    @Test
    void aLaterFileOrFolderCountsUnlessItIsGitsOrOurOwn(@TempDir Path work) throws Exception {
        Instant since = Instant.now().plus(Duration.ofHours(1));
        FileTime later = FileTime.from(since.plusSeconds(1));
        Path log = Files.createFile(work.resolve("run.log"));
        Path sources = Files.createDirectories(work.resolve("src/main"));
        Files.setLastModifiedTime(log, later);
        Files.setLastModifiedTime(Files.createDirectory(work.resolve(".git")), later);

        assertThat(ModifiedFiles.anyIn(work, since, List.of(log))).isFalse();
        assertThat(ModifiedFiles.anyIn(work, since, List.of())).isTrue();
        Files.setLastModifiedTime(sources, later);
        assertThat(ModifiedFiles.anyIn(work, since, List.of(log))).isTrue();
    }
}
