package dev.reins.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.json.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The agent's end of one connection, as a {@link Script} drives it. Messages are whole JSON-RPC objects; a line from
 * the client that is not JSON arrives as a JSON string.
 *
 * <p>A wait takes the oldest message that fits and keeps the others for later. It throws {@link AssertionError} when the
 * {@linkplain #timeLimit time limit} passes or the connection closes first. A write to a closed connection throws
 * {@link java.io.UncheckedIOException}. Any thread may use a peer, and writes do not interleave.
 */
public final class Peer {

    private final ScriptConnection connection;
    private final @Nullable String boundSession;

    Peer(ScriptConnection connection, @Nullable String boundSession) {
        this.connection = connection;
        this.boundSession = boundSession;
    }

    /** Plays {@link #initialize()}, {@link #newSession()} and {@link #awaitPrompt()}, and returns the prompt request. */
    public Json open() {
        initialize();
        newSession();
        return awaitPrompt();
    }

    /** Awaits {@code initialize}, agrees to the version offered with no optional capability, and returns the request. */
    public Json initialize() {
        return initialize(Json.object());
    }

    /** As {@link #initialize()}, with these top-level fields in the result. A {@code protocolVersion} is then spoken. */
    public Json initialize(Json fields) {
        Json request = expect(AcpMethods.INITIALIZE);
        Json version = merged(request.get("params"), fields).get("protocolVersion");
        Json info = Json.object("name", "reins-scripted", "version", "1");
        Json result = version.equals(Json.of(2))
                ? Json.object("protocolVersion", 2, "info", info, "capabilities", Json.object("session", Json.object()))
                : Json.object("protocolVersion", 1, "agentInfo", info, "agentCapabilities", Json.object());
        answer(request, merged(result, fields));
        return request;
    }

    /** Awaits {@code session/new}, names the session {@code s1}, the next {@code s2}, and returns the request. */
    public Json newSession() {
        return newSession(Json.object());
    }

    /** As {@link #newSession()}, with these top-level fields in the result. */
    public Json newSession(Json fields) {
        Json request = expect(AcpMethods.SESSION_NEW);
        String id = boundSession != null ? boundSession : "s" + connection.sessionIds.incrementAndGet();
        answer(request, merged(Json.object("sessionId", id), fields));
        return request;
    }

    /**
     * Awaits {@code session/prompt}, starts its turn and returns the request. On v2 this echoes the user's message,
     * answers with its id and reports {@code running}. To depart from that, {@link #expect} the request instead.
     */
    public Json awaitPrompt() {
        Json request = expect(AcpMethods.SESSION_PROMPT);
        String id = request.at("params", "sessionId").string("");
        connection.currentSession = id;
        if (version() == 1) {
            connection.conversation(id).prompts.add(request);
        } else {
            Json accepted = Json.object("messageId", connection.nextMessageId());
            session(id).update("user_message", accepted.with("content", request.at("params", "prompt")));
            answer(request, accepted);
            session(id).update("state_update", Json.object("state", "running"));
        }
        return request;
    }

    /** Sends a chunk of the agent's message. On v2, chunks with no other update between them share a message id. */
    public void say(String text) {
        chunk("agent_message_chunk", text);
    }

    /** Sends a chunk of the agent's thought, as {@link #say} does. */
    public void think(String text) {
        chunk("agent_thought_chunk", text);
    }

    private void chunk(String kind, String text) {
        Json fields = Json.object("content", Json.object("type", "text", "text", text));
        if (version() == 2) {
            Json latest = conversation().latest;
            boolean continues = kind.equals(latest.get("sessionUpdate").string());
            fields = fields.with("messageId", continues ? latest.get("messageId") : connection.nextMessageId());
        }
        update(kind, fields);
    }

    /** Sends a {@code session/update} of this kind with these fields, neither of which is checked. */
    public void update(String kind, Json fields) {
        Json update = merged(Json.object("sessionUpdate", kind), fields);
        conversation().latest = update;
        notify(AcpMethods.SESSION_UPDATE, Json.object("sessionId", sessionId(), "update", update));
    }

    /**
     * Asks with {@link #permissionParams} and waits.
     *
     * @return the kind of the option chosen, or {@code cancelled}
     */
    public String requestPermission(Json toolCall, String... optionKinds) {
        Json outcome = result(AcpMethods.REQUEST_PERMISSION, permissionParams(toolCall, optionKinds))
                .get("outcome");
        return outcome.get("optionId").string(outcome.get("outcome").string(""));
    }

    /**
     * The params of a {@code session/request_permission} in the shape of the version spoken.
     *
     * @param toolCall its fields; an id and a title are supplied if missing
     * @param optionKinds one per option, whose id it also is; none means {@code allow_once} and {@code reject_once}
     */
    public Json permissionParams(Json toolCall, String... optionKinds) {
        List<Json> options = new ArrayList<>();
        for (String kind : optionKinds.length == 0 ? List.of("allow_once", "reject_once") : List.of(optionKinds)) {
            String name = kind.replace("allow_", "Allow ").replace("reject_", "Reject ");
            options.add(Json.object("optionId", kind, "name", name, "kind", kind));
        }
        Json call = merged(Json.object("toolCallId", "t1", "title", "Use a tool"), toolCall);
        Json params = Json.object("sessionId", sessionId(), "options", options);
        return version() == 1
                ? params.with("toolCall", call)
                : params.with("title", call.get("title"))
                        .with("subject", Json.object("type", "tool_call", "toolCall", call));
    }

    /** Ends the turn with {@code end_turn}. */
    public void end() {
        end("end_turn");
    }

    /** Ends the turn that {@link #awaitPrompt} started: v1 answers the prompt, v2 reports {@code idle}. */
    public void end(String stopReason) {
        end(stopReason, Json.object());
    }

    /** As {@link #end(String)}, with further fields such as {@code usage}. */
    public void end(String stopReason, Json fields) {
        Json ending = merged(Json.object("stopReason", stopReason), fields);
        if (version() == 1) {
            answer(pendingPrompt(), ending);
        } else {
            update("state_update", ending.with("state", "idle"));
        }
    }

    /** Ends the turn with an error: v1 fails the prompt, v2 stops with {@code error}. The data may be absent. */
    public void endWithError(int code, String message, Json data) {
        if (version() == 1) {
            fail(pendingPrompt(), code, message, data);
        } else {
            end("error", Json.object("error", Json.object("code", code, "message", message, "data", data)));
        }
    }

    private Json pendingPrompt() {
        Json prompt = conversation().prompts.poll();
        if (prompt == null) {
            throw new IllegalStateException("Session " + sessionId() + " has no turn to end; call awaitPrompt first");
        }
        return prompt;
    }

    /** The protocol version spoken, 1 or 2, as the answer to {@code initialize} settled it. */
    public int version() {
        return connection.version;
    }

    /** The session that this peer speaks for: the one last opened or prompted, unless it came from {@link #session}. */
    public String sessionId() {
        return boundSession != null ? boundSession : connection.currentSession;
    }

    /** The working directory with which the client opened this peer's session; empty if it did not. */
    public String cwd() {
        return conversation().cwd;
    }

    /** A peer on the same connection that speaks for one session and does not {@link #expect} another's messages. */
    public Peer session(String sessionId) {
        return new Peer(connection, sessionId);
    }

    /** Awaits the client's next message of any sort. */
    public Json next() {
        return take("any message", message -> true);
    }

    /** Awaits a request or notification with this method. */
    public Json expect(String method) {
        return take(boundSession == null ? method : method + " for session " + boundSession, message -> {
            String named = message.at("params", "sessionId").string();
            return method.equals(message.get("method").string())
                    && (boundSession == null || named == null || named.equals(boundSession));
        });
    }

    /** Answers a request with a result. */
    public void answer(Json request, Json result) {
        connection.note(request, result);
        send(Json.object("id", request.get("id"), "result", result));
    }

    /** Answers a request with an error. */
    public void fail(Json request, int code, String message) {
        fail(request, code, message, Json.ABSENT);
    }

    /** Answers a request with an error that carries data. */
    public void fail(Json request, int code, String message, Json data) {
        send(Json.object(
                "id", request.get("id"), "error", Json.object("code", code, "message", message, "data", data)));
    }

    /** Sends a notification with exactly these params. */
    public void notify(String method, Json params) {
        send(Json.object("method", method, "params", params));
    }

    /** Sends a request and returns its id. Params that name no {@code sessionId} or {@code requestId} get the former. */
    public Json ask(String method, Json params) {
        return ask(connection.requestIds.incrementAndGet(), method, params);
    }

    /** As {@link #ask(String, Json)}, with any id that {@link Json#of} takes. */
    public Json ask(Object id, String method, Json params) {
        boolean scoped = !params.isObject() || params.get("requestId").hasValue();
        Json full = scoped ? params : merged(Json.object("sessionId", sessionId()), params);
        send(Json.object("id", id, "method", method, "params", full));
        return Json.of(id);
    }

    /** Awaits the reply whose id has exactly this type and spelling, and returns all of it. */
    public Json replyTo(Object id) {
        Json wanted = Json.of(id);
        return take(
                "the reply to request " + wanted,
                message -> message.get("method").isAbsent() && message.get("id").equals(wanted));
    }

    /** Asks and waits. Returns the whole reply, with its {@code result} or its {@code error}. */
    public Json call(String method, Json params) {
        return replyTo(ask(method, params));
    }

    /** Asks, waits and returns the {@code result}. An error from the client throws {@link AssertionError}. */
    public Json result(String method, Json params) {
        Json reply = call(method, params);
        if (reply.get("result").isAbsent()) {
            throw new AssertionError("The client answered " + method + " with " + reply);
        }
        return reply.get("result");
    }

    /** Hands each message to the handler, on this thread and with no time limit, until the client closes its side. */
    public void untilClosed(Consumer<Json> handler) {
        for (Json message = connection.inbox.takeAny(); message != null; message = connection.inbox.takeAny()) {
            handler.accept(message);
        }
    }

    /** Refuses requests with -32601 until the client closes its side. A script may write its last words afterwards. */
    public void linger() {
        untilClosed(message -> {
            if (message.get("method").hasValue() && !message.get("id").isAbsent()) {
                fail(message, JsonRpc.METHOD_NOT_FOUND, "Method not found");
            }
        });
    }

    /** Every message that has come from the client so far, awaited or not, in order. */
    public List<Json> received() {
        return connection.inbox.received();
    }

    /** Sets how long each later wait on this connection may take. It starts at 10 seconds. */
    public void timeLimit(Duration limit) {
        connection.timeLimit = limit;
    }

    /** Sends these fields as one line, with {@code "jsonrpc":"2.0"} unless they say otherwise. */
    public void send(Json fields) {
        write(merged(Json.object("jsonrpc", "2.0"), fields) + "\n");
    }

    /** Writes text as UTF-8, adding no line ending. */
    public void write(String text) {
        write(text.getBytes(UTF_8));
    }

    /** Writes exactly these bytes. In process, no read by the client spans two writes. */
    public void write(byte[] bytes) {
        connection.write(bytes);
    }

    /** Cuts all later output on this connection into writes of at most this many bytes. */
    public void trickle(int bytesPerWrite) {
        if (bytesPerWrite < 1) {
            throw new IllegalArgumentException("A write needs at least one byte, not " + bytesPerWrite);
        }
        connection.bytesPerWrite = bytesPerWrite;
    }

    /** Writes a line to the agent's stderr. */
    public void stderr(String line) {
        connection.log.accept(line);
    }

    /** Stops reading for good, so that the client's writes block once the pipe is full. */
    public void stopReading() {
        connection.inbox.stopReading();
    }

    /** Closes both streams, as a crash does. What was written before still arrives. */
    public void hangUp() {
        connection.close();
    }

    private Json take(String what, Predicate<Json> wanted) {
        return connection.inbox.take(what, wanted, connection.timeLimit);
    }

    private ScriptConnection.ScriptSession conversation() {
        return connection.conversation(sessionId());
    }

    private static Json merged(Json base, Json overrides) {
        Json merged = base;
        for (var field : overrides.fields().entrySet()) {
            merged = merged.with(field.getKey(), field.getValue());
        }
        return merged;
    }
}
