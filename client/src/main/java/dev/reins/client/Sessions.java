package dev.reins.client;

import static java.util.function.Predicate.not;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.dialect.FieldReader;
import dev.reins.client.dialect.RpcRequest;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Capability;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.SessionSetup;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.Traffic;
import dev.reins.client.rpc.HeldFrame;
import dev.reins.client.rpc.HeldUpdates;
import dev.reins.client.timeline.Timeline;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sessions of one client: opening them, and finding the one that a frame belongs to. The client's lock guards it. */
final class Sessions {
    private static final int MAX_PREAMBLE_RECORDS = 200;

    /** A session that is being opened, the call that asks for it, and the future that its caller has. */
    record SessionOpening(
            LiveSession session, SessionSetup setup, Supplier<RpcRequest> request, CompletableFuture<Session> opened) {}

    private final ClientCore core;
    private final Map<@Nullable String, LiveSession> open = new LinkedHashMap<>();

    /** Sessions whose opening call is pending. A new one or a fork has no id yet. */
    private final List<LiveSession> opening = new ArrayList<>();

    private final HeldUpdates held = new HeldUpdates();

    /** The sessions and subagents closed since the last opening. The updates that are held for them are stale. */
    private final Set<String> closed = new HashSet<>();

    /** The connection's first records, with which every session's own begin. */
    final List<Traffic> preamble = new ArrayList<>();

    Sessions(ClientCore core) {
        this.core = core;
    }

    boolean isEmpty() {
        return open.isEmpty();
    }

    List<LiveSession> all() {
        return List.copyOf(open.values());
    }

    List<SessionState> states() {
        return open.values().stream().map(live -> live.timeline.state()).toList();
    }

    void newConnection() {
        preamble.clear();
        held.clear();
    }

    /** Copies a record of the connection's own to each session on it. */
    void broadcast(Traffic traffic) {
        if (open.isEmpty() && opening.isEmpty() && preamble.size() < MAX_PREAMBLE_RECORDS) {
            preamble.add(traffic);
        }
        for (LiveSession session : open.values()) {
            if (session.isAttached()) {
                session.accept(traffic);
            }
        }
        for (LiveSession session : opening) {
            if (!session.isAttached()) {
                session.accept(traffic);
            }
        }
    }

    /** Opens a session, which goes on from {@code past} if there is one. Its id is null if the agent is to choose it. */
    CompletableFuture<Session> open(
            @Nullable Timeline past,
            @Nullable String id,
            SessionSetup setup,
            Function<SessionSetup, RpcRequest> request) {
        if (core.hooks == null) {
            return openNow(past, id, setup, () -> request.apply(setup));
        }
        return core.hooks.around(
                "The session was not opened",
                setup,
                Hook::beforeSession,
                used -> openNow(past, id, used, () -> request.apply(used)),
                session -> (hook, client) -> hook.afterSession(client, session));
    }

