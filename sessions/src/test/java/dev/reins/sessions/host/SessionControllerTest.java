package dev.reins.sessions.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.model.Prompt;
import dev.reins.client.model.StopReason;
import dev.reins.sessions.SessionFixture;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.plan.AgentRef;
import dev.reins.sessions.plan.CopyMode;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.history.Sender;
import dev.reins.store.remote.RemoteOptions;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every face gets from the controller. */
class SessionControllerTest {
    private static final Map<String, String> CHOSEN = Map.of("mode", "plan", "model", "large", "thought_level", "high");

    private final ForgetfulAgent agent = new ForgetfulAgent();
    private Path home;
    private Workbench workbench;
    private SessionHost host;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        home = folder.toRealPath();
        Files.createDirectories(home.resolve("work"));
        workbench = new SessionFixture(home).workbench;
        host = new SessionHost(workbench, Face.PAGE, builder -> builder);
    }

    @AfterEach
    void stop() {
        host.close();
    }

    private SessionRequest request(Map<String, String> options) {
        var resolved = new AgentRef.Resolved(AgentIdentity.named("forgetful"), agent);
        return new SessionRequest(
                resolved,
                new SessionRef.Fresh(),
                CopyMode.NO,
                null,
                null,
                home.resolve("work"),
                List.of(),
                options,
                null,
                null,
                true,
                RemoteOptions.DEFAULT);
    }

    private LocalSession open(SessionRequest request) {
        LocalSession session = host.add(new Planner(workbench).plan(request));
        session.start();
        return session;
    }

    private LocalSession open() {
        return atRest(open(request(Map.of())));
    }

    private SessionRequest resuming(SessionController session) {
        SessionRequest request = request(Map.of());
        return request.forSaved(session.saved().id(), request.agent());
    }

    private LocalSession closeAndResume(SessionController session) {
        SessionRequest request = resuming(session);
        var _ = session.close();
        return open(request);
    }

    private static <T extends SessionController> T atRest(T session) {
        until(() -> !session.status().working());
        return session;
    }

    private static void until(Callable<Boolean> condition) {
        Awaitility.await()
                .atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofMillis(5))
                .until(condition);
    }

    private static void send(SessionController session, String text) {
        session.prompts().send(Prompt.of(text), false, Sender.OWNER);
    }

    private static void turn(SessionController session, String text) {
        send(session, text);
        atRest(session);
    }

    private void startWaiting(SessionController session) {
        int before = agent.prompts.size();
        send(session, "wait");
        until(() -> agent.prompts.size() > before);
    }

    private void finishWaiting(SessionController session) {
        agent.finish(session.status().agentSessionId(), "end_turn");
        atRest(session);
    }

    private void crash(SessionController session) {
        agent.crash();
        until(() -> session.status().problem() != null);
    }

    private static void choose(SessionController session, String option, String value) {
        session.setOption(option, value, Sender.OWNER).join();
    }

    private static void chooseAll(SessionController session) {
        List.of("model", "mode", "thought_level").forEach(option -> choose(session, option, CHOSEN.get(option)));
    }

    private static List<String> waiting(SessionController session) {
        return session.status().waiting().stream()
                .map(each -> each.prompt().text() + " " + each.state())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theOptionsHoldAfterACrashACloseAndAFork(boolean reported) {
        agent.reportsOnLoad = reported;
        LocalSession session = open();
        turn(session, "first");
        chooseAll(session);

        crash(session);
        turn(session, "after the crash");
        session = closeAndResume(session);
        turn(session, "after the close");
        turn(open(request(Map.of("mode", "yolo")).forCopy(session.saved().id(), true)), "in the fork");

        assertThat(agent.prompts.subList(1, 4))
                .map(ForgetfulAgent.Received::options)
                .containsOnly(CHOSEN);
    }

    @Test
    void aModeThatTheAgentChangedDuringATurnIsTheOneThatHolds() {
        LocalSession session = open(request(Map.of("mode", "plan")));
        turn(session, "leave plan mode");
        crash(session);
        turn(session, "again");

        assertThat(agent.prompts).map(each -> each.options().get("mode")).containsExactly("plan", "ask");
    }

    @Test
    void theLastChoiceWinsOverAnUnchangedTemplate() throws IOException {
        Files.writeString(
                home.resolve("config.json"),
                "{\"default_template\": \"t\", \"templates\": {\"t\": {\"mode\": \"ask\"}}}");
        LocalSession session = open();
        turn(session, "first");
        choose(session, "mode", "plan");
        turn(closeAndResume(session), "second");

        assertThat(agent.prompts).map(each -> each.options().get("mode")).containsExactly("ask", "plan");
    }

    @Test
    void noPromptLeavesWhileTheModeCannotBeRestored() {
        LocalSession session = open(request(Map.of("mode", "plan")));
        turn(session, "first");
        agent.refused.add("plan");
        crash(session);

        turn(session, "second");
        turn(session, "third");
        session.prompts().resume(Sender.OWNER);
        assertThat(waiting(atRest(session))).containsExactly("second HELD", "third HELD");
        assertThat(session.status().problem().text()).contains("plan", "Not today");

        session = atRest(closeAndResume(session));
        session.prompts().resume(Sender.OWNER);
        assertThat(waiting(atRest(session))).containsExactly("second HELD", "third HELD");

        choose(session, "mode", "ask");
        assertThat(session.status().problem()).isNull();
        session.prompts().resume(Sender.OWNER);
        atRest(session);
        assertThat(agent.prompts)
                .map(each -> each.text() + " " + each.options().get("mode"))
                .containsExactly("first plan", "second ask", "third ask");
    }

    @Test
    void onlyTheOwnerCanGoOnWithoutAModelThatCannotBeRestored() {
        LocalSession session = open();
        choose(session, "model", "large");
        agent.refused.add("large");
        crash(session);
        turn(session, "first");

        assertThatThrownBy(() -> session.prompts().resume(Sender.GUEST)).hasMessageContaining("owner");
        assertThat(waiting(atRest(session))).containsExactly("first HELD");
        session.prompts().resume(Sender.OWNER);
        atRest(session);
        assertThat(agent.texts()).containsExactly("first");
    }

    @Test
    void aHeadlessTurnFailsIfItsModeCannotBeRestored() {
        LocalSession first = open(request(Map.of("mode", "plan")));
        turn(first, "first");
        SessionRequest request = resuming(first);
        first.close().join();
        agent.refused.add("plan");

        try (SessionHost headless = new SessionHost(workbench, Face.HEADLESS, builder -> builder)) {
            LocalSession session = headless.add(new Planner(workbench).plan(request));
            session.openNow();
            assertThatThrownBy(() -> session.prompts().runTurn(Prompt.of("second"), new CompletableFuture<>()))
                    .hasMessageContaining("plan");
        }
        assertThat(agent.texts()).containsExactly("first");
    }

    @Test
    void resumingOneSessionLeavesTheTurnOfAnotherAlone() {
        LocalSession first = open();
        turn(first, "crash");
        LocalSession second = open();
        startWaiting(second);

        turn(first, "again");
        first.restart();
        atRest(first);

        assertThat(agent.texts()).containsExactly("crash", "wait", "again");
        assertThat(agent.methods)
                .doesNotContain("session/cancel")
                .filteredOn("initialize"::equals)
                .hasSize(2);
        finishWaiting(second);
        assertThat(second.state().lastTurn().stopReason()).isEqualTo(StopReason.END_TURN);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSessionThatALivingAgentHasLostIsResumedByTheNextPrompt(boolean alone) {
        LocalSession session = open(request(Map.of("mode", "plan")));
        if (!alone) {
            open();
        }
        turn(session, "first");
        agent.lost.add(session.status().agentSessionId());

        turn(session, "refused");
        assertThat(session.status().phase()).isEqualTo(SessionStatus.Phase.LOST);
        assertThat(session.status().problem().kind()).isEqualTo(SessionProblem.Kind.AGENT_LOST);
        turn(session, "again");

        assertThat(waiting(session)).containsExactly("refused HELD");
        assertThat(agent.prompts)
                .map(each -> each.text() + " " + each.options().get("mode"))
                .containsExactly("first plan", "again plan");
        assertThat(agent.methods).filteredOn("initialize"::equals).hasSize(alone ? 2 : 1);
    }

    @Test
    void aBriefingIsSpentOnlyByAPromptThatTheAgentHasTaken() {
        LocalSession original = open();
        turn(original, "remember the quokka");
        LocalSession fork =
                atRest(open(request(Map.of()).forCopy(original.saved().id(), true)));

        fork.prompts().pause(true);
        send(fork, "removed");
        assertThat(fork.prompts().remove(fork.status().waiting().getFirst().id()))
                .isTrue();
        fork.prompts().pause(false);
        turn(fork, "boom");
        fork = closeAndResume(fork);
        turn(fork, "taken");
        turn(fork, "later");

        assertThat(agent.prompts.subList(1, 4))
                .map(each -> each.text() + " " + each.content().contains("quokka"))
                .containsExactly("boom true", "taken true", "later false");
    }

    @Test
    void aMentionedFileIsReadWhenItsPromptGoesOutAndNotOnceItIsEditedOut() throws IOException {
        Path work = home.resolve("work");
        Files.writeString(work.resolve("a.txt"), "OLD");
        Files.writeString(work.resolve("b.txt"), "DROPPED");
        LocalSession session = open();
        startWaiting(session);
        send(session, "see @a.txt and @new.txt");
        send(session, "see @b.txt");

        session.prompts().edit(session.status().waiting().getLast().id(), "never mind", List.of(), Sender.OWNER);
        Files.writeString(work.resolve("a.txt"), "CHANGED");
        Files.writeString(work.resolve("new.txt"), "CREATED");
        finishWaiting(session);

        assertThat(agent.prompts.get(1).content())
                .contains("CHANGED", "CREATED")
                .doesNotContain("OLD");
        assertThat(agent.prompts.get(2).content()).contains("never mind").doesNotContain("DROPPED", "b.txt");
    }

    @Test
    void aGuestsSavedPromptStillReadsNothingOutsideTheWorkspace() throws IOException {
        Files.writeString(home.resolve("private.txt"), "PRIVATE");
        Files.writeString(home.resolve("work/a.txt"), "SHARED");
        LocalSession session = open();
        startWaiting(session);
        session.prompts().send(Prompt.of("see @../private.txt and @a.txt"), false, Sender.GUEST);

        session = atRest(closeAndResume(session));
        session.prompts().resume(Sender.OWNER);
        atRest(session);

        assertThat(agent.prompts.getLast().content()).contains("SHARED").doesNotContain("PRIVATE");
    }

    @Test
    void aSignInSendsThePromptAgainAndLeavesThoseThatWereHeldBefore() {
        LocalSession session = open();
        startWaiting(session);
        send(session, "held");
        session.stop();
        atRest(session);
        agent.wantsSignIn = true;

        turn(session, "turned away");
        assertThat(session.status().problem().needsSignIn()).isTrue();
        session.signIn().begin("login", false);

        assertThat(waiting(atRest(session))).containsExactly("held HELD");
        assertThat(agent.texts()).containsExactly("wait", "turned away");
    }

    @Test
    void aPromptKeepsItsIdFromBeforeTheOpeningAndComesBackHeld() {
        LocalSession session = host.add(new Planner(workbench).plan(request(Map.of())));
        session.prompts().pause(true);
        send(session, "one");
        send(session, "two");
        long two = session.status().waiting().getLast().id();
        atRest(session);

        assertThat(session.prompts().move(two, 0)).isTrue();
        assertThat(waiting(session)).containsExactly("two QUEUED", "one QUEUED");
        assertThat(waiting(atRest(closeAndResume(session)))).containsExactly("two HELD", "one HELD");
        assertThat(agent.prompts).isEmpty();
    }

    @Test
    void aClosedSessionIsFreeAndNothingKeepsItsConversation() {
        LocalSession session = open();
        turn(session, "first");
        String id = session.id();
        WeakReference<OpenSession> conversation = new WeakReference<>(session.open());

        session.close().join();
        session = null;

        assertThat(workbench.history().isOpen(id)).isFalse();
        until(() -> {
            System.gc();
            return conversation.get() == null;
        });
    }

    @Test
    void aModeThatTheAgentLeftOutOfItsLoadIsSetAgain() {
        LocalSession session = open();
        turn(session, "leave plan mode");
        agent.reportsOnLoad = false;
        crash(session);
        turn(session, "again");

        assertThat(agent.prompts.getLast().options()).containsEntry("mode", "ask");
    }

    @Test
    void aChoiceDuringARestoreWins() {
        LocalSession session = open();
        chooseAll(session);
        crash(session);
        agent.delayed = "large";
        send(session, "go");
        until(() -> agent.delayedAnswer != null);

        var choice = session.setOption("mode", "ask", Sender.OWNER);
        agent.delayedAnswer.run();
        choice.join();
        atRest(session);

        assertThat(agent.prompts.getLast().options())
                .containsEntry("mode", "ask")
                .containsEntry("model", "large");
    }

    @Test
    void aNewSessionHoldsItsPromptIfTheLastModeIsRefused() {
        choose(open(), "mode", "plan");
        agent.refused.add("plan");
        LocalSession next = open(request(Map.of()));
        turn(next, "edit");

        assertThat(waiting(next)).containsExactly("edit HELD");
    }

    @Test
    void aHeldPromptStaysHeldThroughACrashAndARemoval() {
        LocalSession session = open();
        agent.wantsSignIn = true;
        turn(session, "turned away");
        agent.wantsSignIn = false;
        session.prompts().resume(Sender.OWNER);
        atRest(session);
        startWaiting(session);
        send(session, "held");
        send(session, "put back");
        session.stop();
        atRest(session);
        agent.crash();
        until(() -> session.status().phase() == SessionStatus.Phase.LOST);

        long last = session.status().waiting().getLast().id();
        session.prompts().remove(last);
        session.prompts().restore(last);
        turn(session, "new");

        assertThat(agent.texts()).containsExactly("turned away", "wait", "new");
        assertThat(waiting(session)).containsExactly("held HELD", "put back HELD");
    }

    @RepeatedTest(20)
    void aPromptForAnAgentThatDiesRightAfterTheOpeningIsHeldOrFailsInSight() {
        agent.diesAfterOpening = true;
        LocalSession session = host.add(new Planner(workbench).plan(request(Map.of())));
        turn(session, "hello");
        until(() -> session.status().problem() != null);

        assertThat(waiting(session) + session.state().entries().toString()).contains("hello");
    }

    @Test
    void closingASessionWhoseLoadHangsFreesItsJournal() {
        open();
        LocalSession first = open();
        turn(first, "first");
        agent.delayed = "load";
        LocalSession hung = closeAndResume(first);
        until(() -> agent.delayedAnswer != null);

        hung.close().join();

        until(() -> !workbench.history().isOpen(hung.id()));
    }

    @Test
    void aRestartGivesUpALoadThatHangs() {
        LocalSession session = open();
        turn(session, "crash");
        agent.delayed = "load";
        send(session, "second");
        until(() -> agent.delayedAnswer != null);

        agent.delayed = "";
        session.restart();
        atRest(session);

        assertThat(agent.texts()).containsExactly("crash", "second");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aModeThatIsChosenWhileTheAgentIsLostIsInForceForTheNextPrompt(boolean exited) {
        LocalSession session = open();
        turn(session, "first");
        if (exited) {
            crash(session);
        } else {
            agent.lost.add(session.status().agentSessionId());
        }

        choose(session, "mode", "ask");
        turn(session, "edit");

        assertThat(agent.prompts.getLast().options()).containsEntry("mode", "ask");
    }

    @Test
    void aModeThatTheAgentAcceptsAndDoesNotTakeHoldsThePrompt() {
        agent.ignored = "plan";
        LocalSession session = open(request(Map.of("mode", "plan")));
        turn(session, "edit");

        assertThat(waiting(session)).containsExactly("edit HELD");
        assertThat(session.status().problem().text()).contains("kept the mode yolo");
    }

    @Test
    void aSessionThatTheAgentNeverStoredStartsOverWithItsOptionsAndOneWithATurnDoesNot() {
        agent.loads = false;
        LocalSession session = open();
        chooseAll(session);
        crash(session);
        session.start();
        assertThat(atRest(session).saved().header().agentSession())
                .isEqualTo(session.status().agentSessionId());
        String id = session.id();

        session = closeAndResume(session);
        turn(session, "first");
        assertThat(agent.prompts).map(ForgetfulAgent.Received::options).containsExactly(CHOSEN);
        assertThat(session.saved().header().agentSession())
                .isEqualTo(agent.prompts.getFirst().session());
        assertThat(session.id()).isEqualTo(id);

        crash(session);
        turn(session, "second");
        assertThat(waiting(session)).containsExactly("second HELD");
        assertThat(session.status().problem().kind()).isEqualTo(SessionProblem.Kind.START);
    }
}
