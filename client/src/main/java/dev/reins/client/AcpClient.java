package dev.reins.client;

import dev.reins.client.ClientHooks.HookCall;
import dev.reins.client.confinement.Confinement;
import dev.reins.client.dialect.RpcRequest;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.json.Json;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Answer;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.Event;
import dev.reins.client.model.Question;
import dev.reins.client.model.SessionCursor;
import dev.reins.client.model.SessionSetup;
import dev.reins.client.model.SessionSummary;
import dev.reins.client.system.Futures;
import dev.reins.client.timeline.Timeline;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A connection to one agent, with any number of sessions on it.
 *
 * {@snippet :
 * try (var client = AcpClient.builder().agent(AgentCommand.of("gemini", "--acp")).permissions(Policy.reads()).connect()) {
 *     Session session = client.newSession(Path.of("."));
 *     session.on(Event.MessageChunk.class, chunk -> System.out.print(chunk.text()));
 *     TurnResult result = session.prompt("Why is the build slow?").await();
 * }
 * }
 *
 * <p>A blocking call throws an {@link AcpException}, and the future beside it fails with the same. Cancelling the
 * future, or interrupting the blocked thread, asks the agent to give the call up. No call outlasts the agent.
 */
public final class AcpClient implements AutoCloseable {
    private final ClientCore core;
    private final Lifecycle lifecycle;

    AcpClient(AcpClientBuilder builder) {
        core = new ClientCore(builder, this);
        lifecycle = new Lifecycle(core, builder);
    }

    /** Starts to describe a client. */
    public static AcpClientBuilder builder() {
        return new AcpClientBuilder();
    }

    /**
     * Starts the agent and shakes hands with it.
     *
     * @throws IllegalStateException unless the client is disconnected and has not been closed
     */
    public AgentInfo connect() {
        return lifecycle.connect();
    }

    /** As {@link #connect}. Cancelling the future stops the agent. */
    public CompletableFuture<AgentInfo> connectAsync() {
        return core.onWorker(lifecycle::connect);
    }

    /**
     * Stops the agent if it still runs, starts it again and resumes every open session. No prompt is sent again: those
     * that were waiting stay held.
     *
     * @throws AcpException if the agent does not start or a session cannot be resumed. The other sessions are resumed
     *     all the same; that one keeps its content and is never replaced by a new one
     */
    public AgentInfo restart() {
        return lifecycle.restart();
    }

    /** As {@link #restart}. */
    public CompletableFuture<AgentInfo> restartAsync() {
        return core.onWorker(lifecycle::restart);
    }

    /**
     * As {@link #restart}, inside this sandbox from now on, as after {@link AcpClientBuilder#sandbox}. It is for an agent that turns out
     * to need one, or a stricter one, when it says who it is.
     */
    public AgentInfo restartIn(Confinement sandbox) {
        core.confine(sandbox);
        return restart();
    }

    /** Where the client is in its life. */
    public ClientState state() {
        return core.locked(core::state);
    }

    /** What the agent said of itself in the latest handshake. */
    public AgentInfo agent() {
        return core.locked(() -> core.dialect().agent());
    }

    /** How long the agent has sent no message. Time in which it waits for Reins or a person does not count. */
    public Duration silence() {
        return core.locked(() -> core.connection == null ? Duration.ZERO : core.connection.silence());
    }

    /** The last lines of the agent's stderr. */
    public String stderrTail() {
        return core.locked(() -> core.connection == null ? "" : core.connection.stderrTail());
    }

    /**
     * Listens to the client and all its sessions. {@link Event.Frame}s go only to a listener for exactly that type.
     *
     * @see Subscription
     */
    public <E extends Event> Subscription on(Class<E> type, Consumer<? super E> listener) {
        return core.subscribers.add(type, listener);
    }

    /** Signs in by a method that the agent manages. A prompt that it turned away waits in its session's queue. */
    public void authenticate(String methodId) {
        core.await(authenticateAsync(methodId));
    }

    /** As {@link #authenticate}. */
    public CompletableFuture<Void> authenticateAsync(String methodId) {
        if (core.hooks == null) {
            return signIn(methodId);
        }
        HookCall before = (hook, client) -> hook.beforeAuthenticate(client, methodId);
        HookCall after = (hook, client) -> hook.afterAuthenticate(client, methodId);
        return core.hooks.around(
                "The sign-in was not sent", methodId, ClientHooks.unchanging(before), this::signIn, done -> after);
    }

    private CompletableFuture<Void> signIn(String methodId) {
        return Futures.done(
                core.call(() -> core.dialect().login(methodId), core.sessions::broadcast, result -> result));
    }

    /**
     * Sends a request that is about no session and for which this class has no method, with the parameters as they are
     * given. No session records it.
     */
    public Json request(String method, Json params) {
        return core.await(requestAsync(method, params));
    }

    /** As {@link #request}. */
    public CompletableFuture<Json> requestAsync(String method, Json params) {
        return core.call(() -> new RpcRequest(method, params), traffic -> {}, result -> result);
    }

    /** As {@link #request}, for a notification. */
    public void notify(String method, Json params) {
        core.runLocked(() -> core.liveConnection().notify(method, params, traffic -> {}));
    }

    /** Signs out. */
    public void logout() {
        core.await(logoutAsync());
    }

    /** As {@link #logout}. */
    public CompletableFuture<Void> logoutAsync() {
        return Futures.done(core.call(() -> core.dialect().logout(), core.sessions::broadcast, result -> result));
    }

    /** Opens a new session in a workspace. */
    public Session newSession(Path cwd) {
        return newSession(SessionSetup.in(cwd));
    }

    /** Opens a new session. */
    public Session newSession(SessionSetup setup) {
        return core.await(newSessionAsync(setup));
    }

