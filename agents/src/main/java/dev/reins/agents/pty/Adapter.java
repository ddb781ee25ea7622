package dev.reins.agents.pty;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.process.Launcher;
import dev.reins.client.process.Threads;
import dev.reins.client.transport.AgentCommand;
import dev.reins.client.transport.Transport;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** An ACP v1 agent in this process, each of whose sessions is one program on a terminal. Resuming starts it afresh. */
public final class Adapter implements Transport.Channel {
    private final String id;
    private final AgentCommand command;
    private final Profile profile;
    private final Wire wire;

    /** A session stays here until its program is gone. The adapter's lock orders its arrival with {@link #close}. */
    private final Map<String, Operator> sessions = new ConcurrentHashMap<>();

    private volatile boolean closed;

    private Adapter(String id, AgentCommand command, Profile profile, Wire wire) {
        this.id = id;
        this.command = command;
        this.profile = profile;
        this.wire = wire;
    }

    /**
     * Connects. No program starts until a session does.
     *
     * @throws AcpException if pty4j or the program is missing
     */
    public static Transport.Channel open(
            String id, AgentCommand command, Profile profile, Transport.Receiver receiver) {
        try {
            Class.forName("com.pty4j.PtyProcessBuilder", false, Adapter.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new AcpException(
                    "The agent " + id
                            + " runs on a terminal, which takes the optional library pty4j. Add the dependency"
                            + " org.jetbrains.pty4j:pty4j:0.13.12, and on the module path also --add-modules pty4j,kotlin.stdlib,org.slf4j.",
                    e);
        }
        Launcher.requireProgram(command.argv(), command.env());
        return new Adapter(id, command, profile, new Wire(receiver));
    }

    @Override
    public void send(String frame) throws IOException {
        if (closed) {
            throw new IOException("The connection is closed");
        }
        Json message;
        try {
            message = Json.parse(frame);
        } catch (IllegalArgumentException e) {
            wire.error(Json.NULL, Wire.NOT_JSON, "The message is not JSON.");
            return;
        }
        String method = message.get("method").string();
        Operator session = sessions.get(message.at("params", "sessionId").string(""));
        if (method == null) {
            wire.responded(message);
        } else if (!message.get("id").isAbsent()) {
            serve(message.get("id"), method, message.get("params"));
        } else if (method.equals(AcpMethods.SESSION_CANCEL) && session != null) {
            session.cancel();
        }
    }

    private void serve(Json request, String method, Json params) {
        String sessionId = params.get("sessionId").string("");
        Operator session = sessions.get(sessionId);
        if (method.equals(AcpMethods.INITIALIZE)) {
            wire.result(request, greeting());
        } else if (method.equals(AcpMethods.SESSION_NEW)) {
            openSession(
                    request,
                    UUID.randomUUID().toString(),
                    false,
                    params.get("cwd").string(""));
        } else if (method.equals(AcpMethods.SESSION_RESUME) && session != null) {
            wire.result(request, Json.object());
        } else if (method.equals(AcpMethods.SESSION_RESUME)) {
            openSession(request, sessionId, true, params.get("cwd").string(""));
        } else if (!method.equals(AcpMethods.SESSION_PROMPT) && !method.equals(AcpMethods.SESSION_CLOSE)) {
            wire.error(request, Wire.UNKNOWN_METHOD, "A program on a terminal has no method " + method + ".");
        } else if (session == null) {
            wire.error(request, Wire.NOT_FOUND, "There is no session " + sessionId + ".");
        } else if (method.equals(AcpMethods.SESSION_PROMPT)) {
            session.prompt(request, params.get("prompt"));
        } else {
            session.close();
            Threads.daemon("reins-pty-close", () -> {
                session.awaitClosed();
                sessions.remove(sessionId);
                wire.result(request, Json.object());
            });
        }
    }

    private Json greeting() {
        return Json.object(
                "protocolVersion", 1,
                "agentInfo", Json.object("name", id, "version", ""),
                "agentCapabilities",
                        Json.object(
                                "sessionCapabilities", Json.object("close", Json.object(), "resume", Json.object())),
                "authMethods", Json.array());
    }

    private void openSession(Json request, String sessionId, boolean resumed, String cwd) {
        if (!new File(cwd).isAbsolute()) {
            wire.error(request, Wire.INVALID_PARAMS, "The session's cwd must be an absolute path.");
            return;
        }
        // The arguments are left out of messages, since they may hold a key.
        String name = new File(command.argv().getFirst()).getName();
        try {
            synchronized (this) {
                if (!closed) {
                    sessions.put(
                            sessionId, new Operator(sessionId, resumed, name, command, profile, Path.of(cwd), wire));
                }
            }
            wire.result(request, resumed ? Json.object() : Json.object("sessionId", sessionId));
        } catch (AcpException e) {
            wire.error(request, Wire.FAILED, String.valueOf(e.getMessage()));
        } catch (RuntimeException | LinkageError e) {
            wire.error(request, Wire.FAILED, "Cannot open a terminal for `" + name + "`: " + e);
        }
    }

    @Override
    public void working() {
        sessions.values().forEach(Operator::working);
    }

    @Override
    public void close() {
        List<Operator> open;
        synchronized (this) {
            closed = true;
            open = List.copyOf(sessions.values());
        }
        open.forEach(Operator::close);
        open.forEach(Operator::awaitClosed);
        wire.close("The agent " + id + " was stopped.");
    }
}
