package dev.reins.diagnostics.probe;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.FrameKind;
import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.client.transport.Transport;
import dev.reins.diagnostics.frames.Heard;
import dev.reins.diagnostics.probe.Status.Phase;
import dev.reins.store.input.UsageException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One connection of a {@link Probe}. Its lock puts the records of both directions in one order, and the status is read without
 * it.
 */
final class Exchange implements Transport.Receiver {
    private static final int SIGN_IN_NEEDED = -32000;
    private static final Set<String> SESSIONLESS = Set.of(AcpMethods.SESSION_NEW, AcpMethods.SESSION_LIST);

    private final Probe.Setup setup;
    private final Consumer<Traffic> records;
    private final Runnable changed;
    private final Link link;
    private final Calls calls = new Calls();
    private final Desk desk = new Desk(this::notice);
    private final List<String> early = new ArrayList<>();
    private final Instant begun;
    private Phase phase = Phase.CONNECTING;
    private boolean shakingHands;
    private boolean inRoom;
    private boolean closing;
    private Status.@Nullable Failure failure;
    private volatile Status status;

    Exchange(Probe.Setup setup, boolean shakeHands, Consumer<Traffic> records, Runnable changed) {
        this.setup = setup;
        this.records = records;
        this.changed = changed;
        this.shakingHands = shakeHands;
        this.inRoom = setup.inRoom();
        this.begun = setup.clock().instant();
        this.status = new Status(phase, "", "", inRoom, "", begun, null, 0, null);
        this.link = new Link(setup.transport(), this, this::opened);
    }

    void start() {
        link.start();
    }

    Status status() {
        return status;
    }

    void close() {
        synchronized (this) {
            closing = true;
        }
        link.close();
    }

    private synchronized void opened() {
        if (phase == Phase.CONNECTING && !closing) {
            phase = Phase.OPEN;
            if (shakingHands) {
                request(AcpMethods.INITIALIZE, Messages.initialize(setup.protocol(), setup.version()));
            }
            publish();
        }
    }

    synchronized void prompt(String text) {
        if (shakingHands) {
            early.add(text);
        } else {
            requireSession();
            call(
                    AcpMethods.SESSION_PROMPT,
                    Json.object("prompt", Json.array(Json.object("type", "text", "text", text))),
                    true);
        }
    }

    synchronized void call(String method, Json params, boolean request) {
        boolean named = method.matches("_?session/.*")
                && !SESSIONLESS.contains(method)
                && !calls.session().isEmpty()
                && params.isObject()
                && params.get("sessionId").isAbsent();
        Json whole = named ? params.with("sessionId", calls.session()) : params;
        send(Messages.call(request ? calls.nextId() : Json.ABSENT, method, whole)
                .toString());
    }

    synchronized void cancel() {
        requireSession();
        call(AcpMethods.SESSION_CANCEL, Json.object(), false);
        desk.all().stream()
                .filter(Waiting::isPermission)
                .forEach(request -> answer(request, Messages.refusal(request)));
    }

    synchronized void answer(Waiting request, Json response) {
        if (desk.has(request)) {
            send(response.toString());
        }
    }

    synchronized void send(String line) {
        requireOpen();
        write(line);
        publish();
    }

    private void requireOpen() {
        if (phase != Phase.OPEN) {
            throw new UsageException(
                    phase == Phase.ENDED ? "The connection has ended. /restart makes another." : "Not connected yet.");
        }
    }

    private void requireSession() {
        requireOpen();
        if (calls.session().isEmpty()) {
            throw new UsageException("There is no session. /new opens one.");
        }
    }

    synchronized void newSession() {
        requireOpen();
        request(AcpMethods.SESSION_NEW, Json.object("cwd", setup.cwd(), "mcpServers", Json.array()));
        publish();
    }

    private void request(String method, Json params) {
        write(Messages.call(calls.nextId(), method, params));
    }

    private void write(Json frame) {
        write(frame.toString());
    }

    private void write(String text) {
        if (closing) {
            return;
        }
        for (Traffic traffic : Heard.fromClient(now(), text)) {
            records.accept(traffic);
            switch (FrameKind.of(traffic.json())) {
                case REQUEST -> calls.sent(traffic.json(), traffic.time());
                case RESPONSE -> desk.answered(traffic.json(), inRoom);
                case NOTIFICATION, NOISE -> {}
            }
        }
        if (!link.send(text)) {
            closed("The agent stopped reading its input.", null);
        }
    }

