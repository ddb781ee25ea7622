package dev.reins.server.room;

import static java.util.Objects.requireNonNull;

import dev.reins.client.AcpClient;
import dev.reins.client.AcpClientBuilder;
import dev.reins.client.Recorder;
import dev.reins.client.conventions.RpcException;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.json.Json;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Event;
import dev.reins.client.model.Question;
import dev.reins.client.model.SessionSetup;
import dev.reins.client.model.Traffic;
import dev.reins.client.system.Threads;
import dev.reins.client.transport.Transport;
import dev.reins.present.wording.FailureText;
import dev.reins.server.peer.Backpressure;
import dev.reins.sessions.host.AgentProcess;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.host.SessionProblem;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.history.JournalHeader;
import dev.reins.store.history.SavedSession;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Starts the agent of a {@link HubRoom} and opens its session, each once. Peers that ask at the same time share the call
 * that is under way, and a failure is not kept. Its lock guards it, and any thread may close it meanwhile.
 */
final class RoomAgent {
    private static final Executor OWN_THREAD = Threads.named("reins-room");

    private record StartedAgent(SessionPlan plan, AgentProcess process) {}

    final HandshakeResults results = new HandshakeResults();
    private final HubRoom room;
    private final CompletableFuture<Void> predecessor;
    private @Nullable CompletableFuture<AgentInfo> connected;
    private @Nullable CompletableFuture<RoomBroadcaster> opened;
    private @Nullable StartedAgent started;
    private @Nullable LocalSession session;
    private volatile @Nullable UnknownSessions unknownSessions;
    private boolean closed;

    RoomAgent(HubRoom room, CompletableFuture<Void> predecessor) {
        this.room = room;
        this.predecessor = predecessor;
    }

    synchronized boolean hasBegun() {
        return connected != null;
    }

    /** Unless the hub was given a version, the first peer's offer of v2 is passed on. */
    synchronized CompletableFuture<AgentInfo> connect(boolean offersV2) {
        if (connected == null || connected.isCompletedExceptionally()) {
            connected = predecessor.thenApplyAsync(_ -> connectNow(offersV2), OWN_THREAD);
        }
        return connected;
    }

    private AgentInfo connectNow(boolean offersV2) {
        SessionRequest request = room.context.defaults();
        if (request.protocol() == null && offersV2) {
            request = request.withProtocol(2);
        }
        try {
            return start(new Planner(room.workbench).plan(request)).connect();
        } catch (RuntimeException e) {
            if (!(e instanceof AgentErrorException)) {
                room.lost(String.valueOf(e.getMessage()));
            }
            throw e;
        }
    }

    private synchronized AgentProcess start(SessionPlan plan) {
        requireOpen();
        if (started == null) {
            UnaryOperator<Transport> paced = transport -> Backpressure.of(transport, room::backlog);
            started = new StartedAgent(plan, room.context.host().newProcess(plan, this::configure, paced));
        }
        return started.process();
    }

    private void requireOpen() {
        if (closed) {
            throw new AcpException("The room has closed.");
        }
    }

    private AcpClientBuilder configure(AcpClientBuilder builder) {
        Recorder recorder = new Recorder() {
            @Override
            public Sink session(String sessionId, SessionSetup setup) {
                return results;
            }

            @Override
            public void connection(Traffic traffic) {
                UnknownSessions now = unknownSessions;
                if (now != null) {
                    now.observe(traffic);
                }
            }
        };
        return builder.recorder(recorder)
                .on(Event.Stderr.class, stderr -> room.context.log().info("agent: " + stderr.line()))
                .on(Event.Disconnected.class, lost -> room.lost(lost.reason()))
                .on(Event.QuestionAsked.class, asked -> declineIfOutside(asked.question()));
    }

    /** Peers are asked through the session, so a question from outside it would wait for good. */
    private void declineIfOutside(Question question) {
        if (client().sessions().stream()
                .noneMatch(session -> session.questions().contains(question))) {
            client().answer(question, Answer.decline());
        }
    }

    AcpClient client() {
        return started().process().client();
    }

    private synchronized StartedAgent started() {
        return requireNonNull(started);
    }

    /**
     * Opens a new session, or with a {@code sessionId} among the checked parameters goes on with that one. Only the first
     * caller's parameters count.
     */
    synchronized CompletableFuture<RoomBroadcaster> open(Json params) {
        if (opened == null || opened.isCompletedExceptionally()) {
            opened = connect(false).thenApplyAsync(_ -> room.opened(openNow(plan(params))), OWN_THREAD);
        }
        return opened;
    }

    private SessionPlan plan(Json params) {
        SessionRequest first = started().plan().request();
        List<Path> directories = new ArrayList<>(first.directories());
        params.get("additionalDirectories").items().forEach(path -> directories.add(Path.of(path.string(""))));
        Path cwd = Path.of(params.get("cwd").string(""));
        SessionRequest request = first.withDirectories(directories).withCwd(cwd);
        String id = params.get("sessionId").string();
        SessionPlan plan = new Planner(room.workbench)
                .plan(id == null ? request : resuming(id, request))
                .withServers(PeerServers.read(params.get("mcpServers")));
        // A saved session brings folders of its own, and the settings may name some relative to the peer's cwd.
        if (Stream.concat(Stream.of(plan.cwd()), plan.spec().directories().stream())
                .anyMatch(folder -> room.guard.admit(folder.toString()) == null)) {
            throw RpcException.invalidParams("That session would have folders that are not the hub's.");
        }
        return plan;
    }

    private synchronized LocalSession add(SessionPlan plan) {
        requireOpen();
        session = room.context.host().addRoom(plan, started().process());
        return session;
    }

    private LocalSession openNow(SessionPlan plan) {
        LocalSession added = add(plan);
        added.follow(new SessionController.Listener() {
            @Override
            public void problem(SessionProblem problem) {
                if (problem.kind() == SessionProblem.Kind.AGENT_LOST) {
                    room.lost(problem.text());
                }
            }
        });
        try {
            unknownSessions = new UnknownSessions(client(), added.openNow().session());
            added.enforceOptions();
            return added;
        } catch (RuntimeException e) {
            unknownSessions = null;
            SessionHost.await(added.close());
            room.context.log().warning("A room's session was not opened. " + FailureText.of(e));
            throw e instanceof IllegalArgumentException
                    ? RpcException.invalidParams(String.valueOf(e.getMessage()))
                    : e;
        }
    }

    /** A session that is saved goes on in its own journal and workspace. */
    private SessionRequest resuming(String id, SessionRequest request) {
        AgentIdentity agent = started().plan().spec().agent();
        for (SavedSession saved : room.workbench.history().withAgentId(id)) {
            JournalHeader header = saved.header();
            if (header.agent().isSameAgent(agent)) {
                return request.withCwd(Path.of(header.cwd())).withSession(new SessionRef.ById(saved.id()));
            }
        }
        return request.withSession(new SessionRef.OfAgent(id));
    }

    /** Stops the agent, and waits until all is saved. */
    void close() {
        StartedAgent agent;
        LocalSession last;
        synchronized (this) {
            closed = true;
            agent = started;
            last = session;
        }
        if (agent != null) {
            agent.process().stop();
        }
        if (last != null) {
            SessionHost.await(last.close());
        }
    }
}
