package dev.reins.client.conventions;

import dev.reins.client.json.Json;
import java.util.Set;

/** Sorts the updates of a session by what they are needed for. */
public final class UpdateKinds {
    /** The updates that describe a session as it is now, as opposed to what happened in it. */
    private static final Set<String> CURRENT_STATE = Set.of(
            "available_commands_update",
            "current_mode_update",
            "config_option_update",
            "session_info_update",
            "usage_update",
            "state_update",
            "notice");

    private UpdateKinds() {}

    /** Whether an update tells of the conversation, so that a replay of it would be a duplicate. */
    public static boolean isHistory(Json update) {
        return !CURRENT_STATE.contains(update.get("sessionUpdate").string(""));
    }

    /** Whether an update only shows something, so that the session can go on without it. */
    public static boolean isOutput(Json update) {
        String kind = update.get("sessionUpdate").string("");
        return switch (kind) {
            case "notice" -> true;
            case "", "user_message", "user_message_chunk", "replay_complete" -> false;
            case "subagent_update", "subagent_spawned", "subagent_state_update" -> false;
            default -> !CURRENT_STATE.contains(kind);
        };
    }
}
