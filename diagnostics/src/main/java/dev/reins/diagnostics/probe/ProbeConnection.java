package dev.reins.diagnostics.probe;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.FrameKind;
import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.client.system.Threads;
import dev.reins.client.transport.Transport;
import dev.reins.diagnostics.frames.JsonRpcMessages;
import dev.reins.diagnostics.frames.TrafficParser;
import dev.reins.diagnostics.probe.ProbeStatus.ProbeFailure;
import dev.reins.diagnostics.probe.ProbeStatus.ProbePhase;
import dev.reins.store.input.UsageException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One connection of an {@link AgentProbe}. It opens a session, and sends what a person asks for. What cannot be sent now is refused
 * with a {@link UsageException}. Its lock puts the records of both directions in one order, and the status is read without it.
 */
public final class ProbeConnection implements Transport.Receiver {

    private static final Set<String> SESSIONLESS = Set.of(AcpMethods.SESSION_NEW, AcpMethods.SESSION_LIST);
    private static final String SIGN_IN_ADVICE =
            "The agent wants a sign-in. Use `reins login`, or /call authenticate {\"methodId\":…} and /new.";

    private final AgentProbe.ProbeOptions setup;
    private final Consumer<Traffic> records;
    private final Runnable changed;
    private final TransportWriter writer;
    private final SentRequests calls = new SentRequests();
    private final WaitingRequests waitingRequests = new WaitingRequests(this::notice);
    private final List<String> early = new ArrayList<>();
    private final Instant begun;
    private ProbePhase phase = ProbePhase.CONNECTING;
    private boolean inHandshake;
    private boolean inRoom;
    private boolean closing;
    private @Nullable ProbeFailure failure;
    private volatile ProbeStatus status;

    ProbeConnection(AgentProbe.ProbeOptions setup, boolean shakeHands, Consumer<Traffic> records, Runnable changed) {
        this.setup = setup;
        this.records = records;
        this.changed = changed;
        this.inHandshake = shakeHands;
        this.inRoom = setup.inRoom();
        this.begun = setup.clock().instant();
        this.status = new ProbeStatus(phase, "", "", inRoom, "", begun, null, 0, null);
        this.writer = new TransportWriter(setup.transport(), this, this::opened);
    }

    void start() {
        writer.start();
    }

    ProbeStatus status() {
        return status;
    }

    void close() {
        synchronized (this) {
            closing = true;
        }
        writer.close();
    }

    private synchronized void opened() {
        if (phase == ProbePhase.CONNECTING && !closing) {
            phase = ProbePhase.OPEN;
            if (inHandshake) {
                Json offer = JsonRpcMessages.initializeParams(setup.protocol(), "reins-inspect", setup.version());
                request(AcpMethods.INITIALIZE, offer);
            }
            publish();
        }
    }

    /** During the handshake, it waits for the session. */
    public synchronized void prompt(String text) {
        if (inHandshake) {
            early.add(text);
        } else {
            requireSession();
            Json content = Json.array(Json.object("type", "text", "text", text));
            call(AcpMethods.SESSION_PROMPT, Json.object("prompt", content), true);
        }
    }

    /** Sends a request or a notification. One of a session's methods gets the session's id, unless it has one. */
    synchronized void call(String method, Json params, boolean request) {
        boolean aboutSession = method.matches("_?session/.*") && !SESSIONLESS.contains(method);
        boolean unnamed = params.isObject() && params.get("sessionId").isAbsent();
        String session = calls.session();
        Json whole = aboutSession && unnamed && !session.isEmpty() ? params.with("sessionId", session) : params;
        Json id = request ? calls.nextId() : Json.ABSENT;
        send(JsonRpc.request(id, method, whole).toString());
    }

    /** Sends {@code session/cancel}, and the answer that the protocol then asks for to each open request for permission. */
    public synchronized void cancel() {
        requireSession();
        call(AcpMethods.SESSION_CANCEL, Json.object(), false);
        waitingRequests.all().stream().filter(WaitingRequest::isPermission).forEach(this::refuse);
    }

    /** Does nothing if the request waits no more, and neither does {@link #refuse}. */
    public void choose(WaitingRequest request, WaitingRequest.AnswerOption option) {
        answer(request, JsonRpcMessages.permissionAnswer(request.id(), option.id()));
    }

    /** Answers a question with "cancelled", and any other request with an error. */
    public void refuse(WaitingRequest request) {
        answer(request, request.refusingAnswer());
    }

    private synchronized void answer(WaitingRequest request, Json response) {
        if (waitingRequests.has(request)) {
            send(response.toString());
        }
    }

    /** Sends a line as it is. */
    synchronized void send(String line) {
        requireOpen();
        write(line);
        publish();
    }

    private void requireOpen() {
        if (phase != ProbePhase.OPEN) {
            String ended = "The connection has ended. /restart makes another.";
            throw new UsageException(phase == ProbePhase.ENDED ? ended : "Not connected yet.");
        }
    }

    private void requireSession() {
        requireOpen();
        if (calls.session().isEmpty()) {
            throw new UsageException("There is no session. /new opens one.");
        }
    }

    /** Opens another session, which takes the prompts from then on. */
    synchronized void newSession() {
        requireOpen();
        request(AcpMethods.SESSION_NEW, Json.object("cwd", setup.cwd(), "mcpServers", Json.array()));
        publish();
    }

    private void request(String method, Json params) {
        write(JsonRpc.request(calls.nextId(), method, params));
    }

    private void write(Json frame) {
        write(frame.toString());
    }

