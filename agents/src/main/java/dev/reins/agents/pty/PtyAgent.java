package dev.reins.agents.pty;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.process.ProcessLauncher;
import dev.reins.client.system.Threads;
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
public final class PtyAgent implements Transport.Channel {
    final AgentCommand command;
    final PtyProfile profile;
    final PtyRpcEndpoint rpc;

    /** What messages call the program. They leave its arguments out, since those may hold a key. */
    final String name;

    private final String id;

    /** A session stays here until its program is gone. The adapter's lock orders its arrival with {@link #close}. */
    private final Map<String, PtySession> sessions = new ConcurrentHashMap<>();

    private volatile boolean closed;

    private PtyAgent(String id, AgentCommand command, PtyProfile profile, PtyRpcEndpoint rpc) {
        this.id = id;
        this.command = command;
        this.profile = profile;
        this.rpc = rpc;
        this.name = new File(command.argv().getFirst()).getName();
    }

    /**
     * Connects. No program starts until a session does.
     *
     * @throws AcpException if pty4j or the program is missing
     */
    public static Transport.Channel open(
            String id, AgentCommand command, PtyProfile profile, Transport.Receiver receiver) {
        try {
            Class.forName("com.pty4j.PtyProcessBuilder", false, PtyAgent.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            String advice = "Add the dependency org.jetbrains.pty4j:pty4j:0.13.12, and on the module path also"
                    + " --add-modules pty4j,kotlin.stdlib,org.slf4j.";
            throw new AcpException(
                    "The agent " + id + " runs on a terminal, which takes the optional library pty4j. " + advice, e);
        }
        ProcessLauncher.requireProgram(command.argv(), command.env());
        return new PtyAgent(id, command, profile, new PtyRpcEndpoint(receiver));
    }

    @Override
    public void send(String frame) throws IOException {
        if (closed) {
            throw new IOException("The connection is closed");
        }
        Json message = Json.parseOrAbsent(frame);
        if (message.isAbsent()) {
            rpc.error(Json.NULL, JsonRpc.PARSE_ERROR, "The message is not JSON.");
            return;
        }
        String method = message.get("method").string();
        PtySession session = sessions.get(message.at("params", "sessionId").string(""));
        if (method == null) {
            rpc.responded(message);
        } else if (!message.get("id").isAbsent()) {
            serve(message.get("id"), method, message.get("params"));
        } else if (method.equals(AcpMethods.SESSION_CANCEL) && session != null) {
            session.cancel();
        }
    }

    private void serve(Json request, String method, Json params) {
        String sessionId = params.get("sessionId").string("");
        String cwd = params.get("cwd").string("");
        PtySession session = sessions.get(sessionId);
        if (method.equals(AcpMethods.INITIALIZE)) {
            rpc.result(request, initializeResult());
        } else if (method.equals(AcpMethods.SESSION_NEW)) {
            openSession(request, UUID.randomUUID().toString(), false, cwd);
        } else if (method.equals(AcpMethods.SESSION_RESUME) && session != null) {
            rpc.result(request, Json.object());
        } else if (method.equals(AcpMethods.SESSION_RESUME)) {
            openSession(request, sessionId, true, cwd);
        } else if (!method.equals(AcpMethods.SESSION_PROMPT) && !method.equals(AcpMethods.SESSION_CLOSE)) {
            rpc.error(request, JsonRpc.METHOD_NOT_FOUND, "A program on a terminal has no method " + method + ".");
        } else if (session == null) {
            rpc.error(request, JsonRpc.RESOURCE_NOT_FOUND, "There is no session " + sessionId + ".");
        } else if (method.equals(AcpMethods.SESSION_PROMPT)) {
            session.prompt(request, params.get("prompt"));
        } else {
            session.close();
            Threads.daemon("reins-pty-close", () -> {
                session.awaitClosed();
                sessions.remove(sessionId);
                rpc.result(request, Json.object());
            });
        }
    }

    private Json initializeResult() {
        Json session = Json.object("close", Json.object(), "resume", Json.object());
        return Json.object("protocolVersion", 1, "agentInfo", Json.object("name", id, "version", ""))
                .with("agentCapabilities", Json.object("sessionCapabilities", session))
                .with("authMethods", Json.array());
    }

    private void openSession(Json request, String sessionId, boolean resumed, String cwd) {
        if (!new File(cwd).isAbsolute()) {
            rpc.error(request, JsonRpc.INVALID_PARAMS, "The session's cwd must be an absolute path.");
            return;
        }
        try {
            synchronized (this) {
                if (!closed) {
                    sessions.put(sessionId, new PtySession(this, sessionId, resumed, Path.of(cwd)));
                }
            }
            rpc.result(request, resumed ? Json.object() : Json.object("sessionId", sessionId));
        } catch (AcpException e) {
            rpc.error(request, JsonRpc.INTERNAL_ERROR, String.valueOf(e.getMessage()));
        } catch (RuntimeException | LinkageError e) {
            rpc.error(request, JsonRpc.INTERNAL_ERROR, "Cannot open a terminal for `" + name + "`: " + e);
        }
    }

    @Override
    public void working() {
        sessions.values().forEach(PtySession::noteActivity);
    }

    @Override
    public void close() {
        List<PtySession> open;
        synchronized (this) {
            closed = true;
            open = List.copyOf(sessions.values());
        }
        open.forEach(PtySession::close);
        open.forEach(PtySession::awaitClosed);
        rpc.close("The agent " + id + " was stopped.");
    }
}
