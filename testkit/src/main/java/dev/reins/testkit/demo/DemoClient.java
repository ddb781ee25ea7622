package dev.reins.testkit.demo;

import dev.reins.client.json.Json;
import dev.reins.testkit.Peer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The client of one connection: its capabilities, and the requests that it has yet to answer. Any thread may use it.
 *
 * <p>The demo makes and saves each update in one form, and {@link #update} puts it into the version spoken, so a session
 * begun on either version replays on the other.
 */
final class DemoClient {
    /** A request to the client, and the whole reply to come. */
    record PendingRequest(Json id, CompletableFuture<Json> reply) {}

    final Peer peer;
    private final Json capabilities;
    private final Map<Json, CompletableFuture<Json>> unanswered = new ConcurrentHashMap<>();
    private final AtomicLong requestIds = new AtomicLong();

    /** Answers {@code initialize}. */
    DemoClient(Peer peer, Json initialize) {
        this.peer = peer;
        Long offered = initialize.at("params", "protocolVersion").integer();
        boolean v2 = offered != null && offered >= 2;
        capabilities = initialize.at("params", v2 ? "capabilities" : "clientCapabilities");
        Json info = Json.object("name", "reins-demo", "title", "Reins demo (no model)", "version", "1");
        Json result = v2 ? Json.parse("""
                        {"protocolVersion": 2, "capabilities": {"session": {
                          "prompt": {"image": {}, "audio": {}, "embeddedContext": {}},
                          "fork": {}, "delete": {}, "additionalDirectories": {}}}}""") : Json.parse("""
                        {"protocolVersion": 1, "agentCapabilities": {"loadSession": true,
                          "promptCapabilities": {"image": true, "audio": true, "embeddedContext": true},
                          "sessionCapabilities": {"list": {}, "resume": {}, "close": {},
                            "fork": {}, "delete": {}, "additionalDirectories": {}}}}""");
        result = result.with(v2 ? "info" : "agentInfo", info).with("authMethods", Json.array());
        peer.answer(initialize, result.with("_meta", Json.object("steering", Json.object("supported", true))));
    }

    boolean isV2() {
        return peer.version() == 2;
    }

    boolean takesForms() {
        return capabilities.at("elicitation", "form").isObject();
    }

    boolean runsTerminals() {
        return capabilities.get("terminal").isTrue();
    }

    boolean takesSubagents() {
        return isV2() || capabilities.get("subagents").isObject();
    }

    boolean takes(DemoOption option) {
        Json booleans = capabilities.at("session", "configOptions", "boolean");
        return isV2() || !option.isBoolean() || booleans.isObject();
    }

    PendingRequest ask(String sessionId, String method, Json params) {
        var request = new PendingRequest(Json.of(requestIds.getAndIncrement()), new CompletableFuture<>());
        unanswered.put(request.id(), request.reply());
        peer.session(sessionId).ask(request.id(), method, params);
        return request;
    }

    void settle(Json reply) {
        CompletableFuture<Json> waiting = unanswered.remove(reply.get("id"));
        if (waiting != null) {
            waiting.complete(reply);
        }
    }

    /** Sends an update in the version spoken, or nothing if the client cannot take it. */
    void update(String sessionId, String kind, Json fields) {
        Peer session = peer.session(sessionId);
        switch (kind) {
            case "user_message", "agent_message", "agent_thought" -> {
                if (isV2()) {
                    session.update(kind, fields);
                } else {
                    List<Json> blocks = fields.get("content").items();
                    blocks.forEach(block -> session.update(kind + "_chunk", fields.with("content", block)));
                }
            }
            case "tool_call", "tool_call_update" -> session.update(isV2() ? "tool_call_update" : kind, tool(fields));
            case "plan" -> {
                if (isV2()) {
                    session.update("plan_update", Json.object("plan", fields.with("type", "items")));
                } else {
                    session.update(kind, fields.with("planId", null));
                }
            }
            case "state_update" -> {
                if (isV2()) {
                    session.update(kind, fields);
                }
            }
            case "subagent_update", "session_message" -> {
                if (takesSubagents()) {
                    session.update(kind, fields);
                }
            }
            default -> session.update(kind, fields);
        }
    }

    private Json tool(Json fields) {
        Json call = fields;
        if (!isV2() && call.get("status").string("").equals("cancelled")) {
            call = call.with("status", "failed");
        }
        if (isV2() && call.get("content").isArray()) {
            List<Json> content = call.get("content").items().stream()
                    .map(item -> item.get("type").string("").equals("diff") ? patch(item) : item)
                    .toList();
            call = call.with("content", content);
        }
        return call;
    }

    /** A v1 diff as v2's, in one hunk that replaces every line. Both texts end with a line break. */
    private static Json patch(Json diff) {
        String path = diff.get("path").string("");
        List<String> before = diff.get("oldText").string("").lines().toList();
        List<String> after = diff.get("newText").string("").lines().toList();
        var text = new StringBuilder("diff --git " + path + " " + path + "\n--- " + path + "\n+++ " + path + "\n");
        text.append("@@ -1," + before.size() + " +1," + after.size() + " @@\n");
        before.forEach(line -> text.append('-').append(line).append('\n'));
        after.forEach(line -> text.append('+').append(line).append('\n'));
        return Json.object("type", "diff")
                .with("changes", Json.array(Json.object("operation", "modify", "path", path, "fileType", "text")))
                .with("patch", Json.object("format", "git_patch", "text", text.toString()));
    }
}
