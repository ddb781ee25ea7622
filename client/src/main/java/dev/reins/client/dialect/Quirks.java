package dev.reins.client.dialect;

import dev.reins.client.json.Json;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which one agent departs from the protocol. But for {@code AgentInfo.neverAsks}, this is the only place that names a vendor.
 *
 * @param missingFileIsEmpty answer a read of a missing file with empty text instead of an error
 * @param modeAnnouncement the start of a chat message that only reports a change of mode
 * @param banner the keys under which a new session's reply holds text that will come again as a chat message
 * @param threadStatus the keys under which a {@code session_info_update} says active, idle or systemError
 * @param questions the keys under which a tool call holds questions that are passed off as a request for permission
 * @param secretField the keys under which a field of a form says that it is secret
 * @param toolName where it gives a tool's name, if not as {@code name}
 * @param commandIsTitle a tool call of the kind execute has its command line as its title, and no arguments
 */
public record Quirks(
        boolean missingFileIsEmpty,
        @Nullable String modeAnnouncement,
        List<String> banner,
        List<String> threadStatus,
        List<String> questions,
        List<String> secretField,
        ToolName toolName,
        boolean commandIsTitle) {

    public static final Quirks NONE =
            new Quirks(false, null, List.of(), List.of(), List.of(), List.of(), ToolName.NOWHERE, false);

    /** The places in a tool call where agents give the tool's name. */
    public enum ToolName {
        NOWHERE,
        /** In its id, before the last two underscores in a row. */
        IN_ID,
        /** As {@code _meta.toolName}. */
        IN_META,
        /** As the title under which it is announced. */
        FIRST_TITLE;

        /** The name in an update of a call, if it is there. */
        public @Nullable String in(Json update) {
            return switch (this) {
                case NOWHERE -> null;
                case IN_ID -> {
                    String id = update.get("toolCallId").string("");
                    yield id.lastIndexOf("__") > 0 ? id.substring(0, id.lastIndexOf("__")) : null;
                }
                case IN_META -> update.at("_meta", "toolName").string();
                case FIRST_TITLE -> {
                    boolean announces = update.get("sessionUpdate").string("").equals("tool_call");
                    boolean pending = update.get("status").string("").equals("pending");
                    yield announces && pending ? update.get("title").string() : null;
                }
            };
        }
    }

    /** The quirks of the agent that reports this name. */
    public static Quirks of(String agentName) {
        List<String> none = List.of();
        return switch (agentName) {
            // 0.72.0 reads a file before it creates it, and gives up on any error, -32002 too.
            // It confirms session/set_mode with the chat text "[MODE_UPDATE] <id>".
            // Its calls have no rawInput, and ids such as "run_shell_command__call_1".
            case "gemini-cli" -> new Quirks(true, "[MODE_UPDATE] ", none, none, none, none, ToolName.IN_ID, true);
            // It announces a call as "write" or "bash", and then retitles it with the path or the command.
            case "OpenCode" -> new Quirks(false, null, none, none, none, none, ToolName.FIRST_TITLE, false);
            // 0.0.34 sends its version as a chat message just after session/new, where it runs into the first answer.
            case "pi-acp" -> {
                List<String> banner = List.of("_meta", "piAcp", "startupInfo");
                yield new Quirks(false, null, banner, none, none, none, ToolName.NOWHERE, false);
            }
            // 2.13.0 on v1 ends a failed turn with end_turn, and a turn that a steer began with no reply at all.
            // It asks for secrets in forms, which the protocol forbids.
            case "@agentclientprotocol/codex-acp" -> {
                List<String> status = List.of("_meta", "codex", "threadStatus", "type");
                List<String> secret = List.of("_meta", "codex", "isSecret");
                yield new Quirks(false, null, none, status, none, secret, ToolName.NOWHERE, false);
            }
            // 0.24.4 asks the user questions this way, and "allow once" submits them unanswered.
            // Its calls have "_meta": {"toolName": "write_file"}.
            case "qwen-code" ->
                new Quirks(false, null, none, none, List.of("_meta", "qwenQuestions"), none, ToolName.IN_META, false);
            default -> NONE;
        };
    }

    /** Whether the agent that reports this name lets other users of the machine read an MCP server's headers. */
    public static boolean showsMcpHeaders(String agentName) {
        // claude-agent-acp 0.101.0, published under several names, puts them on the command line of its child.
        return agentName.toLowerCase(Locale.ROOT).contains("claude");
    }

    /** Whether the agent that reports this name counts a fork's cost on from that of its original. */
    public static boolean forkKeepsCost(String agentName) {
        // It adds up the session's messages, of which a fork has copies.
        return agentName.equals("OpenCode");
    }

    /** The value under a quirk's keys; absent if the agent does not have that quirk. */
    public static Json find(Json json, List<String> keys) {
        return keys.isEmpty() ? Json.ABSENT : json.at(keys.toArray(new String[0]));
    }
}
