package dev.reins.client.dialect;

import dev.reins.client.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one agent departs from the protocol. This table is the only place that names a vendor.
 *
 * @param missingFileIsEmpty answer a read of a missing file with empty text instead of an error
 * @param modeAnnouncement the start of a chat message that only reports a change of mode
 * @param banner the keys under which a new session's reply holds text that will come again as a chat message
 * @param threadStatus the keys under which a {@code session_info_update} says active, idle or systemError
 * @param questions the keys under which a tool call holds questions that are passed off as a request for permission
 * @param secretField the keys under which a field of a form says that it is secret
 */
public record Quirks(
        boolean missingFileIsEmpty,
        @Nullable String modeAnnouncement,
        List<String> banner,
        List<String> threadStatus,
        List<String> questions,
        List<String> secretField) {

    public static final Quirks NONE = new Quirks(false, null, List.of(), List.of(), List.of(), List.of());

    /** The quirks of the agent that reports this name. */
    public static Quirks of(String agentName) {
        List<String> none = List.of();
        return switch (agentName) {
            // 0.72.0 reads a file before it creates it, and gives up on any error, -32002 too.
            // It confirms session/set_mode with the chat text "[MODE_UPDATE] <id>".
            case "gemini-cli" -> new Quirks(true, "[MODE_UPDATE] ", none, none, none, none);
            // 0.0.34 sends its version as a chat message just after session/new, where it runs into the first answer.
            case "pi-acp" -> new Quirks(false, null, List.of("_meta", "piAcp", "startupInfo"), none, none, none);
            // 2.13.0 on v1 ends a failed turn with end_turn, and a turn that a steer began with no reply at all.
            // It asks for secrets in forms, which the protocol forbids.
            case "@agentclientprotocol/codex-acp" ->
                new Quirks(
                        false,
                        null,
                        none,
                        List.of("_meta", "codex", "threadStatus", "type"),
                        none,
                        List.of("_meta", "codex", "isSecret"));
            // 0.24.4 asks the user questions this way, and "allow once" submits them unanswered.
            case "qwen-code" -> new Quirks(false, null, none, none, List.of("_meta", "qwenQuestions"), none);
            default -> NONE;
        };
    }

    /** The value under a quirk's keys; absent if the agent does not have that quirk. */
    public static Json find(Json json, List<String> keys) {
        return keys.isEmpty() ? Json.ABSENT : json.at(keys.toArray(new String[0]));
    }
}
