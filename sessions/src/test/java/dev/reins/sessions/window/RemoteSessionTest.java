package dev.reins.sessions.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Question;
import dev.reins.client.model.StopReason;
import dev.reins.client.system.Threads;
import dev.reins.sessions.SessionFixture;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.owner.SessionServer;
import dev.reins.store.history.Sender;
import dev.reins.store.input.UsageException;
import dev.reins.store.live.LiveEntry;
import dev.reins.store.live.LiveRegistry;
import dev.reins.testkit.Peer;
import dev.reins.testkit.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Windows on a session of this process, through its real socket. */
class RemoteSessionTest {
    private static final Duration LIMIT = Duration.ofSeconds(30);

    private SessionFixture owner;
    private SessionFixture other;
    private SessionHost host;
    private SessionServer server;

    /** Builds the answer from what a window is told. */
    private static class Reader implements SessionController.Listener {
        @SuppressWarnings("JdkObsolete") // The test's thread reads it.
        final StringBuffer text = new StringBuffer();

        final CompletableFuture<String> closed = new CompletableFuture<>();

        @Override
        public void event(Event event) {
            if (event instanceof Event.MessageChunk chunk) {
                text.append(chunk.text());
            } else if (event instanceof Event.Resync resync) {
                text.setLength(0);
                for (Entry entry : resync.sessions().getFirst().entries()) {
                    if (entry instanceof Entry.Message message && message.role() == Entry.Message.Role.AGENT) {
                        text.append(message.text());
                    }
                }
            }
        }

        @Override
        public void closed(String reason) {
            closed.complete(reason);
        }
    }

