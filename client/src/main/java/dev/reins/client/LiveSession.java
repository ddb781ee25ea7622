package dev.reins.client;

import static java.util.Objects.requireNonNull;

import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.conventions.RpcException;
import dev.reins.client.dialect.RpcRequest;
import dev.reins.client.failure.AcpException;
import dev.reins.client.host.Grants;
import dev.reins.client.host.WorkspaceRoots;
import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionSetup;
import dev.reins.client.model.Traffic;
import dev.reins.client.rpc.InboundRequest;
import dev.reins.client.rpc.RpcConnection;
import dev.reins.client.system.SerialExecutor;
import dev.reins.client.timeline.LocalEvents;
import dev.reins.client.timeline.Timeline;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs one {@link Session}. Each record goes to the recorders and the timeline, and the queue and the questions then
 * follow what the timeline made of it. The client's lock guards it.
 */
final class LiveSession {
    static final Duration CANCEL_GRACE = Duration.ofSeconds(5);

    final Session handle;
    final Timeline timeline;
    final Subscribers subscribers;
    final Dispatcher dispatcher;
    final TurnHooks hooks;
    final Taps taps;
    final RepeatedHistory replay;
    final FileRequests files;
    final TerminalRequests terminals;
    final Grants grants = new Grants();
    final ToolObservers observers = new ToolObservers();

    /** Serves the agent's requests in wire order, so that a read sees the write before it. */
    final SerialExecutor requestExecutor;

    /** Puts questions to the answering function one at a time. */
    final SerialExecutor answerExecutor;

    private final ClientCore core;
    private final Deque<Timeline.TurnEnding> endings = new ArrayDeque<>();

    private final SessionRecording recording = new SessionRecording();

    /** Null unless the client has an output interceptor. */
    private final @Nullable SentToolCalls sent;

    private @Nullable String id;
    private @Nullable SessionSetup setup;
    private volatile @Nullable WorkspaceRoots workspace;
    /** It keeps its old id until the agent has named the session that replaces it. */
    boolean awaitsNewId;

    private boolean attached;
    private boolean busy;

    /** Its connection is lost, and a new one is being sought. It stays attached meanwhile, but sends nothing. */
    private boolean suspended;

    private boolean released;

    /** Ending a turn makes records of its own, and none of them may let the next prompt out before it is done. */
    private boolean ending;

    /** Why the session takes no calls, while it is not attached. */
    private @Nullable AcpException unavailable;

    private @Nullable AcpException connectionLoss;

    LiveSession(ClientCore core, @Nullable String id, @Nullable Timeline past) {
        this.core = core;
        this.id = id;
        this.timeline = past != null ? past : new Timeline();
        this.sent = core.output == null ? null : new SentToolCalls(core.output);
        if (timeline.isAtWork()) {
            Json cut = LocalEvents.detached("This turn was cut off, because the program that ran it ended.");
            Traffic record = new Traffic(core.clock.instant(), Traffic.Source.REINS, cut.toString(), cut);
            recording.add(record);
            timeline.accept(record);
        }
        this.taps = new Taps(timeline);
        timeline.reportTo(event -> core.emit(this, event), ended -> {
            endings.add(ended);
            taps.ended(ended);
        });
        this.subscribers = new Subscribers(core, () -> List.of(timeline.state()));
        this.requestExecutor = new SerialExecutor(core.workers);
        this.answerExecutor = new SerialExecutor(core.workers);
        this.replay = new RepeatedHistory(core, this);
        this.dispatcher = new Dispatcher(core, this);
        this.hooks = new TurnHooks(core, this);
        this.files = new FileRequests(core, this);
        this.terminals = new TerminalRequests(core, this);
        this.handle = new Session(core, this);
    }

    void beginOpening(SessionSetup next, List<Traffic> preamble) {
        setup = next;
        workspace = new WorkspaceRoots(next.cwd(), next.additionalDirectories());
        replay.expect(timeline.hasHistory());
        preamble.forEach(this::accept);
    }

    AcpException failedToOpen(AcpException failure) {
        replay.expect(false);
        unavailable = failure;
        core.questions.cancel(this);
        terminals.killAll();
        return failure;
    }

    void attach() {
        attached = true;
        recording.begin(core.recorders, id(), setup());
        if (suspended) {
            suspended = false;
            note(LocalEvents.remark("The connection is back."));
            dispatcher.shared.failUnconfirmed(true, requireNonNull(connectionLoss));
            dispatcher.advance();
        } else {
            core.dialect().leftOut(setup()).forEach(part -> note(LocalEvents.warning(part)));
        }
    }

    /** The connection is lost for now. With {@code turnGoesOn}, the running turn is not ended. */
    void suspend(AcpException reason, boolean turnGoesOn) {
        if (attached && !suspended) {
            suspended = true;
            unavailable = reason;
            connectionLoss = reason;
            terminals.killAll();
            grants.clear();
            boolean told = timeline.inTurn() && !turnGoesOn;
            if (!turnGoesOn) {
                note(LocalEvents.detached(reason.reason()));
                dispatcher.detached(reason);
            }
            note(LocalEvents.warning((told ? "" : reason.reason() + " ") + "Reconnecting…"));
        }
    }

    /** No new connection is sought any longer. */
    void abandon() {
        detach(core.connection().local(LocalEvents.detached(null)), requireNonNull(unavailable));
    }

