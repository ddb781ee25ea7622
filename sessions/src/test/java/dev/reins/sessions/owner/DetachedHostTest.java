package dev.reins.sessions.owner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reins.client.model.Answer;
import dev.reins.client.model.Prompt;
import dev.reins.client.system.Threads;
import dev.reins.sessions.SessionFixture;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.plan.AgentRef;
import dev.reins.sessions.plan.CopyMode;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.window.RemoteSession;
import dev.reins.sessions.wire.OpenRequest;
import dev.reins.store.history.Sender;
import dev.reins.store.live.LiveRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DetachedHostTest {
    private static final Duration LIMIT = Duration.ofSeconds(30);

    private SessionFixture fixture;
    private DetachedHost host;
    private Thread running;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        fixture = new SessionFixture(folder.toRealPath());
        host = new DetachedHost(
                fixture.workbench.environment(), builder -> builder, (_, _) -> null, Duration.ofMillis(50));
    }

    @AfterEach
    void stop() {
        host.close();
    }

    private LocalSession begin(String prompt) {
        SessionRequest request = SessionFixture.request(new AgentRef.Demo(), new SessionRef.Fresh(), CopyMode.NO)
                .withCwd(fixture.home);
        LocalSession session = host.open(new OpenRequest(request, Face.BACKGROUND, null));
        session.prompts().send(Prompt.of(prompt), false, Sender.OWNER);
        return session;
    }

    private LocalSession asking() {
        LocalSession session = begin("permission");
        await().atMost(LIMIT).until(() -> !session.status().questions().isEmpty());
        return session;
    }

    /** Runs the host until a session that is merely idle has been closed, so that any other has had its time too. */
    private void outlastAnIdleSession() {
        LocalSession idle = begin("/echo done");
        running = Threads.daemon("host", host::run);
        await().atMost(LIMIT).until(idle::isClosed);
    }

    @Test
    void aQuestionKeepsItsSessionAndTheHostEndsOnceThatIsAnswered() {
        LocalSession session = asking();
        outlastAnIdleSession();
        assertThat(session.isClosed()).isFalse();

        session.approvals().answer(session.status().questions().getFirst(), Answer.accept(), "a shell");

        assertThat(Threads.join(running, LIMIT)).isTrue();
    }

    @Test
    void aTurnThatNobodySawIsUnreadAndAWindowKeepsAnIdleSession() {
        LocalSession session = begin("/echo kept");
        LiveRegistry registry = new LiveRegistry(fixture.workbench.folders());
        await().atMost(LIMIT)
                .until(() -> session.status().savedId() != null
                        && fixture.history.find(session.id()).unread());
        RemoteSession window = RemoteSession.attach(fixture.workbench, registry.find(session.key()), () -> {});
        outlastAnIdleSession();
        assertThat(session.isClosed()).isFalse();

        window.detach();

        assertThat(Threads.join(running, LIMIT)).isTrue();
    }

    private void denyCommands() throws IOException {
        Path file = fixture.workbench.environment().settingsFile();
        Files.createDirectories(file.getParent());
        Files.writeString(file, "{\"permissions\": {\"deny\": [{\"kind\": \"execute\"}, {\"kind\": \"edit\"}]}}");
    }

    @Test
    void aDenyRuleThatIsSavedDuringATurnSettlesItsQuestion() throws IOException {
        LocalSession session = asking();
        outlastAnIdleSession();

        denyCommands();

        await().atMost(LIMIT).until(() -> session.status().turnsEnded() == 1);
        assertThat(session.state().lastTurn().declined()).isNotEmpty();
    }

    @Test
    void aDenyRuleThatIsSavedBetweenTurnsHoldsForTheNextPrompt() throws IOException {
        LocalSession session = begin("/echo first");
        await().atMost(LIMIT).until(() -> session.status().turnsEnded() == 1);

        denyCommands();
        session.prompts().send(Prompt.of("permission"), false, Sender.OWNER);

        await().atMost(LIMIT).until(() -> session.status().turnsEnded() == 2);
        assertThat(session.state().lastTurn().declined()).isNotEmpty();
    }

    @Test
    void aQuestionThatNobodyCanReachAnyMoreDoesNotKeepTheHost() throws IOException {
        asking();
        outlastAnIdleSession();

        Files.delete(host.owner().socket());

        assertThat(Threads.join(running, LIMIT)).isTrue();
    }
}
