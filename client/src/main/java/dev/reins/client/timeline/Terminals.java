package dev.reins.client.timeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.dialect.Contents;
import dev.reins.client.dialect.Patch;
import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.ToolContent;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Command output from its three sources: v2's terminal updates, v1's {@code _meta}, and terminals that Reins runs. */
final class Terminals {
    private static final int KEPT_CHARS = 1 << 20;

    private static final class TerminalDraft implements Entries.EntryDraft {
        final String id;
        final StringBuilder output = new StringBuilder();
        final SurrogateJoiner whole = new SurrogateJoiner();
        ByteBuffer undecoded = ByteBuffer.allocate(0);

        @Nullable
        String command;

        @Nullable
        String cwd;

        Entry.Terminal.@Nullable Exit exit;
        boolean truncated;
        boolean cancellable;

        TerminalDraft(String id) {
            this.id = id;
        }

        /** Each chunk is base64 by itself, but a character's bytes may be spread over two. */
        String decode(byte[] bytes) {
            ByteBuffer in = ByteBuffer.allocate(undecoded.remaining() + bytes.length);
            in.put(undecoded).put(bytes).flip();
            CharBuffer out = CharBuffer.allocate(in.remaining());
            UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE).decode(in, out, false);
            undecoded = ByteBuffer.allocate(in.remaining()).put(in).flip();
            return out.flip().toString();
        }

        /** Trims only at twice the limit, so that trimming costs no more than appending. */
        void append(String text) {
            output.append(text);
            if (output.length() > 2 * KEPT_CHARS) {
                output.delete(0, keptFrom()).trimToSize();
                truncated = true;
            }
        }

        /** A command that has ended stays for the rest of the session, so it keeps no room to grow. */
        void end(Entry.Terminal.@Nullable Exit how) {
            exit = how;
            truncated |= keptFrom() > 0;
            output.delete(0, keptFrom()).trimToSize();
        }

        int keptFrom() {
            int from = Math.max(0, output.length() - KEPT_CHARS);
            return from > 0 && Character.isLowSurrogate(output.charAt(from)) ? from + 1 : from;
        }

        @Override
        public Entry entry() {
            int from = keptFrom();
            return new Entry.Terminal(
                    id, command, cwd, output.substring(from), truncated || from > 0, exit, cancellable && exit == null);
        }
    }

    private final Conversation owner;

    Terminals(Conversation owner) {
        this.owner = owner;
    }

    void update(Json update) {
        TerminalDraft draft = draft(owner.reader.id(update, "terminalId"), false);
        if (draft == null) {
            return;
        }
        Patch patch = new Patch(owner.reader, update, true);
        draft.command = patch.text("command", draft.command);
        draft.cwd = patch.text("cwd", draft.cwd);
        draft.cancellable = patch.cancellable(draft.cancellable);
        if (update.get("output").isObject() || patch.clears("output")) {
            draft.output.setLength(0);
            draft.undecoded = ByteBuffer.allocate(0);
            draft.truncated = update.at("output", "truncated").isTrue();
            draft.append(textOf(draft, update.get("output")));
        }
        Json status = update.get("exitStatus");
        if (status.isObject() || status.isNull()) {
            draft.end(status.isNull() ? null : exit(status, "exitCode"));
        }
        owner.entries.changed(draft);
    }

    void chunk(Json update) {
        TerminalDraft draft = draft(owner.reader.id(update, "terminalId"), true);
        if (draft != null) {
            append(draft, textOf(draft, update));
        }
    }

    /** Applies the output that a v1 tool update carries in its {@code _meta}, and makes sure that the call shows it. */
    List<ToolContent> applyMeta(Json meta, List<ToolContent> content) {
        if (!meta.isObject()) {
            return content;
        }
        List<ToolContent> shown = content;
        for (String key : List.of("terminal_info", "terminal_output", "terminal_output_delta", "terminal_exit")) {
            Json part = meta.get(key);
            TerminalDraft draft = part.isObject() ? draft(owner.reader.id(part, "terminal_id"), true) : null;
            if (draft == null) {
                continue;
            }
            if (key.equals("terminal_info")) {
                draft.cwd = owner.reader.text(part, "cwd");
                owner.entries.changed(draft);
            } else if (key.equals("terminal_exit")) {
                draft.end(exit(part, "exit_code"));
                owner.entries.changed(draft);
            } else {
                append(draft, draft.whole.next(owner.reader.text(part, "data", "")));
            }
            ToolContent reference = new ToolContent.Terminal(draft.id);
            shown = shown.contains(reference) ? shown : GrowingList.append(shown, reference);
        }
        return shown;
    }

    private void append(TerminalDraft draft, String text) {
        if (!text.isEmpty()) {
            draft.append(text);
            owner.show(new Event.EntryChunk(owner.id(), draft.id, new Content.Text(text)));
        }
    }

    private String textOf(TerminalDraft draft, Json holder) {
        if (holder.get("text").isString()) {
            return holder.get("text").string("");
        }
        String data = owner.reader.text(holder, "data", "");
        try {
            return draft.decode(Base64.getDecoder().decode(data));
        } catch (IllegalArgumentException e) {
            owner.reader.reportFault("terminal output is not base64");
            return data;
        }
    }

    private Entry.Terminal.Exit exit(Json status, String codeKey) {
        return new Entry.Terminal.Exit(owner.reader.integer(status, codeKey), owner.reader.text(status, "signal"));
    }

    private @Nullable TerminalDraft draft(@Nullable String terminalId, boolean announce) {
        if (terminalId == null) {
            owner.reader.reportFault("a terminal has no id");
            return null;
        }
        String id = Contents.terminalEntryId(terminalId);
        return owner.entries.draftOrAdd(id, TerminalDraft.class, TerminalDraft::new, announce);
    }
}
