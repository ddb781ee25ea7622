package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.AcpClient;
import dev.reins.client.AcpClientBuilder;
import dev.reins.client.Playback;
import dev.reins.client.Recorder;
import dev.reins.client.Session;
import dev.reins.client.Turn;
import dev.reins.client.failure.TimedOutException;
import dev.reins.client.json.Json;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.Decision.Decider;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.Question;
import dev.reins.client.model.SessionSetup;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.Traffic;
import dev.reins.client.model.TurnResult;
import dev.reins.client.transport.Transport;
import dev.reins.testkit.Peer;
import dev.reins.testkit.Script;
import dev.reins.testkit.ScriptedAgent;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.assertj.core.api.AbstractThrowableAssert;
import org.awaitility.Awaitility;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * A client joined by pipes to an agent that the test plays itself. The test makes the client's calls through their
 * futures, so both sides read as one story from top to bottom.
 */
class PipedClient implements AutoCloseable {
    static final Duration TIME_LIMIT = Duration.ofSeconds(20);
    static final String PERMISSION = "session/request_permission";
    static final Json EMPTY = Json.object();

    /** Fields for the result of {@code initialize}. Each version reads its own and ignores the other's. */
    static final Json CAPABLE = json("""
            {agentCapabilities:{loadSession:true, auth:{logout:{}}, mcpCapabilities:{http:true, sse:true},
               promptCapabilities:{image:true, audio:true, embeddedContext:true},
               sessionCapabilities:{list:{}, resume:{}, fork:{}, close:{}, delete:{}, additionalDirectories:{},
                 systemPrompt:{}}},
             capabilities:{session:{fork:{}, delete:{}, additionalDirectories:{}, systemPrompt:{},
               mcp:{stdio:{}, http:{}}, prompt:{image:{}, audio:{}, embeddedContext:{}}}},
             authMethods:[{id:'key', methodId:'key', type:'agent', name:'Key'}],
             _meta:{steering:{supported:true}}}""");

    @TempDir
    Path workspace;

    final AcpClientBuilder builder = AcpClient.builder();
    AcpClient client;
    Session session;
    Peer agent;

    private final BlockingQueue<Peer> connections = new LinkedBlockingQueue<>();
    private final CountDownLatch over = new CountDownLatch(1);
    private final ConcurrentLinkedQueue<Event> heard = new ConcurrentLinkedQueue<>();
    private final Map<String, List<Traffic>> journals = new ConcurrentHashMap<>();
    private int marks;

    /** Builds the client without connecting it. */
    void build(int version) {
        Script handOver = peer -> {
            peer.timeLimit(TIME_LIMIT);
            connections.add(peer);
            over.await();
        };
        build(version, ScriptedAgent.playing(handOver, handOver, handOver));
    }

    void build(int version, Transport transport) {
        Recorder recorder = new Recorder() {
            @Override
            public Sink session(String sessionId, SessionSetup setup) {
                return journals.computeIfAbsent(sessionId, id -> Collections.synchronizedList(new ArrayList<>()))::add;
            }
        };
        client = builder.agent(transport)
                .protocol(version)
                .recorder(recorder)
                .on(Event.class, heard::add)
                .build();
    }

    /** Takes the agent's part on the client's next connection. */
    Peer nextConnection() {
        eventually(() -> assertThat(connections).isNotEmpty());
        agent = connections.remove();
        return agent;
    }

    void connect(int version, Json agentFields) {
        build(version);
        var connected = client.connectAsync();
        nextConnection().initialize(agentFields);
        done(connected);
    }

    /** Connects to an agent with no optional capability, and opens the session {@code s1}. */
    void open(int version) {
        open(version, EMPTY);
    }

    void open(int version, Json agentFields) {
        connect(version, agentFields);
        session = newSession(EMPTY);
    }

    Session newSession(Json resultFields) {
        var opened = client.newSessionAsync(setup());
        agent.newSession(resultFields);
        return done(opened);
    }

    SessionSetup setup() {
        return SessionSetup.in(workspace);
    }

    /** Opens a session and starts a turn in it. */
    Turn start(int version) {
        open(version);
        return prompt("go");
    }

    /** Starts a turn, and checks that this is the next prompt that the agent gets. */
    Turn prompt(String text) {
        Turn turn = session.prompt(text);
        assertThat(nextPrompt()).isEqualTo(text);
        return turn;
    }

    String nextPrompt() {
        return textOf(agent.awaitPrompt());
    }

