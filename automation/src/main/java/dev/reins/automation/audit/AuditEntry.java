package dev.reins.automation.audit;

import dev.reins.automation.report.ModelJson;
import dev.reins.client.json.Json;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One line of a session's audit trail.
 *
 * @param turn 0 before the first
 * @param text the prompt, the title, the message, the stop reason or the path
 * @param outcome a tool's status, {@code granted} or {@code refused}, or what happened to a file
 * @param by who or what decided, as the journal has it
 * @param reason the rule, the reviewer's rationale, the window in which a person answered, or why a change is flagged
 */
public record AuditEntry(
        Instant time,
        int turn,
        AuditEntryType type,
        String text,
        @Nullable String outcome,
        @Nullable String by,
        @Nullable String reason,
        boolean flagged) {

    public enum AuditEntryType {
        PROMPT,
        TOOL,
        PERMISSION,
        /** A form, or an address to open. */
        QUESTION,
        /** A connection from the sandbox. */
        HOST,
        WARNING,
        ERROR,
        END,
        CHANGE,
        /** A limit of the turn's snapshots. */
        NOTE
    }

    static AuditEntry of(Instant time, int turn, AuditEntryType type, String text, @Nullable String outcome) {
        return new AuditEntry(time, turn, type, text, outcome, null, null, false);
    }

    /** What follows the text for a reader; may be empty. */
    public String details() {
        String decider = by == null
                ? ""
                : switch (by) {
                    case "policy" -> " by the approval mode";
                    case "rule" -> " by a rule";
                    case "interceptor" -> " by an interceptor";
                    case "reviewer" -> " by the reviewer";
                    case "earlier_grant" -> " under the permission before it";
                    case "sandbox" -> " by the sandbox";
                    case "person" -> " by a person";
                    case "nobody" -> " with nobody to ask";
                    case "cancel" -> " by a cancel";
                    case "turn_end" -> " by the end of the turn";
                    case "agent" -> ", as the agent withdrew it";
                    default -> " by " + by.replace('_', ' ');
                };
        return (outcome == null ? "" : outcome) + decider + (reason == null ? "" : ": " + reason);
    }

    public Json toJson() {
        return ModelJson.of(this);
    }
}