    private void write(String text) {
        if (closing) {
            return;
        }
        for (Traffic traffic : TrafficParser.fromClient(now(), text)) {
            records.accept(traffic);
            switch (FrameKind.of(traffic.json())) {
                case REQUEST -> calls.sent(traffic.json(), traffic.time());
                case RESPONSE -> waitingRequests.answered(traffic.json(), inRoom);
                case NOTIFICATION, NOISE -> {}
            }
        }
        if (!writer.send(text)) {
            closed("The agent stopped reading its input.", null);
        }
    }

    @Override
    public void frame(String line) {
        List<Traffic> parsed = TrafficParser.fromAgent(now(), line);
        synchronized (this) {
            for (Traffic traffic : parsed) {
                records.accept(traffic);
                apply(traffic.json());
            }
            publish();
        }
    }

    private void apply(Json message) {
        String method = message.get("method").string("");
        inRoom |= RoomMethods.isOfRoom(method);
        switch (FrameKind.of(message)) {
            case REQUEST -> onRequest(method, message);
            case NOTIFICATION -> onNotification(method, message.get("params"));
            case RESPONSE -> onResponse(message);
            case NOISE -> {}
        }
    }

    /** In a room the first answer wins, so a refusal would take the request from a peer that could serve it. */
    private void onRequest(String method, Json request) {
        if (method.equals(AcpMethods.REQUEST_PERMISSION)
                || (!inRoom && method.matches("(fs|terminal|elicitation)/.*"))) {
            waitingRequests.add(request);
        } else if (!inRoom) {
            write(JsonRpcMessages.methodNotFound(request.get("id")));
        }
    }

    private void onNotification(String method, Json params) {
        Json id = params.get("requestId");
        if (method.equals(AcpMethods.SESSION_UPDATE)) {
            calls.updated(params);
        } else if (RoomMethods.isOfRoom(method)) {
            waitingRequests.onRoomNotification(method, params);
        } else if (method.equals(AcpMethods.CANCEL_REQUEST) && waitingRequests.withdraw(id) && !inRoom) {
            write(JsonRpc.error(id, JsonRpc.CANCELLED, "Request cancelled"));
        }
    }

    private void onResponse(Json response) {
        SentRequests.SentRequest call = calls.answered(response);
        Json error = response.get("error");
        boolean signIn = Json.of(JsonRpc.AUTH_REQUIRED).equals(error.get("code"));
        failure = calls.session().isEmpty() || phase == ProbePhase.ENDED ? failure : null;
        if (call == null || !inHandshake || phase != ProbePhase.OPEN) {
            return;
        }
        boolean greeting = call.method().equals(AcpMethods.INITIALIZE);
        boolean opening = call.method().equals(AcpMethods.SESSION_NEW);
        if (greeting && !error.hasValue()) {
            newSession();
        } else if (opening && !calls.session().isEmpty()) {
            inHandshake = false;
            early.forEach(this::prompt);
            early.clear();
        } else if (greeting || opening) {
            String outcome = error.hasValue() ? " failed" : " gave no sessionId";
            String why = signIn ? SIGN_IN_ADVICE : call.method() + outcome + ", so there is no session.";
            notice(why);
            giveUp(new ProbeFailure(why, signIn));
        }
    }

    private void giveUp(ProbeFailure why) {
        failure = why;
        inHandshake = false;
        early.forEach(prompt -> notice("Not sent: " + prompt));
        early.clear();
    }

    @Override
    public synchronized void oversized(String outline, long bytes) {
        Json top = Json.parseOrAbsent(outline);
        String problem = "larger than the limit of " + (Transport.MAX_FRAME_BYTES >> 20) + " MiB (" + bytes + " bytes)";
        notice("A frame was skipped: it is " + problem + ". Its outline: " + outline);
        if (FrameKind.of(top) == FrameKind.RESPONSE) {
            onResponse(JsonRpc.error(top.get("id"), JsonRpc.INVALID_REQUEST, problem));
        } else if (FrameKind.of(top) == FrameKind.REQUEST && !inRoom) {
            write(JsonRpc.error(top.get("id"), JsonRpc.INVALID_REQUEST, "The request is " + problem));
        }
        publish();
    }

    @Override
    public synchronized void stderr(String line) {
        records.accept(new Traffic(now(), Traffic.Source.STDERR, line, Json.ABSENT));
    }

    @Override
    public synchronized void closed(String reason, @Nullable Integer exitStatus) {
        if (phase == ProbePhase.ENDED) {
            return;
        }
        phase = ProbePhase.ENDED;
        waitingRequests.clear();
        if (!closing) {
            records.accept(detached(now(), reason));
            giveUp(new ProbeFailure(reason, false));
            closing = true;
            Threads.daemon("reins-hang-up", writer::close);
        }
        publish();
    }

    private void notice(String text) {
        Json update = Json.object("sessionUpdate", "notice", "severity", "info", "title", text);
        records.accept(Traffic.event(now(), Json.object("type", "update", "update", update)));
    }

    /** The record of a connection's end. With no reason, the end was asked for. */
    static Traffic detached(Instant time, @Nullable String reason) {
        return Traffic.event(time, Json.object("type", "detached", "failure", reason));
    }

    private Instant now() {
        return setup.clock().instant();
    }

    private void publish() {
        SentRequests.SentRequest oldest = phase == ProbePhase.ENDED ? null : calls.oldest();
        String awaited = oldest == null ? "" : oldest.method();
        Instant since = oldest == null ? begun : oldest.since();
        WaitingRequest front = waitingRequests.front();
        ProbeStatus next = new ProbeStatus(
                phase, calls.agent(), calls.session(), inRoom, awaited, since, front, waitingRequests.size(), failure);
        if (!next.equals(status)) {
            status = next;
            changed.run();
        }
    }
}
