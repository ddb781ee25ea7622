package dev.reins.present.export;

import dev.reins.automation.report.ModelJson;
import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import dev.reins.store.history.SavedSession;
import dev.reins.store.history.Typed;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The forms in which a session can be exported. */
public enum Export {
    MD,
    HTML,
    JSONL;

    public String of(SavedSession session, SessionState state) {
        return switch (this) {
            case MD -> Transcript.write(session, state, new MarkdownPage());
            case HTML -> Transcript.write(session, state, new HtmlPage());
            case JSONL -> jsonLines(session, state);
        };
    }

    /** The title is left out where it only repeats the first prompt, as it is in the other forms. */
    private static String jsonLines(SavedSession session, SessionState state) {
        Map<String, Json> head = new LinkedHashMap<>(Map.of("type", Json.of("session")));
        head.putAll(session.toJson()
                .with("saved", null)
                .with("title", Json.of(Transcript.ownTitle(session, state)))
                .fields());
        StringBuilder lines = new StringBuilder(Json.of(head) + "\n");
        entries(state, null, lines);
        return lines.toString();
    }

    private static void entries(SessionState state, @Nullable String subagent, StringBuilder lines) {
        for (Entry entry : state.entries()) {
            Entry shown = entry instanceof Entry.Message message
                    ? new Entry.Message(message.id(), message.role(), Typed.content(message), message.author())
                    : entry;
            lines.append(ModelJson.of(shown).with("subagent", subagent)).append('\n');
            if (entry instanceof Entry.Subagent child && state.subagents().containsKey(child.sessionId())) {
                entries(state.subagents().get(child.sessionId()), child.sessionId(), lines);
            }
        }
    }
}