    @Override
    public void frame(String line) {
        List<Traffic> heard = Heard.fromAgent(now(), line);
        synchronized (this) {
            for (Traffic traffic : heard) {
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
            case REQUEST -> asked(method, message);
            case NOTIFICATION -> told(method, message.get("params"));
            case RESPONSE -> answered(message);
            case NOISE -> {}
        }
    }

    /** In a room the first answer wins, so a refusal would take the request from a peer that could serve it. */
    private void asked(String method, Json request) {
        if (method.equals(AcpMethods.REQUEST_PERMISSION)
                || (!inRoom && method.matches("(fs|terminal|elicitation)/.*"))) {
            desk.add(request);
        } else if (!inRoom) {
            write(Messages.error(request.get("id"), Messages.METHOD_NOT_FOUND, "Method not found"));
        }
    }

    private void told(String method, Json params) {
        if (method.equals(AcpMethods.SESSION_UPDATE)) {
            calls.updated(params);
        } else if (RoomMethods.isOfRoom(method)) {
            desk.heardFromRoom(method, params);
        } else if (method.equals(AcpMethods.CANCEL_REQUEST) && desk.withdraw(params.get("requestId")) && !inRoom) {
            write(Messages.error(params.get("requestId"), Messages.CANCELLED, "Request cancelled"));
        }
    }

    private void answered(Json response) {
        Calls.Call call = calls.answered(response);
        Json error = response.get("error");
        boolean signIn = Json.of(SIGN_IN_NEEDED).equals(error.get("code"));
        failure = calls.session().isEmpty() || phase == Phase.ENDED ? failure : null;
        if (call == null || !shakingHands || phase != Phase.OPEN) {
            return;
        }
        if (call.method().equals(AcpMethods.INITIALIZE) && !error.hasValue()) {
            newSession();
        } else if (call.method().equals(AcpMethods.SESSION_NEW)
                && !calls.session().isEmpty()) {
            shakingHands = false;
            early.forEach(this::prompt);
            early.clear();
        } else if (call.method().equals(AcpMethods.INITIALIZE) || call.method().equals(AcpMethods.SESSION_NEW)) {
            String why = signIn
                    ? "The agent wants a sign-in. Use `reins login`, or /call authenticate {\"methodId\":…} and /new."
                    : call.method() + (error.hasValue() ? " failed" : " gave no sessionId")
                            + ", so there is no session.";
            notice(why);
            giveUp(new Status.Failure(why, signIn));
        }
    }

    private void giveUp(Status.Failure why) {
        failure = why;
        shakingHands = false;
        early.forEach(prompt -> notice("Not sent: " + prompt));
        early.clear();
    }

    @Override
    public synchronized void oversized(String outline, long bytes) {
        Json top = Heard.parse(outline);
        String problem = "larger than the limit of " + (Transport.MAX_FRAME_BYTES >> 20) + " MiB (" + bytes + " bytes)";
        notice("A frame was skipped: it is " + problem + ". Its outline: " + outline);
        if (FrameKind.of(top) == FrameKind.RESPONSE) {
            answered(Messages.error(top.get("id"), Messages.INVALID_REQUEST, problem));
        } else if (FrameKind.of(top) == FrameKind.REQUEST && !inRoom) {
            write(Messages.error(top.get("id"), Messages.INVALID_REQUEST, "The request is " + problem));
        }
        publish();
    }

    @Override
    public synchronized void stderr(String line) {
        records.accept(new Traffic(now(), Traffic.Source.STDERR, line, Json.ABSENT));
    }

    @Override
    public synchronized void closed(String reason, @Nullable Integer exitStatus) {
        if (phase == Phase.ENDED) {
            return;
        }
        phase = Phase.ENDED;
        desk.clear();
        if (!closing) {
            records.accept(Messages.detached(now(), reason));
            giveUp(new Status.Failure(reason, false));
            closing = true;
            Thread.ofPlatform().name("reins-hang-up").daemon().start(link::close);
        }
        publish();
    }

    private void notice(String text) {
        records.accept(Messages.notice(now(), text));
    }

    private Instant now() {
        return setup.clock().instant();
    }

    private void publish() {
        Calls.Call oldest = phase == Phase.ENDED ? null : calls.oldest();
        Status next = new Status(
                phase,
                calls.agent(),
                calls.session(),
                inRoom,
                oldest == null ? "" : oldest.method(),
                oldest == null ? begun : oldest.since(),
                desk.front(),
                desk.size(),
                failure);
        if (!next.equals(status)) {
            status = next;
            changed.run();
        }
    }
}
