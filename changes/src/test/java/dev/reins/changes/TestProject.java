package dev.reins.changes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A scratch workspace with a home folder of its own, edited through the shell as an agent would. */
final class TestProject {
    final Path root;
    final Path work;
    final Path store;
    final Map<String, String> env = new HashMap<>();

    TestProject(Path scratch) throws IOException {
        root = scratch.toRealPath();
        work = Files.createDirectories(root.resolve("work"));
        store = root.resolve("data/one");
        Files.writeString(
                root.resolve(".gitconfig"),
                "[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\ntemplateDir =\n[core]\nfsync = none\n");
        env.putAll(Map.of("PATH", System.getenv("PATH"), "HOME", root.toString(), "LC_ALL", "C"));
    }

    /** Makes the workspace a repository whose one commit holds what the script writes. */
    TestProject commit(String script) {
        sh("git init -q; " + script + "\ngit add -A; git commit -q --allow-empty -m first");
        return this;
    }

    Ledger.LedgerOptions options() {
        return new Ledger.LedgerOptions(1000, List.of(), root.resolve("data/turns"), env, Clock.systemUTC());
    }

    Ledger ledger() {
        return Ledger.open(store, work, options(), null);
    }

    Changes turn(Ledger ledger, String script) {
        age();
        ledger.beginTurn(ledger.turns().size() + 1, SnapshotProgress.NONE);
        sh(script);
        return ledger.endTurn();
    }

    /** Waits until a snapshot trusts the files' times, as it does in real use, and no longer reads them all again. */
    private void age() {
        try {
            FileStat stat = Objects.requireNonNull(FileStat.of(Files.writeString(root.resolve("now"), "now")));
            await().pollInterval(Duration.ofMillis(10)).until(() -> !stat.isRecent(FileStat.now()));
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    String sh(String script) {
        return sh(work, script);
    }

    /** Runs a script that must succeed. Its output comes back with one character for each byte. */
    String sh(Path folder, String script) {
        try {
            Path file = Files.writeString(root.resolve("script"), script);
            ProcessBuilder builder = new ProcessBuilder("bash", "-e", file.toString())
                    .directory(folder.toFile())
                    .redirectErrorStream(true);
            builder.environment().clear();
            builder.environment().putAll(env);
            Process process = builder.start();
            String output = new String(process.getInputStream().readAllBytes(), ISO_8859_1);
            assertThat(process.waitFor()).as("%s%n%s", script, output).isZero();
            return output;
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    Map<String, String> disk() throws IOException {
        return disk(work);
    }

    /** Every entry but the repository's own, with its mode and content, read without the code under test. */
    static Map<String, String> disk(Path folder) throws IOException {
        Map<String, String> entries = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.skip(1)
                    .filter(each -> !each.startsWith(folder.resolve(".git")))
                    .toList()) {
                String content = Files.isSymbolicLink(path)
                        ? Files.readSymbolicLink(path) + " "
                                + Files.readSymbolicLink(path).hashCode()
                        : Files.isRegularFile(path) ? new String(Files.readAllBytes(path), ISO_8859_1) : "";
                int mode = (Integer) Files.getAttribute(path, "unix:mode", LinkOption.NOFOLLOW_LINKS);
                entries.put(
                        folder.toUri().relativize(path.toUri()).getRawPath().replaceFirst("/$", ""),
                        Integer.toOctalString(mode) + " " + content);
            }
        }
        return entries;
    }

    Path patch(Changes changes) throws IOException {
        Path patch = root.resolve("patch");
        try (OutputStream out = Files.newOutputStream(patch)) {
            changes.writePatch(out);
        }
        return patch;
    }

    static List<String> summary(Changes changes) {
        return changes.files().stream()
                .map(file -> file.kind() + " " + file.path())
                .toList();
    }

    /** The default size limit, nothing excluded, no markers and the system's clock. */
    static Ledger.LedgerOptions options(Map<String, String> env) {
        return new Ledger.LedgerOptions(20L << 20, List.of(), null, env, Clock.systemUTC());
    }
}
