package dev.reins.terminal.face;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BranchWatcherTest {
    @TempDir
    Path home;

    private void sh(String script) throws Exception {
        assertThat(new ProcessBuilder("sh", "-ec", script)
                        .directory(home.toFile())
                        .start()
                        .waitFor())
                .isZero();
    }

    private void awaitLabel(BranchWatcher watcher, String folder, String pattern) {
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(
                        () -> assertThat(watcher.labelOf(home.resolve(folder))).matches(pattern));
    }

    @Test
    void theLabelFollowsTheBranchADetachedHeadAndALinkedWorktree() throws Exception {
        sh("""
                git init -q -b trunk shop; mkdir shop/src plain
                git -C shop -c user.name=a -c user.email=a@example.com commit -q --allow-empty -m first
                git -C shop worktree add -q -b fix/login ../linked
                """);
        AtomicInteger changes = new AtomicInteger();
        try (BranchWatcher watcher = new BranchWatcher(Map.of("HOME", home.toString()), changes::incrementAndGet)) {
            awaitLabel(watcher, "shop/src", "trunk");
            sh("git -C shop checkout -q --detach");
            awaitLabel(watcher, "shop/src", "[0-9a-f]{7} \\(detached\\)");
            awaitLabel(watcher, "linked", "fix/login");
            await().atMost(Duration.ofSeconds(30)).until(() -> changes.get() == 3);
            assertThat(watcher.labelOf(home.resolve("plain"))).isEmpty();
        }
    }
}
