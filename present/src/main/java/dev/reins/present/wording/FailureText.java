package dev.reins.present.wording;

import dev.reins.changes.ChangesException;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.json.Json;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TurnResult;
import dev.reins.store.input.UsageException;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How turns and calls went wrong. */
public final class FailureText {
    private FailureText() {}

    /** Nothing unless the turn ended well and yet has no answer. Any other unusual end has an entry. */
    public static String warning(TurnResult result) {
        boolean silent = result.stopReason().equals(StopReason.END_TURN) && result.empty();
        return silent ? "The agent ended the turn without an answer." : "";
    }

    /** Some agents pass on the body of a model's HTTP error as their message. */
    public static String gist(String error) {
        Json body = Json.parseOrAbsent(error);
        return body.at("error", "message").string(body.get("message").string(error));
    }

    /** What the agent's error says to a person, without its code, its method and any data that is not prose. */
    public static String messageOf(AgentErrorException failure) {
        Json data = failure.data();
        String message = gist(failure.error().get("message").string("")).strip();
        String nested = data.get("details").string(data.get("message").string(""));
        String details = data.string(nested).strip();
        String whole = (message.contains(details) ? message : message + "\n" + details).strip();
        return whole.isEmpty() ? "It gave no reason." : whole;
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
        if (!isExpected(failure)) {
            return "Reins has a fault: " + failure;
        }
        return failure instanceof AcpException known ? known.reason() : String.valueOf(failure.getMessage());
    }

    /** The whole of a failure, for a log: its message with the agent's stderr, or where in Reins it arose. */
    public static String details(Throwable failure) {
        if (isExpected(failure)) {
            return String.valueOf(failure.getMessage());
        }
        Stream<StackTraceElement> frames = Stream.of(failure.getStackTrace()).limit(8);
        return of(failure) + frames.map(frame -> "\n" + frame).collect(Collectors.joining());
    }
}
