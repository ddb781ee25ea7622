package dev.reins.client.timeline;

import dev.reins.client.dialect.Contents;
import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A conversation's entries in order. An id is {@code kind:agentId}, since agents use one id for a thought and its
 * message, or {@code kind#number} for an entry that the agent gave none. A tool call whose id an earlier turn has
 * used is {@code tool#number:agentId}, and a message from a later connection {@code kind@number:agentId}.
 */
final class Entries {
    /** An entry that is kept in a form that is cheap to add to. */
    @FunctionalInterface
    interface EntryDraft {
        Entry entry();
    }

    private record FixedEntry(Entry entry) implements EntryDraft {}

    private final Conversation owner;
    private final Map<String, EntryDraft> drafts = new LinkedHashMap<>();
    private int generated;

    Entries(Conversation owner) {
        this.owner = owner;
    }

    String freshId(String kind) {
        return kind + "#" + ++generated;
    }

    <T extends EntryDraft> @Nullable T draft(String id, Class<T> type) {
        EntryDraft draft = drafts.get(id);
        return type.isInstance(draft) ? type.cast(draft) : null;
    }

    /** The draft with this id. If there is none, one is added, and with {@code announce} listeners are told of it. */
    <T extends EntryDraft> T draftOrAdd(String id, Class<T> type, Function<String, T> create, boolean announce) {
        T draft = draft(id, type);
        if (draft == null) {
            draft = create.apply(id);
            add(id, draft);
            if (announce) {
                changed(draft);
            }
        }
        return draft;
    }

    /** Adds a chunk's content to that of an entry, and tells listeners. */
    void append(String id, ContentBuffer blocks, Json chunk) {
        Content content = Contents.read(owner.reader, chunk.get("content"));
        Content added = content == null ? null : blocks.append(content);
        if (added != null) {
            owner.show(new Event.EntryChunk(owner.id(), id, added));
        }
    }

    <T extends Entry> @Nullable T entry(String id, Class<T> type) {
        Entry entry = drafts.get(id) instanceof FixedEntry fixed ? fixed.entry() : null;
        return type.isInstance(entry) ? type.cast(entry) : null;
    }

    /** Adds a draft without a word to listeners. */
    void add(String id, EntryDraft draft) {
        drafts.put(id, draft);
    }

    /** Adds or replaces an entry, and tells listeners. */
    void put(Entry entry) {
        drafts.put(entry.id(), new FixedEntry(entry));
        owner.show(new Event.EntryChanged(owner.id(), entry));
    }

    void changed(EntryDraft draft) {
        if (!owner.shared.replaying && !owner.shared.catchingUp) {
            owner.emit(new Event.EntryChanged(owner.id(), draft.entry()));
        }
    }

    void remove(String id) {
        if (drafts.remove(id) != null) {
            owner.show(new Event.EntryRemoved(owner.id(), id));
        }
    }

    boolean hasHistory() {
        return drafts.keySet().stream().anyMatch(id -> !id.startsWith("notice#"));
    }

    @Nullable
    Entry find(String id) {
        EntryDraft draft = drafts.get(id);
        return draft == null ? null : draft.entry();
    }

    boolean isCancellable(String id) {
        return switch (find(id)) {
            case Entry.ToolCall call -> call.cancellable();
            case Entry.Terminal terminal -> terminal.cancellable();
            case Entry.Subagent subagent -> subagent.cancellable();
            case null, default -> false;
        };
    }

    List<Entry> snapshot() {
        List<Entry> entries = new ArrayList<>(drafts.size());
        for (EntryDraft draft : drafts.values()) {
            entries.add(draft.entry());
        }
        return Collections.unmodifiableList(entries);
    }
}
