package dev.reins.agents.pty;

import dev.reins.agents.pty.PtyProfile.MatchedQuestion;
import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.json.Json;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Tells the client, in ACP v1, what happens in one session. The session's thread uses it. */
final class PtySessionUpdates {
    private static final int MAX_BANNER_CHARS = 64 << 10;
    private static final Json OPTIONS = Json.array(
            Json.object("optionId", "yes", "name", "Yes", "kind", "allow_once"),
            Json.object("optionId", "no", "name", "No", "kind", "reject_once"));

    private final PtyRpcEndpoint rpc;
    private final String sessionId;
    private final Path cwd;
    private final Runnable onAnswer;
    private Json start = Json.ABSENT;
    private String banner = "";
    private boolean restarted;

    PtySessionUpdates(PtyRpcEndpoint rpc, String sessionId, Path cwd, Runnable onAnswer) {
        this.rpc = rpc;
        this.sessionId = sessionId;
        this.cwd = cwd;
        this.onAnswer = onAnswer;
    }

    /** Whether the tool call of a {@link #question} is granted. Any other reply, or an error, is a no. */
    CompletableFuture<Boolean> ask(Json call) {
        Json params = Json.object("sessionId", sessionId, "toolCall", call, "options", OPTIONS);
        return rpc.request(AcpMethods.REQUEST_PERMISSION, params)
                .thenApply(result -> result.get("outcome"))
                .thenApply(chosen -> chosen.get("outcome").equals(Json.of("selected"))
                        && chosen.get("optionId").equals(Json.of("yes")))
                .whenComplete((granted, failure) -> onAnswer.run());
    }

    void end(Json call, boolean granted) {
        String status = granted ? "completed" : "failed";
        update("tool_call_update", Json.object("toolCallId", call.get("toolCallId"), "status", status));
    }

    /** Asks for a line to type, in a form. The reply is for {@link #typed}, and cancelling it withdraws the form. */
    CompletableFuture<Json> form(String question) {
        Json answer = Json.object("type", "string", "title", "Answer");
        Json schema = Json.object("type", "object", "properties", Json.object("answer", answer));
        Json params =
                Json.object("sessionId", sessionId, "mode", "form", "message", question, "requestedSchema", schema);
        CompletableFuture<Json> reply = rpc.request(AcpMethods.ELICITATION_CREATE, params);
        var unused = reply.thenRun(onAnswer);
        return reply;
    }

    /** Null unless the form was accepted. */
    static @Nullable String typed(Json reply) {
        boolean accepted = reply.get("action").string("").equals("accept");
        return accepted ? reply.at("content", "answer").string("") : null;
    }

    void text(String text) {
        if (!text.isEmpty()) {
            update("agent_message_chunk", Json.object("content", block(text)));
        }
    }

    /** Shows what a program prints as it starts, apart from the answer, in one tool call however many questions part it. */
    void banner(String command, String text) {
        if (text.isBlank() && !restarted) {
            return;
        }
        banner = banner.length() < MAX_BANNER_CHARS ? banner + text : text;
        Json shown = Json.object("type", "content", "content", block(banner.stripTrailing()));
        Json content = banner.isBlank() ? Json.array() : Json.array(shown);
        if (start.isAbsent()) {
            String title = "Start " + command + (restarted ? " afresh, without the earlier turns" : "");
            start = call(title, "other", "completed");
            update("tool_call", start.with("content", content));
        } else {
            update("tool_call_update", Json.object("toolCallId", start.get("toolCallId"), "content", content));
        }
        restarted = false;
    }

    /** Has the next banner say that the program's state is lost, even if it prints nothing. */
    void restarted() {
        restarted = true;
        start = Json.ABSENT;
        banner = "";
    }

    /** Shows a question as a tool call, and gives that. */
    Json question(MatchedQuestion asked) {
        Json call = call(asked.title(), asked.question().kind(), "pending");
        if (asked.command() != null) {
            call = call.with("rawInput", Json.object("command", asked.command()));
        }
        String path = absolute(asked.path());
        if (path != null) {
            call = call.with("locations", Json.array(Json.object("path", path)));
        }
        update("tool_call", call);
        return call;
    }

    private @Nullable String absolute(@Nullable String path) {
        try {
            return path == null ? null : cwd.resolve(path).toString();
        } catch (InvalidPathException e) {
            return null;
        }
    }

    private Json call(String title, String kind, String status) {
        return Json.object("toolCallId", UUID.randomUUID().toString(), "title", title, "kind", kind, "status", status);
    }

    private static Json block(String text) {
        return Json.object("type", "text", "text", text);
    }

    private void update(String kind, Json fields) {
        Json update = fields.with("sessionUpdate", kind);
        rpc.notify(AcpMethods.SESSION_UPDATE, Json.object("sessionId", sessionId, "update", update));
    }
}
