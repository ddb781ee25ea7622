package dev.reins.server.room;

import static java.util.Objects.requireNonNull;

import dev.reins.client.AcpClient;
import dev.reins.client.AcpClientBuilder;
import dev.reins.client.Recorder;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Event;
import dev.reins.client.model.Question;
import dev.reins.client.model.SessionSetup;
import dev.reins.client.model.Traffic;
import dev.reins.present.wording.FailureText;
import dev.reins.server.guard.ParamsGuard;
import dev.reins.server.line.Backpressure;
import dev.reins.server.line.PeerRequestException;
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
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The agent that a hub starts for one room, and the session on it. Starting and opening block, and any thread may close it
 * meanwhile.
 */
final class RoomAgent {
    final HandshakeResults results = new HandshakeResults();

    private final RoomContext context;
    private final ParamsGuard guard;
    private final LongSupplier backlog;
    private final Consumer<String> onLoss;
    private @Nullable StartedAgent started;
    private @Nullable LocalSession session;
    private volatile @Nullable UnknownSessions unknownSessions;
    private boolean closed;

    private record StartedAgent(SessionRequest request, AgentIdentity launch, AgentProcess process) {}

    /** The agent is held back while {@code backlog} is large. {@code onLoss} is told why it went away. */
    RoomAgent(RoomContext context, ParamsGuard guard, LongSupplier backlog, Consumer<String> onLoss) {
        this.context = context;
        this.guard = guard;
        this.backlog = backlog;
        this.onLoss = onLoss;
    }

    /** Unless the hub was given a version, the first peer's offer of v2 is passed on. */
    AgentInfo connect(boolean offersV2) {
        SessionRequest usual = context.defaults();
        SessionRequest request =
                usual.protocol() == null && offersV2 ? amended(usual, 2, usual.cwd(), usual.directories()) : usual;
        return start(new Planner(context.workbench()).plan(request)).process().connect();
    }

    private synchronized StartedAgent start(SessionPlan plan) {
        if (closed) {
            throw new AcpException("The room has closed.");
        } else if (started == null) {
            started = new StartedAgent(
                    plan.request(),
                    plan.spec().agent(),
                    context.host().newProcess(plan, this::configure, transport -> Backpressure.of(transport, backlog)));
        }
        return started;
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
                .on(Event.Stderr.class, stderr -> context.log().info("agent: " + stderr.line()))
                .on(Event.Disconnected.class, lost -> onLoss.accept(lost.reason()))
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

    /** Opens a new session, or with a {@code sessionId} among the checked parameters goes on with that one. */
    LocalSession open(Json params) {
        StartedAgent agent = started();
        List<Path> directories = new ArrayList<>(agent.request().directories());
        params.get("additionalDirectories").items().forEach(path -> directories.add(Path.of(path.string(""))));
        SessionRequest request = amended(
                agent.request(),
                agent.request().protocol(),
                Path.of(params.get("cwd").string("")),
                directories);
        String id = params.get("sessionId").string();
        SessionPlan plan = new Planner(context.workbench())
                .plan(id == null ? request : resuming(id, request, agent.launch()))
                .withServers(PeerServers.read(params.get("mcpServers")));
        // A saved session brings folders of its own, and the settings may name some relative to the peer's cwd.
        if (Stream.concat(Stream.of(plan.cwd()), plan.spec().directories().stream())
                .anyMatch(folder -> guard.admit(folder.toString()) == null)) {
            throw PeerRequestException.invalid("That session would have folders that are not the hub's.");
        }
        LocalSession added;
        synchronized (this) {
            if (closed) {
                throw new AcpException("The room has closed.");
            }
            added = context.host().addRoom(plan, agent.process());
            session = added;
        }
        added.follow(new SessionController.Listener() {
            @Override
            public void problem(SessionProblem problem) {
                if (problem.kind() == SessionProblem.Kind.AGENT_LOST) {
                    onLoss.accept(problem.text());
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
            context.log().warning("A room's session was not opened. " + FailureText.of(e));
            throw e instanceof IllegalArgumentException
                    ? PeerRequestException.invalid(String.valueOf(e.getMessage()))
                    : e;
        }
    }

    /** A session that is saved goes on in its own journal and workspace. */
    private SessionRequest resuming(String id, SessionRequest request, AgentIdentity agent) {
        for (SavedSession saved : context.workbench().history().withAgentId(id)) {
            JournalHeader header = saved.header();
            if (header.agent().isSameAgent(agent)) {

                return request.withCwd(Path.of(header.cwd())).withSession(new SessionRef.ById(saved.id()));
            }
        }
        return request.withSession(new SessionRef.OfAgent(id));
    }

    private static SessionRequest amended(
            SessionRequest request, @Nullable Integer protocol, @Nullable Path cwd, List<Path> directories) {
        return new SessionRequest(
                request.agent(),
                request.session(),
                request.copy(),
                protocol,
                request.template(),
                cwd,
                directories,
                request.options(),
                request.approve(),
                request.save());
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
