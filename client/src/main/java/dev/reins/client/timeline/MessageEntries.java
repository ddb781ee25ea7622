package dev.reins.client.timeline;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.dialect.Contents;
import dev.reins.client.dialect.Patch;
import dev.reins.client.json.Json;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Entry.Message.Role;
import dev.reins.client.model.Event;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps the entries of messages. A prompt is an entry as soon as it is sent, so the agent's echo of it is dropped. */
final class MessageEntries {
    private static final class MessageDraft implements Entries.EntryDraft {
        final String id;
        final ContentBuffer blocks = new ContentBuffer();
        final Role role;

        @Nullable
        String author;

        MessageDraft(String id, Role role) {
            this.id = id;
            this.role = role;
        }

        @Override
        public Entry entry() {
            return new Entry.Message(id, role, blocks.content(), author);
        }
    }

    private final Conversation owner;

    /** The agent's ids for messages that are our own prompts. */
    private final Set<String> echoes = new HashSet<>();

    /** The message that a chunk without an id continues. */
    private @Nullable MessageDraft latest;

    /** Our latest prompt, until the agent has given it an id. */
    private @Nullable MessageDraft unechoed;

    private @Nullable MessageDraft prompt;

    /** The latest user message that came from the agent since a steer went out. */
    private @Nullable MessageDraft sinceSteer;

    private @Nullable String banner;

    MessageEntries(Conversation owner) {
        this.owner = owner;
    }

    void prompted(List<Content> content, @Nullable String author) {
        MessageDraft draft = new MessageDraft(owner.entries.freshId("user"), Role.USER);
        draft.author = author;
        draft.blocks.replace(content);
        owner.entries.add(draft.id, draft);
        owner.entries.changed(draft);
        prompt = draft;
        unechoed = draft;
        latest = null;
    }

    /** A v2 agent has named our prompt. If it has shown the prompt in other words, its version stands. */
    void accepted(String messageId) {
        if (prompt != null && owner.entries.draft(entryId(Role.USER, messageId), MessageDraft.class) != null) {
            owner.entries.remove(prompt.id);
        } else {
            echoes.add(messageId);
        }
        unechoed = null;
    }

    void reconnected() {
        echoes.clear();
        latest = null;
        unechoed = null;
    }

    void steering() {
        sinceSteer = null;
    }

    void steered(List<Content> content) {
        if (sinceSteer == null || !sinceSteer.blocks.text().equals(Content.textOf(content))) {
            prompted(content, null);
        }
    }

    void expectBanner(@Nullable String text) {
        banner = text;
    }

    /** Ends the current message, because a tool call or a new turn comes between it and the next. */
    void endMessage() {
        latest = null;
    }

    void chunk(Role role, Json update) {
        Content content = Contents.read(owner.reader, update.get("content"));
        if (content == null) {
            owner.reader.reportFault("a chunk has no content");
            return;
        }
        String messageId = owner.reader.id(update, "messageId");
        if (role == Role.USER ? isEcho(messageId, List.of(content)) : isOutsideAnswer(content)) {
            return;
        }
        append(draft(role, messageId), content);
    }

    void whole(Role role, Json update) {
        String messageId = owner.reader.id(update, "messageId");
        List<Content> content = new Patch(owner.reader, update, true).list("content", Contents::read);
        if (role == Role.USER && isEcho(messageId, requireNonNullElse(content, List.of()))) {
            return;
        }
        MessageDraft draft = draft(role, messageId);
        if (content == null) {
            return;
        }
        // A version that only adds text is told as a chunk, so that a listener that prints chunks misses nothing.
        List<Content> before = draft.blocks.content();
        if (before.isEmpty() && !content.isEmpty()) {
            content.forEach(piece -> append(draft, piece));
        } else if (isText(before) && isText(content) && Content.textOf(content).startsWith(draft.blocks.text())) {
            append(draft, new Content.Text(Content.textOf(content).substring(draft.blocks.textLength())));
        } else {
            draft.blocks.replace(content);
            if (role == Role.AGENT) {
                owner.turns.rewrote(draft.blocks);
            }
            owner.entries.changed(draft);
        }
    }

    private void append(MessageDraft draft, Content content) {
        int offset = draft.blocks.textLength();
        Content added = draft.blocks.append(content);
        if (added == null) {
            return;
        }
        if (draft.role == Role.AGENT) {
            owner.turns.answered(draft.blocks, offset);
            owner.show(new Event.MessageChunk(owner.id(), draft.id, added));
        } else if (draft.role == Role.THOUGHT) {
            owner.turns.showedContent();
            owner.show(new Event.ThoughtChunk(owner.id(), draft.id, added));
        } else {
            sinceSteer = draft;
            owner.show(new Event.EntryChunk(owner.id(), draft.id, added));
        }
    }

    private MessageDraft draft(Role role, @Nullable String messageId) {
        if (messageId == null && latest != null && latest.role == role) {
            return latest;
        }
        String id = messageId == null ? owner.entries.freshId(kind(role)) : entryId(role, messageId);
        MessageDraft draft = owner.entries.draft(id, MessageDraft.class);
        if (draft == null) {
            if (role == Role.USER && owner.shared.replaying) {
                owner.turns.promptReplayed();
            }
            draft = new MessageDraft(id, role);
            owner.entries.add(id, draft);
            owner.entries.changed(draft);
        }
        latest = draft;
        return draft;
    }

    private boolean isEcho(@Nullable String messageId, List<Content> content) {
        if (messageId != null && echoes.contains(messageId)) {
            return true;
        }
        MessageDraft sent = owner.shared.replaying ? null : unechoed;
        if (sent == null || !sent.blocks.text().contains(Content.textOf(content))) {
            return false;
        }
        if (messageId != null) {
            if (owner.entries.draft(entryId(Role.USER, messageId), MessageDraft.class) != null) {
                return false;
            }
            echoes.add(messageId);
            unechoed = null;
            owner.turns.echoed();
        }
        return true;
    }

    /** Whether a chunk is no part of the answer: it is empty, or an agent's quirk gives it another meaning. */
    private boolean isOutsideAnswer(Content content) {
        if (!(content instanceof Content.Text(String text))) {
            return false;
        }
        String announcement = owner.shared.quirks.modeAnnouncement();
        if (announcement != null && text.startsWith(announcement)) {
            owner.options.legacySet(
                    ConfigOption.MODE, text.substring(announcement.length()).strip());
            return true;
        }
        if (text.equals(banner)) {
            banner = null;
            owner.notice("info", text.strip());
            return true;
        }
        return text.isEmpty();
    }

    private static boolean isText(List<Content> content) {
        return !content.isEmpty() && content.stream().allMatch(Content.Text.class::isInstance);
    }

    private String entryId(Role role, String messageId) {
        int reconnections = owner.shared.reconnections;
        return (reconnections == 0 ? kind(role) : kind(role) + "@" + reconnections) + ":" + messageId;
    }

    private static String kind(Role role) {
        return role == Role.AGENT ? "agent" : role == Role.USER ? "user" : "thought";
    }
}
