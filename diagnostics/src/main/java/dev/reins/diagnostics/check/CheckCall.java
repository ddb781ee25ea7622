package dev.reins.diagnostics.check;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import org.jspecify.annotations.Nullable;

/** A request to the agent, and what has become of it. Its {@link CheckConnection} fills it in. */
final class CheckCall {
    final String method;
    volatile Json reply = Json.ABSENT;

    /** The reply's place among the agent's frames. */
    volatile long repliedAt = Long.MAX_VALUE;

    /** Why it is no longer waited for. */
    volatile @Nullable String silence;

    CheckCall(String method) {
        this.method = method;
    }

    boolean isAnswered() {
        return !reply.isAbsent();
    }

    Json result() {
        return reply.get("result");
    }

    Json error() {
        return reply.get("error");
    }

    /** Null if it succeeded. */
    @Nullable
    String failure() {
        if (!isAnswered()) {
            return requireNonNullElse(silence, method + " got no answer");
        }
        return error().hasValue() ? method + " failed with " + describe(error()) : null;
    }

    /** Its failure, or if it succeeded the complaint about its result. */
    @Nullable
    String failureOr(@Nullable String complaint) {
        return failure() != null ? failure() : complaint;
    }

    static boolean hasCode(Json error, int code) {
        return error.get("code").integer(0) == code;
    }

    static String describe(Json error) {
        Json data = error.get("data");
        String message = error.get("message").string();
        String details = data.hasValue() ? " " + data : "";
        return CheckFindings.quote(message == null ? error : error.get("code") + " " + message + details);
    }
}
