package dev.reins.terminal.transcript;

import dev.reins.client.json.Json;
import dev.reins.client.model.Activity;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.Status;
import dev.reins.client.model.ToolContent;
import dev.reins.client.model.ToolKind;
import dev.reins.terminal.text.Line;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Entries and states for tests. */
final class Samples {
    static final Path WORKSPACE = Path.of("/w");

    private Samples() {}

    static Entry.Message message(String id, Entry.Message.Role role, String text) {
        return new Entry.Message(id, role, List.of(new Content.Text(text)));
    }

    static Entry.ToolCall call(String id, String title, Status status, ToolContent... content) {
        return new Entry.ToolCall(
                id, title, null, ToolKind.OTHER, status, List.of(content), List.of(), Json.ABSENT, Json.ABSENT, false);
    }

    static SessionState state(Activity activity, List<? extends Entry> entries, Map<String, SessionState> subagents) {
        return new SessionState("s", null, activity, List.copyOf(entries), List.of(), List.of(), null, null, subagents);
    }

    static List<String> texts(List<Line> lines) {
        return lines.stream().map(Line::text).toList();
    }
}
