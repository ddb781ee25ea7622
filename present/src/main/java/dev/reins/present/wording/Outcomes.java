package dev.reins.present.wording;

import dev.reins.changes.ChangesException;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.json.Json;
import dev.reins.client.model.TurnResult;
import dev.reins.store.input.UsageException;

/** How turns and calls went wrong. */
public final class Outcomes {
    private Outcomes() {}

    /** Nothing for a turn that went well, was cancelled, or failed and has a notice for that. */
    public static String warning(TurnResult result) {
        String reason = result.stopReason().value();
        return switch (reason) {
            case "end_turn" -> result.empty() ? "The agent ended the turn without an answer." : "";
            case "error", "unknown", "cancelled" -> "";
            case "max_tokens" -> "Stopped early: the model reached its token limit.";
            case "max_turn_requests" -> "Stopped early: the turn reached its request limit.";
            case "refusal" -> "Stopped early: the agent refused to go on.";
            default -> "Stopped early: " + reason + ".";
        };
    }

    /** Some agents pass on the body of a model's HTTP error as their message. */
    public static String gist(String error) {
        try {
            Json body = Json.parse(error);
            return body.at("error", "message").string(body.get("message").string(error));
        } catch (IllegalArgumentException prose) {
            return error;
        }
    }

    /** What the agent's error says to a person, without its code, its method and any data that is not prose. */
    public static String wordsOf(AgentErrorException failure) {
        Json data = failure.data();
        String message = gist(failure.error().get("message").string("")).strip();
        String details = data.string(
                        data.get("details").string(data.get("message").string("")))
                .strip();
        return message.isEmpty() && details.isEmpty()
                ? "It gave no reason."
                : (message.contains(details) ? message : message + "\n" + details).strip();
    }

    /** Whether a failure's message was written for the user. Any other is a fault in Reins. */
    public static boolean isForeseen(Throwable failure) {
        return failure instanceof AcpException
                || failure instanceof UsageException
                || failure instanceof ChangesException
                || failure instanceof IllegalArgumentException;
    }

    /** What to tell the user, which may hold secrets. */
    public static String of(Throwable failure) {
        return failure instanceof AcpException known
                ? known.reason()
                : isForeseen(failure) ? String.valueOf(failure.getMessage()) : "Reins has a fault: " + failure;
    }
}