    private CompletableFuture<Session> openNow(
            @Nullable Timeline past, @Nullable String id, SessionSetup setup, Supplier<RpcRequest> request) {
        try {
            if (core.served.needsWorkspace() && !Files.isDirectory(setup.cwd())) {
                throw new AcpException("The workspace " + setup.cwd() + " is not a folder.");
            } else if (core.sandbox != null) {
                SandboxLimits.admit(core.sandbox, setup);
            }
            synchronized (core.lock) {
                LiveSession known = id == null ? null : find(id);
                if (known != null && (known.isAttached() || opening.contains(known))) {
                    throw new AcpException("The session " + id + " is open already.");
                }
                core.sharing.requireCapacity();
                LiveSession session = known != null ? known : new LiveSession(core, id, past);
                return start(session, setup, request);
            }
        } catch (AcpException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    /** Resumes a session on a new connection. */
    CompletableFuture<Session> reopen(LiveSession session) {
        session.awaitsNewId = false;
        return start(session, session.setup(), () -> core.dialect().resume(session.id(), session.setup()));
    }

    /** Gives a session that is not attached a new one on the agent. */
    CompletableFuture<Session> startOver(LiveSession session) {
        session.awaitsNewId = true;
        return start(session, session.setup(), () -> core.dialect().newSession(session.setup()));
    }

    private CompletableFuture<Session> start(LiveSession session, SessionSetup setup, Supplier<RpcRequest> request) {
        CompletableFuture<Session> future = new CompletableFuture<>();
        try {
            core.liveConnection();
            core.sharing.open(this, new SessionOpening(session, setup, request, future));
        } catch (AcpException e) {
            future.completeExceptionally(session.failedToOpen(e));
        }
        return future;
    }

    /** Opens a session with a call whose records it takes as they come. {@code answered} runs just before it is attached. */
    void openWith(RpcRequest call, SessionOpening asked, Runnable answered) {
        LiveSession session = asked.session;
        // What came before a session was asked for is no part of it, and its replay would say it again.
        held.drop(id -> session.owns(id) || closed.contains(id));
        closed.clear();
        session.beginOpening(asked.setup, preamble);
        send(call, asked, traffic -> route(session, call, traffic), result -> answered.run());
    }

    /** Sends the call that opens a session, and attaches the session unless the call fails or {@code answered} throws. */
    void send(RpcRequest call, SessionOpening asked, Consumer<Traffic> route, Consumer<Json> answered) {
        LiveSession session = asked.session;
        opening.add(session);
        core.call(asked.opened, call, route, (result, failure) -> {
            opening.remove(session);
            try {
                if (failure != null) {
                    throw failure;
                }
                answered.accept(result);
            } catch (AcpException e) {
                throw session.failedToOpen(e);
            }
            return finish(session, asked.opened.isCancelled());
        });
    }

    /** Puts the updates that came before the reply that names their session in front of that reply. */
    private void route(LiveSession session, RpcRequest call, Traffic traffic) {
        if (traffic.source() == Traffic.Source.AGENT) {
            String id = FieldReader.SILENT.id(traffic.json().get("result"), "sessionId");
            if (!session.isNamed() && id != null && (find(id) == null || find(id) == session)) {
                session.name(id);
                deliverHeld(session);
            }
            session.replay.answered(call.method().equals(AcpMethods.SESSION_LOAD));
        }
        session.accept(traffic);
    }

    private Session finish(LiveSession session, boolean abandoned) {
        if (!session.isNamed()) {
            throw new AcpException("The agent opened a session, but gave it no id of its own.");
        }
        if (session.isReleased() || (abandoned && !open.containsKey(session.id()))) {
            closeAbandoned(session);
            return session.handle;
        }
        open.entrySet()
                .removeIf(each -> each.getValue() == session && !session.id().equals(each.getKey()));
        open.put(session.id(), session);
        session.attach();
        core.publishState();
        core.sharing.attached(session);
        return session.handle;
    }

    /** Closes a session that was closed or given up while the agent opened it. */
    private void closeAbandoned(LiveSession session) {
        session.failedToOpen(session.closedFailure());
        if (core.phase() == ClientState.AUTHENTICATED && closesOnAgent()) {
            RpcRequest close = core.dialect().close(session.id());
            core.liveConnection().call(close.method(), close.params(), traffic -> {}, (result, failure) -> {});
        }
    }

    /** Whether closing a session takes a {@code session/close}. */
    boolean closesOnAgent() {
        return core.sharing.ownsAgent() && core.dialect().agent().supports(Capability.CLOSE);
    }

    void update(Json params, Traffic traffic) {
        String id = FieldReader.SILENT.id(params, "sessionId");
        LiveSession session = id == null ? only() : find(id);
        if (session != null) {
            session.update(params.get("update"), traffic);
            if (!held.isEmpty()) {
                deliverHeld(session);
            }
        } else if (id != null) {
            held.add(id, traffic);
        }
    }

    /** As {@link #update(Json, Traffic)}, for an update that the session is known to lack, and so never drops as a repeat. */
    void update(LiveSession session, Traffic traffic) {
        Json params = traffic.json().get("params");
        String id = FieldReader.SILENT.id(params, "sessionId");
        if (id != null && !session.owns(id)) {
            held.add(id, traffic);
        } else {
            session.accept(traffic);
            deliverHeld(session);
        }
    }

    /** Delivers what was held for the session, or for a subagent that it has just announced. */
    private void deliverHeld(LiveSession session) {
        for (List<HeldFrame> next = held.take(session::owns); !next.isEmpty(); next = held.take(session::owns)) {
            for (HeldFrame frame : next) {
                Traffic traffic = frame.traffic();
                session.update(traffic.json().at("params", "update"), traffic);
            }
        }
    }

    /** The session with this id, or the one that has a subagent with it. */
    @Nullable
    LiveSession find(@Nullable String id) {
        LiveSession session = open.get(id);
        if (session != null || id == null) {
            return session;
        }
        Stream<LiveSession> all = Stream.concat(open.values().stream(), opening.stream());
        return all.filter(candidate -> candidate.owns(id)).findFirst().orElse(null);
    }

    /**
     * The session whose workspace and policy serve a request. An agent may ask while it sets a session up, and wait for
     * the answer before it names that session; that can be served as long as only one workspace is in question.
     */
    @Nullable
    LiveSession findForRequest(Json params) {
        String id = FieldReader.SILENT.id(params, "sessionId");
        if (id == null) {
            return params.get("requestId").isAbsent() ? only() : null;
        }
        LiveSession session = find(id);
        if (session != null) {
            return session;
        }
        List<LiveSession> unnamed =
                opening.stream().filter(not(LiveSession::isNamed)).toList();
        return unnamed.stream().map(LiveSession::setup).distinct().count() == 1 ? unnamed.getFirst() : null;
    }

    private @Nullable LiveSession only() {
        return open.size() == 1 && opening.isEmpty() ? open.values().iterator().next() : null;
    }

    void release(String id) {
        LiveSession session = open.remove(id);
        if (session != null) {
            closed.add(id);
            closed.addAll(session.timeline.subagentIds());
            session.release();
            core.publishState();
        }
    }

    void releaseAll() {
        all().forEach(session -> release(session.id()));
        held.clear();
    }
}
