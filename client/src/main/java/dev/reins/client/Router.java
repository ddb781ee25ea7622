package dev.reins.client;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.dialect.FieldReader;
import dev.reins.client.json.Json;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.Event;
import dev.reins.client.model.Traffic;
import dev.reins.client.rpc.InboundRequest;
import dev.reins.client.rpc.RpcConnection;
import dev.reins.client.timeline.LocalEvents;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Hands what arrives on one connection to the session that it names. It runs under the client's lock. */
record Router(ClientCore core, Reconnector reconnector) implements RpcConnection.FrameHandler {

    @Override
    public void observe(Traffic traffic) {
        core.recorders.connection(traffic);
        if (traffic.source() == Traffic.Source.STDERR) {
            core.subscribers.emit(new Event.Stderr(traffic.text()));
        } else if (traffic.source() != Traffic.Source.REINS) {
            core.subscribers.emit(new Event.Frame(traffic));
        }
    }

    @Override
    public void stray(Traffic traffic) {
        core.sessions.broadcast(traffic);
    }

    @Override
    public void notification(String method, Json params, Traffic traffic) {
        if (core.sharing.takes(method, params, traffic)) {
            return;
        } else if (method.equals(AcpMethods.SESSION_UPDATE)) {
            core.sessions.update(params, traffic);
            return;
        }
        LiveSession session = core.sessions.find(FieldReader.SILENT.id(params, "sessionId"));
        routeFor(session, method, params).accept(traffic);
        ClientMethod custom = core.extensions.find(method);
        if (custom != null) {
            core.extensions.notified(custom, params);
        } else if (method.equals(AcpMethods.ELICITATION_COMPLETE)) {
            core.questions.urlCompleted(params.get("elicitationId").string(""));
        }
    }

    @Override
    public void request(InboundRequest request) {
        String method = request.method();
        if (method.equals(AcpMethods.SESSION_UPDATE)) {
            // A notification that was given an id by mistake.
            notification(method, request.params(), request.traffic());
            request.answer(Json.object());
        } else {
            core.sharing.admit(request, this);
        }
    }

    void serve(InboundRequest request) {
        String method = request.method();
        LiveSession session = core.sessions.findForRequest(request.params());
        request.routeTo(routeFor(session, method, request.params()));
        request.connection().working();
        switch (core.served.refuses(method) ? "" : method) {
            case AcpMethods.REQUEST_PERMISSION -> core.permissions.request(session, request);
            case AcpMethods.ELICITATION_CREATE -> core.questions.elicitation(session, request);
            case AcpMethods.READ_TEXT_FILE -> host(session, request, live -> live.files.read(request));
            case AcpMethods.WRITE_TEXT_FILE -> host(session, request, live -> live.files.write(request));
            case AcpMethods.TERMINAL_CREATE -> host(session, request, live -> live.terminals.create(request));
            case AcpMethods.TERMINAL_OUTPUT -> host(session, request, live -> live.terminals.output(request));
            case AcpMethods.TERMINAL_WAIT_FOR_EXIT ->
                host(session, request, live -> live.terminals.waitForExit(request));
            case AcpMethods.TERMINAL_KILL -> host(session, request, live -> live.terminals.kill(request, false));
            case AcpMethods.TERMINAL_RELEASE -> host(session, request, live -> live.terminals.kill(request, true));
            default -> serveCustom(request);
        }
    }

    private void serveCustom(InboundRequest request) {
        ClientMethod custom = core.extensions.find(request.method());
        if (custom == null) {
            request.fail(JsonRpc.METHOD_NOT_FOUND, "Method not found: " + request.method());
        } else {
            core.extensions.serve(custom, request);
        }
    }

    /** A frame about a session goes to that session or to none. Any other is the connection's, so each gets a copy. */
    private Consumer<Traffic> routeFor(@Nullable LiveSession session, String method, Json params) {
        if (session != null) {
            return session::accept;
        }
        boolean aboutSession = method.startsWith("session/") || FieldReader.SILENT.id(params, "sessionId") != null;
        return aboutSession ? traffic -> {} : core.sessions::broadcast;
    }

    private static void host(@Nullable LiveSession session, InboundRequest request, Consumer<LiveSession> work) {
        if (session == null) {
            Json id = request.params().get("sessionId");
            request.fail(JsonRpc.INVALID_PARAMS, "No open session has the id " + id);
        } else {
            session.serve(request, () -> work.accept(session));
        }
    }

    @Override
    public Json failure(Json callId, String problem) {
        return LocalEvents.failed(callId, problem);
    }

    @Override
    public void skipped(String problem) {
        core.sessions.broadcast(core.connection().local(LocalEvents.warning(problem)));
    }

    @Override
    public void closed(String reason, @Nullable Integer exitStatus, boolean lost) {
        core.extensions.connectionEnded();
        boolean unasked = core.phase() == ClientState.AUTHENTICATED;
        boolean sought = reconnector.takeOver(reason, lost);
        if (core.hooks != null && (unasked || sought)) {
            core.hooks.disconnected();
        }
        if (sought) {
            return;
        }
        if (unasked) {
            core.enter(ClientState.DISCONNECTED);
        }
        core.questions.cancelAll();
        Traffic record = core.connection().local(LocalEvents.detached(unasked ? reason : null));
        Event event = new Event.Disconnected(reason, exitStatus);
        for (LiveSession session : core.sessions.all()) {
            session.detach(record, core.connection().gone());
            if (unasked) {
                session.subscribers.emit(event);
            }
        }
        if (unasked) {
            core.subscribers.emit(event);
        }
    }
}
