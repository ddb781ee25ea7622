package dev.reins.client.timeline;

import dev.reins.client.conventions.Words;
import dev.reins.client.dialect.FieldReader;
import dev.reins.client.dialect.QuestionCodec;
import dev.reins.client.json.Json;
import dev.reins.client.model.Decision;
import dev.reins.client.model.Decision.Decider;
import dev.reins.client.model.Question;
import dev.reins.client.model.ToolKind;
import org.jspecify.annotations.Nullable;

/** The records of what happened in Reins and not on the wire. They are part of the journal's format. */
public final class LocalEvents {
    static final String UPDATE = "update";
    static final String ASKED = "asked";
    static final String DECISION = "decision";
    static final String FAILED = "failed";
    static final String REPLAYED = "replay";
    static final String DETACHED = "detached";
    static final String LAST_TURN = "last_turn";

    private static final int MAX_TITLE = 80;

    private LocalEvents() {}

    /** A change to the conversation that Reins makes itself, in the shape of a v2 update. */
    private static Json update(@Nullable String sessionId, String kind, Json fields) {
        return Json.object("type", UPDATE, "sessionId", sessionId, "update", fields.with("sessionUpdate", kind));
    }

    public static Json warning(String title) {
        return update(null, "notice", Json.object("severity", "warning", "title", title));
    }

    public static Json remark(String title) {
        return update(null, "notice", Json.object("severity", "info", "title", title));
    }

    public static Json terminalStarted(@Nullable String sessionId, String terminalId, String command, String cwd) {
        Json fields = Json.object("terminalId", terminalId, "command", command, "cwd", cwd);
        return update(sessionId, "terminal_update", fields);
    }

    /** Output of a client terminal. It is text, not base64, so that secrets in it can be masked. */
    public static Json terminalOutput(@Nullable String sessionId, String terminalId, String text) {
        return update(sessionId, "terminal_output_chunk", Json.object("terminalId", terminalId, "text", text));
    }

    /** The end of a client terminal, with the tail of its output if the live view missed that. */
    public static Json terminalExited(
            @Nullable String sessionId, String terminalId, Json exitStatus, @Nullable String tail) {
        Json output = tail == null ? null : Json.object("text", tail, "truncated", true);
        Json fields = Json.object("terminalId", terminalId, "output", output, "exitStatus", exitStatus);
        return update(sessionId, "terminal_update", fields);
    }

    /** A question was put to a person. */
    public static Json asked(Question question) {
        return Json.object("type", ASKED, "question_id", question.id());
    }

    /** Tells the user that a request for permission is with the reviewer. */
    public static Json reviewing(Question question) {
        return remark("Asking the reviewer about: " + brief(question.title()));
    }

    /** Tells the user that a rule, the sandbox or an interceptor refused a request, or why the reviewer granted it; null for any other decision. */
    public static @Nullable Json explanation(Decision decision) {
        boolean byRule = decision.by() == Decider.RULE;
        boolean bySandbox = decision.by() == Decider.SANDBOX;
        boolean denied = (byRule || bySandbox || decision.by() == Decider.INTERCEPTOR) && !decision.granted();
        if (!denied && decision.by() != Decider.REVIEWER) {
            return null;
        }
        String refusal =
                byRule ? "Refused by a rule: " : bySandbox ? "Refused by the sandbox: " : "Refused by an interceptor: ";
        String title = (denied ? refusal : "Allowed by the reviewer: ") + brief(decision.title());
        Json notice = Json.object("severity", "info", "title", title, "description", decision.reason());
        return update(null, "notice", notice);
    }

    /** The start of the first line. */
    public static String brief(String title) {
        String whole = title.strip();
        int[] start =
                whole.codePoints().takeWhile(c -> c != '\n').limit(MAX_TITLE).toArray();
        String line = new String(start, 0, start.length);
        return line.equals(whole) ? line : line + "…";
    }

    /** A question was resolved. The request's id ties it to the agent's frame. */
    public static Json decision(Decision decision, @Nullable String window, Json requestId, Json params) {
        Json event = Json.object("type", DECISION, "question_id", decision.questionId(), "request_id", requestId)
                .with("subject", decision.subject())
                .with("title", decision.title())
                .with("granted", decision.granted())
                .with("by", Words.of(decision.by()))
                .with("window", window)
                .with("reason", decision.reason());
        Decision.Action action = decision.action();
        if (action == null) {
            return event;
        }
        Json call = QuestionCodec.toolCallOf(params);
        String callId = FieldReader.SILENT.id(call.isObject() ? call : params.get("subject"), "toolCallId");
        return event.with("tool_call_id", callId)
                .with("entry_id", action.entryId())
                .with("kind", action.kind().value())
                .with("paths", action.paths())
                .with("command", action.command())
                .with("option_kind", action.optionKind());
    }

    static Decision readDecision(Json event) {
        Decider by = Decider.POLICY;
        for (Decider candidate : Decider.values()) {
            if (candidate.name().equalsIgnoreCase(event.get("by").string())) {
                by = candidate;
            }
        }
        return new Decision(
                event.get("question_id").string(""),
                event.get("subject").string(""),
                event.get("title").string(""),
                event.get("granted").isTrue(),
                by,
                event.get("reason").string(),
                event.get("kind").isString() ? readAction(event) : null);
    }

    private static Decision.Action readAction(Json event) {
        return new Decision.Action(
                event.get("entry_id").string(),
                new ToolKind(event.get("kind").string("")),
                FieldReader.SILENT.texts(event, "paths"),
                event.get("command").string(),
                event.get("option_kind").string());
    }

    /** A call failed because its reply was past a limit. */
    public static Json failed(Json id, String message) {
        return Json.object("type", FAILED, "id", id, "error", Json.object("message", message));
    }

    /** Stands for replayed updates that the session already had. */
    public static Json replayed(int updates) {
        return Json.object("type", REPLAYED, "updates", updates);
    }

    /** The session lost its agent: on request, or through the failure described. */
    public static Json detached(@Nullable String failure) {
        return Json.object("type", DETACHED, "failure", failure);
    }
}
