package dev.reins.present.wording;

import dev.reins.client.model.Entry;
import dev.reins.client.model.ToolContent;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The terminals among a conversation's entries, and the tool calls that show them. Such a terminal gets no row of its own. */
public final class CallTerminals {
    private final Map<String, Entry.Terminal> terminals = new HashMap<>();
    private final Set<String> shownByCalls = new HashSet<>();

    public CallTerminals(List<Entry> entries) {
        for (Entry entry : entries) {
            if (entry instanceof Entry.Terminal terminal) {
                terminals.put(terminal.id(), terminal);
            } else if (entry instanceof Entry.ToolCall call) {
                shownByCalls.addAll(idsIn(call.content()));
            }
        }
    }

    /** The entry ids of the terminals in a call's content. */
    public static List<String> idsIn(List<ToolContent> content) {
        return content.stream()
                .flatMap(piece -> piece instanceof ToolContent.Terminal(String id) ? Stream.of(id) : Stream.empty())
                .toList();
    }

    public boolean isShownByCall(Entry entry) {
        return shownByCalls.contains(entry.id());
    }

    /** The terminals that an entry shows, if it is a call. */
    public List<Entry.Terminal> of(Entry entry) {
        return entry instanceof Entry.ToolCall call ? in(call.content()) : List.of();
    }

    public List<Entry.Terminal> in(List<ToolContent> content) {
        List<String> ids = idsIn(content);
        return ids.stream().map(terminals::get).filter(Objects::nonNull).toList();
    }
}
