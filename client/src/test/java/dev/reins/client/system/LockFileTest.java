package dev.reins.client.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LockFileTest {
    @TempDir
    Path folder;

    @Test
    void aLockHasOneHolderByWhateverPathItIsNamed() throws IOException {
        Path alias = Files.createSymbolicLink(folder.resolve("alias"), folder).resolve("lock");
        try (LockFile ignored = LockFile.acquire(folder.resolve("lock"))) {
            assertThat(LockFile.isHeldHere(alias)).isTrue();
            assertThat(LockFile.tryAcquire(alias, Duration.ofMillis(5))).isNull();
            assertThat(LockFile.locked(folder.resolve("other"), () -> "free")).isEqualTo("free");
        }
        assertThat(LockFile.locked(alias, () -> "free")).isEqualTo("free");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void neitherARefusedTryNorASecondCloseDropsTheSystemsLock() throws IOException {
        Path file = folder.resolve("lock");
        LockFile earlier = LockFile.acquire(file);
        earlier.close();
        String entry = " " + ProcessHandle.current().pid() + " \\S+:" + Files.getAttribute(file, "unix:ino") + " 0 EOF";
        try (LockFile ignored = LockFile.acquire(file)) {
            earlier.close();
            assertThat(LockFile.tryAcquire(file)).isNull();
            assertThat(Files.readString(Path.of("/proc/locks"))).containsPattern(entry);
        }
        assertThat(Files.readString(Path.of("/proc/locks"))).doesNotContainPattern(entry);
    }

    @Test
    void threadsTakeTurns() throws Exception {
        Path count = Files.writeString(folder.resolve("count"), "");
        Callable<Path> add = () ->
                LockFile.locked(folder.resolve("lock"), () -> Files.writeString(count, Files.readString(count) + "x"));
        try (ExecutorService threads = Executors.newFixedThreadPool(8)) {
            List<Future<Path>> done = threads.invokeAll(Collections.nCopies(100, add));
            for (Future<Path> each : done) {
                each.get();
            }
        }
        assertThat(count).hasSize(100);
    }

    @Test
    void anInterruptEndsTheWaitAndIsKept() throws IOException {
        try (LockFile ignored = LockFile.acquire(folder.resolve("lock"))) {
            Thread.currentThread().interrupt();
            assertThatThrownBy(() -> LockFile.acquire(folder.resolve("lock")))
                    .isInstanceOf(InterruptedIOException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void aFileThatCouldNotBeOpenedCanBeLockedLater() throws IOException {
        Path file = Files.createDirectory(folder.resolve("lock"));
        assertThatThrownBy(() -> LockFile.tryAcquire(file)).isInstanceOf(IOException.class);
        Files.delete(file);
        assertThat(LockFile.locked(file, () -> "free")).isEqualTo("free");
    }
}
