package dev.reins.client.timeline;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.dialect.Contents;
import dev.reins.client.dialect.Patch;
import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The children of one conversation, in the stable form and in the two that came before it, and the messages to and from them. */
final class Subagents {
    /** A chain of subagents is walked by recursion, so an agent may not make it endless. */
    private static final int MAX_DEPTH = 64;

    private static final class RelayDraft implements Entries.EntryDraft {
        final String id;
        final ContentBuffer blocks = new ContentBuffer();

        @Nullable
        String sender;

        @Nullable
        String recipient;

        RelayDraft(String id) {
            this.id = id;
        }

        @Override
        public Entry entry() {
            return new Entry.Relay(id, sender, recipient, blocks.content());
        }
    }

    private final Conversation owner;
    private final Map<String, Conversation> children = new LinkedHashMap<>();

    Subagents(Conversation owner) {
        this.owner = owner;
    }

    void update(Json update) {
        boolean early = update.get("subagentSessionId").hasValue();
        String sessionId = owner.reader.id(update, early ? "subagentSessionId" : "sessionId");
        Conversation child = sessionId == null ? null : child(sessionId);
        if (child == null) {
            owner.reader.reportFault("a subagent has no id of its own, or is nested too deeply");
            return;
        }
        Entry.Subagent old = owner.entries.entry(entryId(child), Entry.Subagent.class);
        Patch patch = new Patch(owner.reader, update, true);
        child.moveTo(patch);
        owner.turns.showedContent();
        String title = patch.text(early ? "name" : "title", old == null ? null : old.title());
        String description = patch.text(early ? "task" : "description", old == null ? null : old.description());
        putEntry(child, title, description, patch.cancellable(old != null && old.cancellable()));
        Json state = update.get("state");
        if (state.isObject()) {
            child.turns.state(state);
        } else if (state.isNull()) {
            child.turns.state(Json.object("state", "unknown"));
        } else if (early && (state.isString() || old == null)) {
            child.turns.state(legacyState(state.string("running")));
        }
    }

    /** The early forms give the state as one word. */
    private static Json legacyState(String word) {
        return switch (word) {
            case "completed" -> Json.object("state", "idle", "stopReason", "end_turn");
            case "cancelled" -> Json.object("state", "idle", "stopReason", "cancelled");
            case "failed", "disconnected" -> Json.object("state", "idle", "stopReason", "error");
            default -> Json.object("state", word);
        };
    }

    private @Nullable Conversation child(String sessionId) {
        Conversation child = children.get(sessionId);
        if (child != null) {
            return child;
        }
        boolean taken = sessionId.equals(owner.shared.rootId) || owner.shared.subagents.containsKey(sessionId);
        if (taken || owner.depth() == MAX_DEPTH) {
            return null;
        }
        child = new Conversation(owner.shared, owner);
        child.name(sessionId);
        children.put(sessionId, child);
        owner.shared.subagents.put(sessionId, child);
        owner.messages.endMessage();
        return child;
    }

    /** Keeps a child's entry in step with what the child does. */
    void refreshEntry(Conversation child) {
        Entry.Subagent old = owner.entries.entry(entryId(child), Entry.Subagent.class);
        if (old != null) {
            putEntry(child, old.title(), old.description(), old.cancellable());
        }
    }

    private void putEntry(Conversation child, @Nullable String title, @Nullable String task, boolean cancellable) {
        Turns turns = child.turns;
        owner.entries.put(new Entry.Subagent(
                entryId(child), child.id(), title, task, turns.activity(), turns.outcome(), cancellable));
    }

    private static String entryId(Conversation child) {
        return "subagent:" + child.id();
    }

    void relay(Json update) {
        RelayDraft draft = findRelay(update, false);
        Patch patch = new Patch(owner.reader, update, true);
        draft.sender = patch.text("senderSessionId", draft.sender);
        draft.recipient = patch.text("recipientSessionId", draft.recipient);
        List<Content> content = patch.list("content", Contents::read);
        if (content != null) {
            draft.blocks.replace(content);
        }
        owner.entries.changed(draft);
    }

    void relayChunk(Json update) {
        RelayDraft draft = findRelay(update, true);
        owner.entries.append(draft.id, draft.blocks, update);
    }

    private RelayDraft findRelay(Json update, boolean announce) {
        String id = "relay:" + requireNonNullElse(owner.reader.id(update, "messageId"), "");
        return owner.entries.draftOrAdd(id, RelayDraft.class, RelayDraft::new, announce);
    }

    Map<String, SessionState> states() {
        Map<String, SessionState> states = new LinkedHashMap<>();
        for (Conversation child : children.values()) {
            states.put(child.id(), child.state());
        }
        return Collections.unmodifiableMap(states);
    }
}
