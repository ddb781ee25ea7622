package dev.reins.present.export;

import dev.reins.automation.report.ModelJson;
import dev.reins.client.conventions.Marks;
import dev.reins.client.json.Json;
import dev.reins.client.model.Activity;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import dev.reins.store.history.SavedSession;
import dev.reins.store.history.UserContent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The forms in which a session can be exported. */
public enum Export {
    MD,
    HTML,
    JSONL;

    public String of(SavedSession session, SessionState state) {
        return switch (this) {
            case MD -> ExportLayout.write(session, state, new MarkdownPage());
            case HTML -> ExportLayout.write(session, state, new HtmlPage());
            case JSONL -> jsonLines(session, state);
        };
    }

    /** The title is left out where it only repeats the first prompt, as it is in the other forms. */
    private static String jsonLines(SavedSession session, SessionState state) {
        Map<String, Json> head = new LinkedHashMap<>(Map.of("type", Json.of("session")));
        Json title = Json.of(ExportLayout.ownTitle(session, state));
        head.putAll(session.toJson().with("saved", null).with("title", title).fields());
        List<Json> lines = new ArrayList<>();
        lines.add(Json.of(head).with("unfinished", state.activity() != Activity.IDLE));
        entries(state, null, lines);
        return lines.stream().map(line -> line + "\n").collect(Collectors.joining());
    }

    /** A mark is a key of the line before it, so that a stored session always gives the same lines. */
    private static void entries(SessionState state, @Nullable String subagent, List<Json> lines) {
        for (Entry entry : state.entries()) {
            Entry shown = entry instanceof Entry.Message message
                    ? new Entry.Message(message.id(), message.role(), UserContent.content(message), message.author())
                    : entry;
            if (Marks.isMark(entry)) {
                Json last = lines.removeLast();
                List<Json> marks = new ArrayList<>(last.get("followed_by").items());
                marks.add(ModelJson.of(entry));
                lines.add(last.with("followed_by", marks));
            } else {
                lines.add(ModelJson.of(shown).with("subagent", subagent));
            }
            if (entry instanceof Entry.Subagent child && state.subagents().containsKey(child.sessionId())) {
                entries(state.subagents().get(child.sessionId()), child.sessionId(), lines);
            }
        }
    }
}
