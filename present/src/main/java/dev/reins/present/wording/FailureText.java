package dev.reins.present.wording;

import dev.reins.changes.ChangesException;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.json.Json;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TurnResult;
import dev.reins.store.input.UsageException;
import java.util.Arrays;
import java.util.stream.Collectors;

/** How turns and calls went wrong. */
public final class FailureText {
    private FailureText() {}

    /** Nothing unless the turn ended well and yet has no answer. Any other unusual end has an entry. */
    public static String warning(TurnResult result) {
        return result.stopReason().equals(StopReason.END_TURN) && result.empty()
                ? "The agent ended the turn without an answer."
                : "";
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
    public static String messageOf(AgentErrorException failure) {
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
    public static boolean isExpected(Throwable failure) {
        return failure instanceof AcpException
                || failure instanceof UsageException
                || failure instanceof ChangesException
                || failure instanceof IllegalArgumentException;
    }

    /** What to tell the user, which may hold secrets. */
    public static String of(Throwable failure) {
        return failure instanceof AcpException known
                ? known.reason()
                : isExpected(failure) ? String.valueOf(failure.getMessage()) : "Reins has a fault: " + failure;
    }

    /** The whole of a failure, for a log: its message with the agent's stderr, or where in Reins it arose. */
    public static String details(Throwable failure) {
        return isExpected(failure)
                ? String.valueOf(failure.getMessage())
                : of(failure)
                        + Arrays.stream(failure.getStackTrace())
                                .limit(8)
                                .map(frame -> "\n" + frame)
                                .collect(Collectors.joining());
    }
}
