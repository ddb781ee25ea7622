package dev.reins.store.outcome;

import dev.reins.client.json.Json;
import org.jspecify.annotations.Nullable;

/** Why a prompt's work did not end well, and the exit code that stands for that. */
public record WorkFailure(int exitCode, String reason) {
    public Json toJson() {
        return Json.object("exit_code", exitCode, "reason", reason);
    }

    /** Null unless the value is what {@link #toJson} gave. */
    public static @Nullable WorkFailure read(Json json) {
        return json.isObject()
                ? new WorkFailure(
                        (int) json.get("exit_code").integer(1),
                        json.get("reason").string(""))
                : null;
    }
}