    /** The agent is gone, or no longer has this session open. */
    void detach(Traffic record, AcpException reason) {
        if (attached) {
            attached = false;
            suspended = false;
            unavailable = reason;
            core.questions.cancel(this);
            terminals.killAll();
            grants.clear();
            accept(record);
            dispatcher.detached(reason);
            if (hooks.isBusy()) {
                core.cleanUp(hooks::awaitIdle);
            }
        }
    }

    void release() {
        released = true;
        AcpException reason = closedFailure();
        if (attached) {
            detach(core.connection().local(LocalEvents.detached(null)), reason);
        }
        unavailable = reason;
        dispatcher.waiting.dropAll(reason);
        recording.close();
    }

    AcpException closedFailure() {
        return new AcpException("The session " + id + " is closed.");
    }

    void update(Json update, Traffic traffic) {
        if (replay.drops(update)) {
            return;
        }
        if (busy) {
            core.connection().working();
        }
        accept(traffic);
    }

    void accept(Traffic traffic) {
        recording.add(traffic);
        timeline.accept(traffic);
        if (sent != null) {
            sent.accept(traffic);
        }
        taps.applied(traffic);
        if (ending) {
            return;
        }
        endTurns(traffic);
        if (timeline.inTurn()) {
            hooks.inTurn();
        }
        if (busy != timeline.inTurn()) {
            busy = !busy;
            core.countBusy(busy ? 1 : -1);
        }
        dispatcher.advance();
    }

    private void endTurns(Traffic cause) {
        ending = true;
        try {
            for (Timeline.TurnEnding ended = endings.poll(); ended != null; ended = endings.poll()) {
                core.questions.turnEnded(this, ended.sessionId());
                if (ended.sessionId().equals(id)) {
                    dispatcher.turnEnded(ended, ownFailure(ended, cause));
                }
            }
        } finally {
            ending = false;
        }
    }

    /** Why a turn failed, if it was not the agent that said so. */
    private @Nullable AcpException ownFailure(Timeline.TurnEnding ended, Traffic cause) {
        String error = ended.result().error();
        if (!attached || (suspended && requireNonNull(unavailable).reason().equals(error))) {
            return unavailable;
        }
        return error != null && cause.source() == Traffic.Source.REINS ? new AcpException(error) : null;
    }

    /** The tool call that a request for permission is about, as the agent sent it, under the id of its entry. */
    Entry.@Nullable ToolCall toolCallOf(Json params) {
        Entry.ToolCall shown = timeline.toolCallOf(params);
        return sent == null ? shown : sent.find(params, shown);
    }

    /** Records and applies something that happened in Reins. */
    void note(Json event) {
        accept(core.connection().local(event));
    }

    /** Makes a call, and records its frames with the session. */
    void call(RpcRequest request, RpcConnection.ReplyCallback reply) {
        core.liveConnection().call(request.method(), request.params(), this::accept, reply);
    }

    /** Sends a notification, and records it with the session. */
    void send(String method, Json params) {
        core.connection().notify(method, params, this::accept);
    }

    /** Does a request's work off the lock, and turns a failure into its answer. */
    void serve(InboundRequest request, Runnable work) {
        requestExecutor.execute(() -> {
            try {
                work.run();
            } catch (RpcException refusal) {
                request.fail(refusal);
            } catch (RuntimeException e) {
                request.fail(JsonRpc.INTERNAL_ERROR, e.toString());
            }
        });
    }

    /** Stops the turn, and the agent too if it has not confirmed that in time. */
    void cancel() {
        dispatcher.hold(new AcpException("The turn before it was cancelled."));
        dispatcher.shared.cancel(null);
        boolean first = attached && timeline.inTurn() && !timeline.cancelling();
        if (first) {
            core.sharing.cancelTurn(this);
        }
        if (suspended) {
            note(LocalEvents.detached(null));
            dispatcher.shared.failUnconfirmed(false, requireNonNull(connectionLoss));
            return;
        }
        core.questions.cancel(this);
        if (!first) {
            return;
        }
        terminals.killAwaited();
        RpcConnection connection = core.connection();
        int turn = timeline.turnNumber();
        core.after(CANCEL_GRACE, () -> {
            if (timeline.turnNumber() == turn && timeline.cancelling()) {
                note(LocalEvents.warning("The agent did not stop within " + CANCEL_GRACE.toSeconds()
                        + " s of the cancel, so " + core.sharing.disconnectWording()));
                core.cleanUp(() -> connection.close(false));
            }
        });
    }

    /** Throws unless the session can take a call. */
    void requireAttached() {
        if (!isReady()) {
            throw requireNonNull(unavailable);
        }
        core.liveConnection();
    }

    boolean isAttached() {
        return attached;
    }

    boolean isReady() {
        return attached && !suspended;
    }

    boolean isSuspended() {
        return suspended;
    }

    /** Whether its timeline has been with the agent before, here or in a journal. */
    boolean isKnown() {
        return !timeline.sessionId().isEmpty();
    }

    boolean isReleased() {
        return released;
    }

    boolean isNamed() {
        return id != null && !awaitsNewId;
    }

    void name(String sessionId) {
        id = sessionId;
        awaitsNewId = false;
    }

    boolean owns(String sessionId) {
        return sessionId.equals(id) || timeline.hasSubagent(sessionId);
    }

    String id() {
        return requireNonNull(id);
    }

    SessionSetup setup() {
        return requireNonNull(setup);
    }

    /** May be called without the lock. */
    WorkspaceRoots workspace() {
        return requireNonNull(workspace);
    }
}
