package dev.reins.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reins.client.system.Threads;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.plan.AgentRef;
import dev.reins.sessions.plan.CopyMode;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.share.Invitation;
import dev.reins.sessions.share.Share;
import dev.reins.sessions.share.ShareAddress;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.history.SavedSession;
import dev.reins.store.home.Folders;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.masking.Masker;
import dev.reins.store.remote.RemoteOptions;
import dev.reins.terminal.TerminalChat.ChatMode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * The base of the tests that run the plain chat in their own JVM, with a home and a workspace of its own. A test either
 * gives it a whole {@link #script}, or {@link #start starts} it and types as a person does.
 */
abstract class ChatFixture {
    private static final Duration TIME_LIMIT = Duration.ofSeconds(30);

    final ObedientAgent agent = new ObedientAgent();

    /** What the chat has asked of its shares, which listen nowhere. */
    final List<String> shareCalls = new CopyOnWriteArrayList<>();

    final Masker masker = new Masker(Map.of());

    /** What the command line gives as the first prompt. */
    String firstPrompt = "";

    Path home;
    Path workspace;

    /** That of the last chat to end. */
    int exitCode;

    private AgentRef chosen = new AgentRef.Resolved(AgentIdentity.named("test"), agent);
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private TypedLines typed;
    private FutureTask<Integer> running;

    /** How much of the output the test has awaited. */
    private int read;

    @BeforeEach
    final void makeFolders(@TempDir Path folder) throws IOException {
        home = Files.createDirectory(folder.toRealPath().resolve("home"));
        workspace = Files.createDirectory(home.resolveSibling("work"));
    }

    @AfterEach
    final void endChat() throws Exception {
        if (running != null) {
            end();
        }
    }

    final void useDemoAgent() {
        chosen = new AgentRef.Demo();
    }

    /** Single quotes stand for double ones. */
    final void writeSettings(String json) throws IOException {
        Files.writeString(home.resolve("config.json"), json.replace('\'', '"'));
    }

    /** Makes the workspace a repository with one commit, in which {@code a.txt} holds "old". */
    final void initRepository() throws Exception {
        Files.writeString(workspace.resolve("a.txt"), "old");
        String commit = "git init -q && git add . && git -c user.name=T -c user.email=t@example.com commit -qm first";
        assertThat(new ProcessBuilder("sh", "-c", commit)
                        .directory(workspace.toFile())
                        .start()
                        .waitFor())
                .isZero();
    }

    /** Runs a chat to its end, with these lines piped in, and gives its {@link #output}. */
    final String script(String... lines) throws Exception {
        launch(ChatMode.SCRIPT, new ByteArrayInputStream((String.join("\n", lines) + "\n").getBytes(UTF_8)));
        return end();
    }

    /** Starts a chat whose lines come from {@link #type}. In {@code PLAIN} mode they do not wait for the turn. */
    final void start(ChatMode mode) {
        typed = new TypedLines();
        launch(mode, typed);
    }

    /** Types a line, and waits until each of the texts has been printed, in this order. */
    final void type(String line, String... expected) {
        typed.add(line);
        expect(expected);
    }

    final void expect(String... texts) {
        for (String text : texts) {
            await().atMost(TIME_LIMIT)
                    .pollInterval(Duration.ofMillis(2))
                    .untilAsserted(() -> assertThat(output().substring(read)).contains(text));
            read = output().indexOf(text, read) + text.length();
        }
    }

    /** Ends the input, waits for the chat to end, and gives its {@link #output}. */
    final String end() throws Exception {
        if (typed != null) {
            typed.close();
        }
        FutureTask<Integer> ending = running;
        running = null;
        await().atMost(TIME_LIMIT)
                .pollInterval(Duration.ofMillis(2))
                .untilAsserted(() -> assertThat(ending.isDone())
                        .as("ended after: %s", output())
                        .isTrue());
        exitCode = ending.get();
        assertThat(output()).doesNotContain("Reins has a fault");
        return output();
    }

    /** What the chat has printed, with one space for any white space, so that wrapping does not matter. */
    final String output() {
        return out.toString(UTF_8).replaceAll("\\s+", " ");
    }

    final List<SavedSession> savedSessions() {
        return new Workbench(environment()).history().list();
    }

    private void launch(ChatMode mode, InputStream in) {
        out.reset();
        read = 0;
        SessionRequest request = new SessionRequest(
                chosen,
                new SessionRef.Fresh(),
                CopyMode.NO,
                null,
                null,
                workspace,
                List.of(),
                Map.of(),
                null,
                null,
                true,
                RemoteOptions.DEFAULT);
        TerminalChat chat = new TerminalChat(environment(), request, (_, _) -> new RecordingShare(), false);
        chat.beginWith(firstPrompt);
        running = new FutureTask<>(() -> chat.run(mode, in, out, null, builder -> builder, "test"));
        Threads.daemon("chat", running);
    }

    private ProcessEnvironment environment() {
        Map<String, String> env = Map.of(
                "REINS_HOME",
                home.toString(),
                "HOME",
                home.toString(),
                "PATH",
                System.getenv("PATH"),
                "COLUMNS",
                "300");
        return new ProcessEnvironment(
                Folders.of(env, home), env, Map.of(), null, List.of(), true, Clock.systemUTC(), masker, _ -> {});
    }

    private final class RecordingShare implements Share {
        @Override
        public Invitation start(ShareAddress address) {
            shareCalls.add("start");
            URI origin = URI.create("http://127.0.0.1:1");
            return new Invitation(origin, origin, "the-secret", "the-room", true);
        }

        @Override
        public void stop() {
            shareCalls.add("stop");
        }

        @Override
        public void close() {
            shareCalls.add("close");
        }
    }
}
