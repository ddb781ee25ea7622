package dev.reins.sessions.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileIndexTest {
    @TempDir
    Path root;

    @Test
    void aRepositoryOffersTrackedAndUntrackedFilesButNoIgnoredOrDeletedOnes() throws Exception {
        write("kept.txt", "gone.txt", "src/größe\tx.txt");
        git("init");
        git("add", ".");
        write("new file.txt", "build/out.txt");
        Files.writeString(root.resolve(".gitignore"), "build/\n");
        Files.delete(root.resolve("gone.txt"));
        assertThat(listed(root)).containsExactly("kept.txt", "new file.txt", "src/größe\tx.txt", ".gitignore");
        assertThat(listed(root.resolve("src"))).containsExactly("größe\tx.txt");
    }

    @Test
    void aRepositorysConfigurationStartsNoProgram() throws Exception {
        write("a.txt");
        git("init");
        git("add", ".");
        git("config", "core.fsmonitor", "touch ran; false");
        assertThat(listed(root)).containsExactly("a.txt");
        assertThat(root.resolve("ran")).doesNotExist();
        git("ls-files", "--others");
        assertThat(root.resolve("ran")).exists();
    }

    @Test
    void aPlainFolderHonoursIgnoreFilesAndShowsTheRepositoriesInIt() throws Exception {
        write("a.txt", "a.log", "inner/b.txt");
        Files.writeString(root.resolve(".gitignore"), "*.log\n");
        git("init", "inner");
        assertThat(listed(root)).containsExactly("a.txt", "inner/b.txt", ".gitignore");
        assertThat(root.resolve(".git")).doesNotExist();
    }

    @Test
    void theFilesOfASubmoduleAreOffered() throws Exception {
        write("lib/b.txt");
        git("init");
        git("init", "lib");
        git("update-index", "--add", "--cacheinfo", "160000," + "1".repeat(40) + ",lib");
        assertThat(listed(root)).containsExactly("lib/b.txt");
    }

    @Test
    void aGitThatHangsIsReplacedByAWalkThatEntersNoLink() throws Exception {
        write("a/b.txt");
        git("init");
        Files.createSymbolicLink(root.resolve("a/loop"), root);
        Files.delete(root.resolve(".git/HEAD"));
        assertThat(new ProcessBuilder("mkfifo", root + "/.git/HEAD").start().waitFor())
                .isZero();
        assertThat(WorkspaceFiles.of(root, Duration.ofSeconds(1))).containsExactly("a/b.txt");
    }

    @Test
    void namesComeBeforeFoldersAndSubstringsBeforeScatteredLetters() {
        List<String> best =
                List.of("z/y/Main.java", "z/MainTest.java", "Domain.java", "main/x.txt", "my_plain.txt", "ma/in.txt");
        FuzzyPaths names = new FuzzyPaths(
                Stream.concat(best.reversed().stream(), Stream.of("niam.txt")).toList());
        assertThat(names.find("mAin", 10)).isEqualTo(best);
        assertThat(names.find("main", 2)).isEqualTo(best.subList(0, 2));
        assertThat(names.find("./z/", 10)).containsExactly("z/MainTest.java", "z/y/Main.java");
        assertThat(names.find("y/ma", 10)).containsExactly("z/y/Main.java");
    }

    @Test
    void exactlyThePathsWithTheLettersInOrderAreFound() {
        Random random = new Random(1);
        List<String> paths =
                Stream.generate(() -> word(random, 12)).distinct().limit(500).toList();
        FuzzyPaths names = new FuzzyPaths(paths);
        for (int i = 0; i < 300; i++) {
            String typed = word(random, 5);
            String scattered = ".*" + String.join(".*", typed.split("", -1));
            assertThat(names.find(typed, 500))
                    .containsExactlyInAnyOrderElementsOf(paths.stream()
                            .filter(path -> path.matches(scattered))
                            .toList());
        }
    }

    private static String word(Random random, int longest) {
        return random.ints(1 + random.nextInt(longest), 0, 5)
                .mapToObj(i -> "abc/日".substring(i, i + 1))
                .collect(Collectors.joining());
    }

    @Test
    void aSearchFindsTheSameWhateverWasSearchedBefore() {
        List<String> paths = List.of("src/main/Cart.java", "src/test/CartTest.java", "docs/cart.md", "scripts/start");
        FuzzyPaths names = new FuzzyPaths(paths);
        for (String typed :
                List.of("s", "sr", "src/", "src/t", "src/tx", "src/", "c", "ca", "cat", "cart.", "d", "st")) {
            assertThat(names.find(typed, 3)).as(typed).isEqualTo(new FuzzyPaths(paths).find(typed, 3));
        }
    }

    @Test
    void accentsMatchHoweverTheyAreStored() {
        assertThat(new FuzzyPaths(List.of("cafe\u0301.md")).find("CAFÉ", 1)).hasSize(1);
    }

    @Test
    void refreshesWaitForTheFirstSearchAndShareOneListingWhileTheOldListServes() {
        Semaphore gate = new Semaphore(1);
        AtomicInteger listings = new AtomicInteger();
        AtomicInteger told = new AtomicInteger();
        FileIndex index = new FileIndex(() -> {
            gate.acquireUninterruptibly();
            return List.of("v" + listings.incrementAndGet());
        });
        assertThat(index.isReady()).isFalse();
        index.refresh(told::incrementAndGet);
        eventually().until(() -> told.get() == 1);
        index.refresh(told::incrementAndGet);
        eventually().during(Duration.ofMillis(100)).until(() -> !gate.hasQueuedThreads());
        assertThat(index.find("v", 5)).containsExactly("v1");
        eventually().until(gate::hasQueuedThreads);
        for (int i = 0; i < 5; i++) {
            index.refresh(told::incrementAndGet);
        }
        assertThat(index.find("v", 5)).containsExactly("v1");
        gate.release(10);
        eventually().until(() -> told.get() == 7);
        assertThat(index.find("v", 5)).containsExactly("v3");
    }

    private static ConditionFactory eventually() {
        return await().atMost(Duration.ofSeconds(30));
    }

    private static List<String> listed(Path workspace) {
        FileIndex index = new FileIndex(workspace);
        index.refresh(() -> {});
        eventually().until(index::isReady);
        return index.find("", 100);
    }

    private void write(String... paths) throws IOException {
        for (String path : paths) {
            Files.createDirectories(root.resolve(path).getParent());
            Files.writeString(root.resolve(path), "x");
        }
    }

    private void git(String... args) throws Exception {
        List<String> argv = new ArrayList<>(List.of("git", "-C", root.toString()));
        argv.addAll(List.of(args));
        assertThat(new ProcessBuilder(argv).start().waitFor()).isZero();
    }
}
