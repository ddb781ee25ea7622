package dev.reins.testkit.demo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.conventions.RpcException;
import dev.reins.client.json.Json;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Plants a fault by rewriting the lines between a client and the demo agent, which itself stays correct. The agent's reading
 * thread calls {@link #inbound}, and whichever of its threads is writing calls {@link #outbound}.
 */
final class FaultInjector {
    private static final Set<String> OPTIONAL_METHODS =
            Set.of(AcpMethods.SESSION_LIST, AcpMethods.SESSION_CLOSE, AcpMethods.SESSION_DELETE);

    private final Fault fault;
    private final Map<Json, Json> requests = new ConcurrentHashMap<>();
    private volatile boolean v2;
    private Json firstSession = Json.ABSENT;

    FaultInjector(Fault fault) {
        this.fault = fault;
    }

    /** The client's lines as the agent is to read them. */
    InputStream tamper(InputStream in) {
        BufferedReader lines = new BufferedReader(new InputStreamReader(in, UTF_8));
        return new InputStream() {
            private ByteArrayInputStream line = new ByteArrayInputStream(new byte[0]);

            @Override
            public int read() throws IOException {
                return fill() ? line.read() : -1;
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                return fill() ? line.read(bytes, offset, length) : -1;
            }

            private boolean fill() throws IOException {
                for (String next; line.available() == 0 && (next = lines.readLine()) != null; ) {
                    line = new ByteArrayInputStream(inbound(next).getBytes(UTF_8));
                }
                return line.available() > 0;
            }

            @Override
            public void close() throws IOException {
                in.close();
            }
        };
    }

    /** Takes the agent's lines, and writes what the client is to read. */
    OutputStream tamper(OutputStream out) {
        return new OutputStream() {
            private final ByteArrayOutputStream line = new ByteArrayOutputStream();

            @Override
            public void write(int next) throws IOException {
                if (next != '\n') {
                    line.write(next);
                    return;
                }
                Json message = Json.parse(line.toString(UTF_8));
                line.reset();
                if (fault == Fault.HANGS_UP && kindOf(message).equals("agent_message_chunk")) {
                    out.close();
                }
                StringBuilder frames = new StringBuilder();
                for (Json frame : outbound(fault == Fault.NO_JSONRPC ? message.with("jsonrpc", null) : message)) {
                    frames.append(frame.string(frame.toString())).append('\n');
                }
                // In one write, so that a planted frame arrives with the one beside it.
                String text = frames.toString();
                boolean garbled = fault == Fault.BAD_UTF8 && text.contains("\"reins-demo\"");
                out.write(
                        garbled ? text.replace("reins-demo", "reins-démo").getBytes(ISO_8859_1) : text.getBytes(UTF_8));
                out.flush();
            }

            @Override
            public void close() throws IOException {
                out.close();
            }
        };
    }

    private String inbound(String line) {
        Json message = Json.parseOrAbsent(line);
        if (message.isAbsent()) {
            return line + "\n";
        }
        String method = message.get("method").string("");
        Json params = message.get("params");
        boolean request = !message.get("id").isAbsent();
        if (request && !method.isEmpty()) {
            requests.put(message.get("id"), message);
        }
        Stream<Json> types = params.get("prompt").items().stream().map(block -> block.get("type"));
        boolean links = types.anyMatch(Json.of("resource_link")::equals);
        boolean replays = method.equals(AcpMethods.SESSION_LOAD)
                || params.get("replayFrom").hasValue();
        Json changed = switch (fault) {
            case IGNORES_CANCEL -> method.equals(AcpMethods.SESSION_CANCEL) ? Json.ABSENT : message;
            case ANSWERS_NOTIFICATION -> !request && method.startsWith("_") ? message.with("id", "unasked") : message;
            case REFUSES_LINKS -> links ? message.with("params", params.with("prompt", null)) : message;
            case FALSE_CAPABILITIES ->
                OPTIONAL_METHODS.contains(method) ? message.with("method", method + "d") : message;
            case UNFILTERED_LIST ->
                method.equals(AcpMethods.SESSION_LIST) ? message.with("params", Json.object()) : message;
            case NO_REPLAY -> replays ? reopening(message, AcpMethods.SESSION_RESUME, Json.ABSENT) : message;
            case REPLAY_ON_RESUME ->
                method.equals(AcpMethods.SESSION_RESUME)
                        ? reopening(message, v2 ? method : AcpMethods.SESSION_LOAD, Json.object("type", "start"))
                        : message;
            case KEEPS_DELETED ->
                method.equals(AcpMethods.SESSION_DELETE) ? message.with("method", AcpMethods.SESSION_CLOSE) : message;
            default -> message;
        };
        return changed.isAbsent() ? "" : changed + "\n";
    }

    /** A string stands for a raw line. */
    private List<Json> outbound(Json message) {
        Json answered = message.get("method").isAbsent() ? requests.remove(message.get("id")) : null;
        Json request = Objects.requireNonNullElse(answered, Json.ABSENT);
        String answers =
                message.get("result").isAbsent() ? "" : request.get("method").string("");
        Json update = message.at("params", "update");
        if (answers.equals(AcpMethods.INITIALIZE)) {
            v2 = Json.of(2).equals(message.at("result", "protocolVersion"));
        }
        if (v2 ? update.get("stopReason").hasValue() : answers.equals(AcpMethods.SESSION_PROMPT)) {
            return ending(message, (v2 ? message : request).at("params", "sessionId"));
        } else if (!answers.isEmpty()) {
            return result(message, answers, request.get("params"));
        }
        boolean unknown = Json.of(JsonRpc.METHOD_NOT_FOUND).equals(message.at("error", "code"));
        String kind = kindOf(message);
        return switch (fault) {
            case IGNORES_UNKNOWN_METHOD -> unknown ? List.of() : List.of(message);
            case ACCEPTS_UNKNOWN_METHOD ->
                List.of(unknown ? message.with("error", null).with("result", Json.object()) : message);
            case MALFORMED_UPDATE -> {
                Json bare = update.with("content", update.at("content", "text"));
                yield List.of(kind.endsWith("_chunk") ? withUpdate(message, bare) : message);
            }
            case NO_USER_MESSAGE -> v2 && kind.startsWith("user_message") ? List.of() : List.of(message);
            case NO_RUNNING_STATE -> "running".equals(update.get("state").string()) ? List.of() : List.of(message);
            default -> List.of(message);
        };
    }

    private List<Json> result(Json message, String method, Json params) {
        Json result = message.get("result");
        boolean handshake = method.equals(AcpMethods.INITIALIZE);
        boolean opens = method.equals(AcpMethods.SESSION_NEW);
        if (opens && firstSession.isAbsent()) {
            firstSession = result.get("sessionId");
        }
        Json changed = switch (fault) {
            case ECHOES_VERSION -> handshake ? result.with("protocolVersion", params.get("protocolVersion")) : result;
            case NO_INFO -> result.with("info", null).with("agentInfo", null);
            case MALFORMED_RESULT -> opens ? result.with("configOptions", Json.object()) : result;
            case SAME_SESSION_ID -> opens ? result.with("sessionId", firstSession) : result;
            case PARTIAL_OPTIONS -> {
                List<Json> options = new ArrayList<>(result.get("configOptions").items());
                options.removeIf(option -> !option.get(v2 ? "configId" : "id").equals(params.get("configId")));
                yield method.equals(AcpMethods.SET_CONFIG_OPTION) ? result.with("configOptions", options) : result;
            }
            default -> result;
        };
        Json reply = message.with("result", changed);
        return switch (fault) {
            case NOISE -> handshake ? List.of(Json.of("Starting the demo agent"), reply) : List.of(reply);
            case DOUBLE_REPLY -> opens ? List.of(reply, reply) : List.of(reply);
            default -> List.of(reply);
        };
    }

    /** The frame that ends a turn: the prompt's reply in v1, and the idle update in v2. */
    private List<Json> ending(Json message, Json sessionId) {
        Json end = v2 ? message.at("params", "update") : message.get("result");
        UnaryOperator<Json> ending = other -> v2 ? withUpdate(message, other) : message.with("result", other);
        boolean cancelled = "cancelled".equals(end.get("stopReason").string());
        Json error = RpcException.internal("The request was aborted").json();
        Json chunk = Json.object(
                "sessionUpdate", "agent_message_chunk", "messageId", "late", "content", DemoTurn.text("P.S."));
        return switch (fault) {
            case ENDLESS_TURN -> List.of();
            case NO_STOP_REASON -> List.of(ending.apply(end.with("stopReason", null)));
            case CANCEL_AS_END_TURN -> List.of(cancelled ? ending.apply(end.with("stopReason", "end_turn")) : message);
            case CANCEL_AS_ERROR -> {
                Json failed = v2
                        ? ending.apply(end.with("stopReason", "error").with("error", error))
                        : message.with("result", null).with("error", error);
                yield List.of(cancelled ? failed : message);
            }
            case LATE_CONTENT -> List.of(message, update(sessionId, chunk));
            case STRAY_UPDATE -> List.of(update(Json.of("nobody"), chunk), message);
            case BARE_EXTENSION -> List.of(call("demo/progress", Json.object()), message);
            case UNOFFERED_CALL -> {
                Json file = Json.object("sessionId", sessionId, "path", "/demo/absent.txt");
                yield List.of(call(AcpMethods.READ_TEXT_FILE, file).with("id", "unoffered"), message);
            }
            case RELATIVE_PATH -> {
                String kind = v2 ? "tool_call_update" : "tool_call";
                Json tool = Json.object("sessionUpdate", kind, "toolCallId", "relative", "title", "Read a note")
                        .with("status", "completed")
                        .with("locations", List.of(Json.object("path", "note.txt")));
                yield List.of(update(sessionId, tool), message);
            }
            default -> List.of(message);
        };
    }

    private static String kindOf(Json message) {
        return message.at("params", "update", "sessionUpdate").string("");
    }

    private static Json withUpdate(Json message, Json update) {
        return message.with("params", message.get("params").with("update", update));
    }

    private static Json update(Json sessionId, Json update) {
        return call(AcpMethods.SESSION_UPDATE, Json.object("sessionId", sessionId, "update", update));
    }

    private static Json call(String method, Json params) {
        return JsonRpc.notification(method, params);
    }

    private static Json reopening(Json request, String method, Json replayFrom) {
        Json params = request.get("params").with("replayFrom", replayFrom);
        return request.with("method", method).with("params", params);
    }
}