    /** Ends a turn normally. */
    TurnResult finish(Turn turn) {
        agent.end();
        return turn.await(TIME_LIMIT);
    }

    /** Answers the client's next call of this method, and gives its parameters. */
    Json serve(String method, Json result) {
        Json request = agent.expect(method);
        agent.answer(request, result);
        return request.get("params");
    }

    void update(String kind, String fields) {
        agent.update(kind, json(fields));
    }

    /** Returns once the client has applied all that the agent wrote, and the agent has read all that the client did. */
    void sync() {
        agent.call("_test/sync", Json.object("requestId", 0));
    }

    void crash() {
        agent.hangUp();
        eventually(() -> assertThat(client.state()).isEqualTo(ClientState.DISCONNECTED));
    }

    SessionState state() {
        sync();
        return session.state();
    }

    <T extends Entry> List<T> entries(Class<T> type) {
        return only(type, state().entries());
    }

    /** The messages of the session, as "ROLE text". */
    List<String> dialogue() {
        return dialogue(state());
    }

    static List<String> dialogue(SessionState state) {
        return only(Entry.Message.class, state.entries()).stream()
                .map(message -> message.role() + " " + message.text())
                .toList();
    }

    /** The client's events, up to the last thing that the agent wrote. */
    <E extends Event> List<E> events(Class<E> type) {
        sync();
        var mark = new Event.Stderr("mark " + ++marks);
        agent.stderr(mark.line());
        eventually(() -> assertThat(heard.contains(mark)).isTrue());
        return heard(type);
    }

    /** The client's events that have been delivered so far. */
    <E extends Event> List<E> heard(Class<E> type) {
        return only(type, List.copyOf(heard));
    }

    List<Decider> deciders() {
        return events(Event.QuestionResolved.class).stream()
                .map(event -> event.decision().by())
                .toList();
    }

    /** Everything that the client has sent with this method on the current connection. */
    List<Json> sent(String method) {
        sync();
        return agent.received().stream()
                .filter(message -> method.equals(message.get("method").string()))
                .toList();
    }

    /** Waits until exactly this many questions are open, and gives the oldest. */
    Question question(int open) {
        eventually(() -> assertThat(client.questions()).hasSize(open));
        return client.questions().getFirst();
    }

    /** Asks for permission without waiting, and gives the request's id. */
    Json askPermission(String toolCall, String... optionKinds) {
        return agent.ask(PERMISSION, agent.permissionParams(json(toolCall), optionKinds));
    }

    /** The option chosen for a request for permission, or "cancelled". */
    String outcome(Json requestId) {
        Json outcome = agent.replyTo(requestId).at("result", "outcome");
        return outcome.get("optionId").string(outcome.get("outcome").string(""));
    }

    List<Traffic> journal(String sessionId) {
        return List.copyOf(journals.get(sessionId));
    }

    SessionState playback(String sessionId) {
        Playback playback = new Playback();
        journal(sessionId).forEach(playback::add);
        return playback.state();
    }

    @AfterEach
    @Override
    public void close() {
        if (agent != null) {
            agent.hangUp();
        }
        over.countDown();
        if (client != null) {
            client.close();
        }
    }

    /** Reads JSON whose strings are in single quotes and whose keys need none. */
    static Json json(String text) {
        return Json.parse(text.replaceAll("([{,]\\s*)(\\w+):", "$1'$2':").replace('\'', '"'));
    }

    static String textOf(Json promptRequest) {
        return promptRequest
                .at("params", "prompt")
                .items()
                .getFirst()
                .get("text")
                .string();
    }

    static Long errorCode(Json reply) {
        return reply.at("error", "code").integer();
    }

    static <T> List<T> only(Class<T> type, List<?> items) {
        return items.stream().filter(type::isInstance).map(type::cast).toList();
    }

    static <T> T done(CompletableFuture<T> future) {
        return future.orTimeout(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS).join();
    }

    static AbstractThrowableAssert<?, ?> assertFails(CompletableFuture<?> future) {
        return assertThatThrownBy(() -> future.get(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS))
                .isInstanceOf(ExecutionException.class)
                .cause();
    }

    static AbstractThrowableAssert<?, ?> assertFails(Turn turn) {
        return assertThatThrownBy(() -> turn.await(TIME_LIMIT)).isNotInstanceOf(TimedOutException.class);
    }

    static void eventually(ThrowingRunnable assertion) {
        Awaitility.await()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(1))
                .atMost(TIME_LIMIT)
                .untilAsserted(assertion);
    }
}
