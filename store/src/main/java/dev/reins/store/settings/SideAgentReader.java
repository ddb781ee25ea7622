package dev.reins.store.settings;

import static java.util.Objects.requireNonNull;

import dev.reins.store.jsonc.JsoncNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the two that work beside a session: the reviewer and the helper. */
final class SideAgentReader {
    private static final int LONGEST_TIMEOUT_MS = 3_600_000;

    private SideAgentReader() {}

    static ReviewerSettings reviewer(
            @Nullable JsoncNode node, McpReader servers, boolean inTemplate, ReadContext reading) {
        if (node == null) {
            return ReviewerSettings.USUAL;
        } else if (node.json().isBoolean()) {
            return new ReviewerSettings(node.flag(), null, null, null, null, null);
        } else if (!node.json().isObject()) {
            throw node.expected("true, false or an object, in { }");
        }
        Section reviewer = reading.section(node, ObjectType.REVIEWER);
        String agent = reviewer.text("agent");
        List<McpSettings> named = new ArrayList<>();
        if (reviewer.text("mcp_server_name") != null) {
            named.add(servers.named(requireNonNull(reviewer.get("mcp_server_name"))));
        }
        JsoncNode inline = reviewer.get("mcp_server");
        if (inline != null && inTemplate) {
            throw inline.location()
                    .mistake("cannot stand in a template. Move the server to the top-level mcp_servers, and name it"
                            + " with mcp_server_name.");
        } else if (inline != null) {
            named.add(servers.inline("reviewer", inline));
        }
        if (named.size() + (agent == null ? 0 : 1) > 1) {
            throw node.location()
                    .mistake("names more than one reviewer. Keep one of agent, mcp_server_name and mcp_server.");
        }
        return new ReviewerSettings(
                reviewer.flag("enabled", true),
                agent,
                named.isEmpty() ? null : named.getFirst(),
                reviewer.text("tool_name"),
                reviewer.text("model"),
                timeout(reviewer));
    }

    static HelperSettings helper(@Nullable JsoncNode node, ReadContext reading) {
        HelperSettings usual = HelperSettings.OFF;
        Section helper = reading.section(node, ObjectType.HELPER);
        JsoncNode length = helper.get("fallback_title_characters");
        Duration timeout = timeout(helper);
        return new HelperSettings(
                helper.flag("enabled", usual.enabled()),
                helper.text("agent"),
                helper.text("model"),
                helper.flag("generate_session_titles", usual.titles()),
                helper.flag("summarize_turns", usual.summaries()),
                helper.flag("collapse_execution_process", usual.folds()),
                length == null ? usual.fallbackTitleLength() : whole(length, 8, 128),
                timeout == null ? usual.timeout() : timeout);
    }

    static @Nullable Duration timeout(Section section) {
        JsoncNode millis = section.get("timeout_ms");
        return millis == null ? null : Duration.ofMillis(whole(millis, 1, LONGEST_TIMEOUT_MS));
    }

    private static int whole(JsoncNode node, int least, int most) {
        double number = node.number();
        if (number != Math.rint(number) || number < least || number > most) {
            throw node.location().mistake("must be a whole number from " + least + " to " + most + ".");
        }
        return (int) number;
    }
}
