package dev.reins.diagnostics.check;

import static dev.reins.diagnostics.check.CheckFindings.quote;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.json.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Checks every frame against the requirements that apply at all times. Its connection's lock guards it. */
final class FrameValidator {
    private static final int MAX_SESSIONS = 1024;
    private static final String NOT_UTF8 = "a line has bytes that are not UTF-8, or the character U+FFFD: ";

    private final CheckFindings findings;
    private final Set<String> known = new HashSet<>();
    private final Set<String> updated = new LinkedHashSet<>();
    private final int offered;
    private int version;
    private SchemaValidator shapes;

    FrameValidator(CheckFindings findings, int offered) {
        this.findings = findings;
        this.offered = offered;
        this.version = Math.min(offered, 2);
        this.shapes = new SchemaValidator(version);
    }

    /** The messages on a line; none if it is noise. */
    List<Json> line(String text) {
        // The transport has decoded the line, and this mark is all that is left of a bad byte.
        findings.judge(Requirement.WIRE_UTF8, text.indexOf('\uFFFD') < 0 ? null : NOT_UTF8 + quote(text));
        Json json = JsonRpc.parse(text);
        List<Json> items = json.isArray() ? json.items() : List.of(json);
        List<Json> messages = items.stream().filter(FrameValidator::isMessage).toList();
        boolean clean = !items.isEmpty() && messages.size() == items.size() && (version == 2 || !json.isArray());
        findings.judge(Requirement.WIRE_MESSAGES, clean ? null : "it wrote " + quote(text));
        messages.forEach(this::form);
        return messages;
    }

    private static boolean isMessage(Json json) {
        return Stream.of("jsonrpc", "method", "result", "error").anyMatch(json.fields()::containsKey);
    }

    private void form(Json message) {
        Json id = message.get("id");
        Json params = message.get("params");
        List<String> faults = new ArrayList<>();
        if (!"2.0".equals(message.get("jsonrpc").string())) {
            faults.add("jsonrpc is not \"2.0\"");
        }
        Stream<String> parts = Stream.of("method", "result", "error").filter(message.fields()::containsKey);
        if (parts.count() != 1) {
            faults.add("it needs exactly one of method, result and error");
        } else if (!message.get("error").isAbsent()) {
            shapes.judge("Error", message.get("error"), "error", faults::add);
        } else if (!message.get("method").isAbsent() && !message.get("method").isString()) {
            faults.add("the method is no string");
        }
        if (id.hasValue() && !id.isString() && id.integer() == null) {
            faults.add("the id is neither a string nor a whole number");
        } else if (params.hasValue() && !params.isObject() && !params.isArray()) {
            faults.add("params is neither an object nor an array");
        }
        findings.judge(Requirement.RPC_FORM, faults.isEmpty() ? null : faults.getFirst() + ", in " + quote(message));
    }

    /** A request or a notification from the agent. */
    void call(String method, Json message) {
        Json params = message.get("params");
        Json update = params.get("update");
        boolean standard = shapes.has("call " + method);
        findings.judge(
                Requirement.EXTENSION_NAMES, standard || method.startsWith("_") ? null : "it sent " + quote(method));
        boolean unoffered = Stream.of("fs/", "terminal/", "elicitation/").anyMatch(method::startsWith);
        findings.judge(Requirement.CLIENT_CAPABILITIES, unoffered ? "it called " + quote(method) : null);
        if (standard) {
            shape(Requirement.SCHEMA_CALLS, "call " + method, params, method + ": params");
            boolean request = !message.get("id").isAbsent();
            if (request ? method.equals(AcpMethods.SESSION_UPDATE) : method.equals(AcpMethods.REQUEST_PERMISSION)) {
                findings.judge(
                        Requirement.SCHEMA_CALLS, method + " came as a " + (request ? "request" : "notification"));
            }
        }
        if (method.equals(AcpMethods.SESSION_UPDATE) && updated.size() < MAX_SESSIONS) {
            updated.add(params.get("sessionId").string(""));
        }
        options(update);
        know(update.get("sessionId"));
    }

    void result(String method, Json result) {
        if (method.equals(AcpMethods.INITIALIZE)) {
            Long answered = result.get("protocolVersion").integer();
            if (offered > 2 || answered == null || answered < 1 || answered > 2) {
                return;
            }
            version = answered.intValue();
            shapes = new SchemaValidator(version);
        }
        // The documentation shows null as this result, where the schema has an object.
        boolean excused = method.equals(AcpMethods.SESSION_LOAD) && result.isNull();
        if (shapes.has("result " + method) && !excused) {
            shape(Requirement.SCHEMA_RESULTS, "result " + method, result, method + ": result");
        }
        options(result);
        know(result.get("sessionId"));
    }

    void know(Json sessionId) {
        if (sessionId.isString() && known.size() < MAX_SESSIONS) {
            known.add(sessionId.string(""));
        }
    }

    /** Updates may come before the reply that names their session, so this waits for the connection's end. */
    void end() {
        for (String id : updated) {
            String complaint = known.contains(id) ? null : "an update named the session " + quote(Json.of(id));
            findings.judge(Requirement.UPDATES_SESSION, complaint);
        }
    }

    private void options(Json holder) {
        for (Json option : holder.get("configOptions").items()) {
            if (version == 1 && "boolean".equals(option.get("type").string())) {
                findings.judge(
                        Requirement.CLIENT_CAPABILITIES, "it sent the boolean option " + quote(option.get("id")));
            }
        }
    }

    private void shape(Requirement requirement, String name, Json value, String place) {
        findings.judge(requirement, null);
        shapes.judge(name, value, place, new SchemaValidator.MismatchListener() {
            @Override
            public void mismatch(String complaint) {
                findings.judge(requirement, complaint);
            }

            @Override
            public void path(String at, String path, boolean absolute) {
                findings.judge(Requirement.PATHS_ABSOLUTE, absolute ? null : at + " is " + quote(Json.of(path)));
            }
        });
    }
}
