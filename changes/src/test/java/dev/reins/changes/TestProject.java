package dev.reins.changes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reins.changes.LedgerOptions.Purpose;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A scratch workspace with a home folder of its own, edited through the shell as an agent would. */
final class TestProject {
    static final RestoreRequest UNDO = RestoreRequest.of(RestoreRequest.Direction.UNDO);
    static final RestoreRequest REDO = RestoreRequest.of(RestoreRequest.Direction.REDO);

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

    LedgerOptions options() {
        return options(List.of(), 64 << 20);
    }

    LedgerOptions options(List<Path> directories, long budget) {
        return new LedgerOptions(
                Purpose.UNDO,
                directories,
                1000,
                budget,
                List.of(),
                root.resolve("data/shared"),
                env,
                Clock.systemUTC());
    }

    /** The ledger of another session in the same folder. */
    Ledger ledger(String name) {
        return Ledger.open(root.resolve("data/" + name), work, options());
    }

    Ledger ledger() {
        return Ledger.open(store, work, options());
    }

    /** A turn of one command. */
    Changes turn(Ledger ledger, String script) {
        begin(ledger);
        startCommand(ledger);
        sh(script);
        return ledger.endTurn();
    }

    void begin(Ledger ledger) {
        age();
        ledger.beginTurn(ledger.turns().size() + 1, SnapshotProgress.NONE);
    }

    /** Starts a command that runs until the turn ends. */
    static void startCommand(Ledger ledger) {
        ledger.toolRan("command", List.of(new ToolSpan(null, Instant.now(), null, true, false)));
    }

    /** A command that is granted in a running turn. */
    void command(Ledger ledger, String script) {
        ledger.lookAtAll();
        tool(ledger, null, script);
        ledger.lookAtAll();
    }

    /** A tool that names a file, and is granted in a running turn. */
    void edit(Ledger ledger, String path, String script) {
        List<Path> file = List.of(work.resolve(path).normalize());
        ledger.lookAt(file);
        tool(ledger, file.getFirst(), script);
        ledger.lookAt(file);
    }

    private void tool(Ledger ledger, Path path, String script) {
        Instant from = Instant.now();
        sh(script);
        ledger.toolRan(from.toString(), List.of(new ToolSpan(path, from, Instant.now(), true, true)));
    }

    long changeTime(String path) {
        try {
            return FileStat.changeTime(work.resolve(path));
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    /** What the user does at a time when no tool can have been running. */
    void user(String script) {
        long since = FileStat.now();
        await().pollInterval(Duration.ofMillis(2))
                .until(() -> FileStat.changeTime(Files.writeString(root.resolve("now"), "now")) > since);
        sh(script);
    }

    /** Waits until a snapshot trusts the files' times, as it does in real use, and no longer reads them all again. */
    void age() {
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

    static String readable(Changes changes) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            changes.writeReadable(text);
        } catch (IOException e) {
            throw new AssertionError(e);
        }
        return text.toString(ISO_8859_1);
    }

    static List<String> others(Changes changes) {
        return changes.others().stream()
                .map(file -> file.author() + " " + file.path())
                .toList();
    }

    static List<String> summary(Changes changes) {
        return changes.files().stream()
                .map(file -> file.kind() + " " + file.path())
                .toList();
    }

    /** The default size limit, nothing excluded, nothing shared and the system's clock. */
    static LedgerOptions options(Map<String, String> env) {
        return new LedgerOptions(
                Purpose.UNDO, List.of(), 20L << 20, 64L << 20, List.of(), null, env, Clock.systemUTC());
    }
}