    /** As {@link #newSession(SessionSetup)}. */
    public CompletableFuture<Session> newSessionAsync(SessionSetup setup) {
        return core.sessions.open(null, null, setup, used -> core.dialect().newSession(used));
    }

    /** Opens a session that the agent has stored. Its history is in its state, and does not come as events. */
    public Session loadSession(String id, SessionSetup setup) {
        return core.await(loadSessionAsync(id, setup));
    }

    /** As {@link #loadSession}. */
    public CompletableFuture<Session> loadSessionAsync(String id, SessionSetup setup) {
        return core.sessions.open(null, id, setup, used -> core.dialect().load(id, used));
    }

    /** Opens a session that the agent has stored, without its history where the agent can leave that out. */
    public Session resumeSession(String id, SessionSetup setup) {
        return core.await(resumeSessionAsync(id, setup));
    }

    /** As {@link #resumeSession(String, SessionSetup)}. */
    public CompletableFuture<Session> resumeSessionAsync(String id, SessionSetup setup) {
        return core.sessions.open(null, id, setup, used -> core.dialect().resume(id, used));
    }

    /**
     * Goes on with a recorded session. Its entries stay as they were recorded, and whatever the agent replays is dropped.
     * Recorders get only the records that are new.
     */
    public Session resumeSession(Playback past, SessionSetup setup) {
        return core.await(resumeSessionAsync(past, setup));
    }

    /** As {@link #resumeSession(Playback, SessionSetup)}. */
    public CompletableFuture<Session> resumeSessionAsync(Playback past, SessionSetup setup) {
        Timeline timeline = past.takeOver();
        String id = timeline.sessionId();
        return core.sessions.open(timeline, id, setup, used -> core.dialect().resume(id, used));
    }

    /** Has the agent copy a recorded session, and goes on in the copy as {@link #resumeSession(Playback, SessionSetup)} does. */
    public Session forkSession(Playback past, SessionSetup setup) {
        return core.await(forkSessionAsync(past, setup));
    }

    /** As {@link #forkSession(Playback, SessionSetup)}. */
    public CompletableFuture<Session> forkSessionAsync(Playback past, SessionSetup setup) {
        Timeline timeline = past.takeOver();
        String id = timeline.sessionId();
        return core.sessions.open(timeline, null, setup, used -> core.dialect().fork(id, null, used));
    }

    /**
     * As {@link #forkSession(Playback, SessionSetup)}, in a copy that ends at a cursor. The playback is to end there too.
     *
     * @throws AgentErrorException if the agent no longer has the cursor
     */
    public Session forkSession(Playback past, SessionCursor at, SessionSetup setup) {
        return core.await(forkSessionAsync(past, at, setup));
    }

    /** As {@link #forkSession(Playback, SessionCursor, SessionSetup)}. */
    public CompletableFuture<Session> forkSessionAsync(Playback past, SessionCursor at, SessionSetup setup) {
        return core.sessions.open(
                past.takeOver(), null, setup, used -> core.dialect().fork(at.sessionId(), at.cursorId(), used));
    }

    /** Opens a new session that starts with the entries of a recorded one. The agent is told nothing of them. */
    public Session newSession(Playback past, SessionSetup setup) {
        return core.await(newSessionAsync(past, setup));
    }

    /** As {@link #newSession(Playback, SessionSetup)}. */
    public CompletableFuture<Session> newSessionAsync(Playback past, SessionSetup setup) {
        return core.sessions.open(
                past.takeOver(), null, setup, used -> core.dialect().newSession(used));
    }

    /** Every page of the agent's list of stored sessions: for one workspace, or with null for all. */
    public List<SessionSummary> listSessions(@Nullable Path cwd) {
        return SessionPages.fetchAll(core, cwd);
    }

    /** As {@link #listSessions}. */
    public CompletableFuture<List<SessionSummary>> listSessionsAsync(@Nullable Path cwd) {
        return core.onWorker(() -> listSessions(cwd));
    }

    /** Has the agent delete a stored session, which is closed here if it is open. */
    public void deleteSession(String id) {
        core.await(deleteSessionAsync(id));
    }

    /** As {@link #deleteSession}. */
    public CompletableFuture<Void> deleteSessionAsync(String id) {
        return Futures.done(core.call(() -> core.dialect().delete(id), traffic -> {}, result -> {
            core.sessions.release(id);
            return result;
        }));
    }

    /** The open sessions, oldest first. */
    public List<Session> sessions() {
        return core.locked(
                () -> core.sessions.all().stream().map(live -> live.handle).toList());
    }

    /** The questions that wait for a person, oldest first. */
    public List<Question> questions() {
        return core.locked(() -> core.questions.waiting(null));
    }

    /**
     * Allow rules that would each have granted a question that now waits for a person, the narrowest first. There are none
     * where a deny or an ask rule is the reason, or where no rule could say just what the request does.
     */
    public List<Rule> suggestRules(Question question) {
        return core.locked(() -> core.questions.suggestions(question));
    }

    /**
     * Answers a question.
     *
     * @return false if it had been resolved already, or is another client's
     * @throws IllegalArgumentException if the answer does not fit, in which case the question stays open
     */
    public boolean answer(Question question, Answer answer) {
        return core.questions.answer(question, answer, null);
    }

    /** As {@link #answer(Question, Answer)}, and the journal says where the answer was given, such as {@code page}. */
    public boolean answer(Question question, Answer answer, String window) {
        return core.questions.answer(question, answer, window);
    }

    /**
     * Cancels running turns, lets the agent's last frames in, and stops it with every process that it or Reins started.
     * It returns when listeners have had their events, but does not wait for one that is stuck. Sessions keep their state.
     */
    @Override
    public void close() {
        lifecycle.close();
    }
}