    /** The path is too long for a socket. */
    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        Path home = Files.createDirectory(folder.toRealPath().resolve("h".repeat(110)));
        owner = new SessionFixture(home);
        other = new SessionFixture(home);
        host = new SessionHost(owner.workbench, Face.CHAT, builder -> builder);
        server = SessionServer.start(host, () -> true);
    }

    @AfterEach
    void stop() {
        host.close();
        server.close();
    }

    private LocalSession open(Script script) {
        LocalSession session = host.add(owner.plan(script));
        session.start();
        await().atMost(LIMIT).until(() -> listed().stream().anyMatch(live -> live.state() == LiveEntry.LiveState.IDLE));
        return session;
    }

    private List<LiveEntry> listed() {
        return new LiveRegistry(other.workbench.folders()).list();
    }

    private RemoteSession attach() {
        return RemoteSession.attach(other.workbench, listed().getFirst(), () -> {});
    }

    private static void send(SessionController session, String text) {
        session.prompts().send(Prompt.of(text), false, Sender.OWNER);
    }

    private static Question question(SessionController session) {
        await().atMost(LIMIT).until(() -> !session.status().questions().isEmpty());
        return session.status().questions().getFirst();
    }

    @Test
    void theFirstAnswerCountsAndEveryWindowSeesTheResult() {
        open(peer -> {
            peer.open();
            peer.say(peer.requestPermission(Json.object("title", "Run it")));
            peer.end();
        });
        RemoteSession first = attach();
        RemoteSession second = attach();
        Reader reader = new Reader();
        second.follow(reader);
        first.approvals().setMode("ask");
        send(first, "go");
        Question asked = question(second);
        assertThat(listed()).singleElement().extracting(LiveEntry::windows).isEqualTo(3);

        assertThat(first.approvals().answer(question(first), Answer.accept(), "chat"))
                .isTrue();
        assertThat(second.approvals().answer(asked, Answer.decline(), "page")).isFalse();

        await().atMost(LIMIT).untilAsserted(() -> assertThat(reader.text).hasToString("allow_once"));
    }

    @Test
    void aStalledWindowHoldsNoTurnUpAndLaterGetsEachWordOnce() {
        List<String> words =
                IntStream.range(0, 60_000).mapToObj(number -> number + " ").toList();
        LocalSession session = open(SessionFixture.answering(words.toArray(String[]::new)));
        CountDownLatch awake = new CountDownLatch(1);
        CountDownLatch stalled = new CountDownLatch(1);
        Reader reader = new Reader() {
            @Override
            public void event(Event event) {
                stalled.countDown();
                Threads.await(awake, Threads.FOREVER);
                super.event(event);
            }
        };
        RemoteSession window = attach();
        window.follow(reader);
        assertThat(Threads.await(stalled, LIMIT)).isTrue();

        send(window, "go");
        await().atMost(LIMIT)
                .until(() ->
                        session.status().turnsEnded() == 1 && session.status().isIdle());
        assertThat(window.state().lastTurn().stopReason()).isEqualTo(StopReason.END_TURN);
        await().atMost(LIMIT).until(() -> listed().getFirst().windows() == 1);
        awake.countDown();

        String whole = String.join("", words);
        await().atMost(LIMIT).until(() -> whole.contentEquals(reader.text));
    }

    @Test
    void aWindowThatGoesWhileItEditsAPromptLetsTheQueueGoOn() {
        LocalSession session = open(SessionFixture.answering("Sent."));
        RemoteSession window = attach();
        window.prompts().pause(true);
        send(window, "go");
        assertThat(window.status().waiting()).hasSize(1);

        window.detach();

        await().atMost(LIMIT).until(() -> session.status().turnsEnded() == 1);
    }

    @Test
    void theReasonForADeclineGoesOutThoughTheAgentCancelsItsTurn() {
        LocalSession session = open(peer -> {
            peer.open();
            peer.requestPermission(Json.object("title", "Delete it"));
            peer.end("cancelled");
            peer.say(peer.awaitPrompt()
                    .at("params", "prompt")
                    .items()
                    .getFirst()
                    .get("text")
                    .string());
            peer.end();
        });
        RemoteSession window = attach();
        window.approvals().setMode("ask");
        send(window, "go");

        assertThat(window.approvals().decline(question(window), "Keep that file.", "a shell"))
                .isTrue();

        await().atMost(LIMIT)
                .pollInterval(Duration.ofMillis(1))
                .until(() -> session.status().isIdle());
        assertThat(session.state().lastTurn().text()).endsWith("Keep that file.");
    }

    @Test
    void aWindowMasksTheOwnersSecretsAndTheListHoldsNone() throws IOException {
        String secret = "sk-only-the-owner-knows-0123456789";
        owner.workbench.masker().remember(secret);
        open(peer -> {
            peer.open();
            peer.requestPermission(Json.object("title", "Use " + secret));
            peer.end();
        });
        RemoteSession window = attach();
        window.approvals().setMode("ask");
        send(window, "go");

        assertThat(other.workbench.masker().text(question(window).title())).isEqualTo("Use ***");
        await().atMost(LIMIT)
                .untilAsserted(() -> assertThat(listed().getFirst().doing()).isEqualTo("Use ***"));
    }

    @Test
    void aMistakeKeepsItsTypeAndAClosedSessionSaysSo() throws Exception {
        LocalSession session = open(Peer::open);
        RemoteSession window = attach();
        Reader reader = new Reader();
        window.follow(reader);

        assertThatThrownBy(() -> window.prompts().restore(7))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("put back");
        session.close().join();

        assertThat(reader.closed.get(30, TimeUnit.SECONDS)).isEqualTo("The session has been closed.");
        assertThatThrownBy(() -> send(window, "late")).hasMessageContaining("closed");
        await().atMost(LIMIT).until(() -> listed().isEmpty());
    }

    @Test
    void onlyTheUserCanReachTheSocketAndNothingOfItIsLeft() throws IOException {
        open(Peer::open);
        Path socket = listed().getFirst().owner().socket();

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(socket.getParent())))
                .isEqualTo("rwx------");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(socket)))
                .isEqualTo("rw-------");
        stop();

        assertThat(socket.getParent()).doesNotExist();
        assertThat(owner.workbench.folders().live()).isEmptyDirectory();
    }
}
