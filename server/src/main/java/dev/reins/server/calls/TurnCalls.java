package dev.reins.server.calls;

import dev.reins.client.model.Entry;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Submission;
import dev.reins.client.system.Threads;
import dev.reins.present.wording.CallTerminals;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.files.FileIndex;
import dev.reins.sessions.files.Mentions;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.share.GuestRights;
import dev.reins.store.history.PromptParts;
import dev.reins.store.input.UsageException;
import dev.reins.store.masking.MaskedEdit;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** The calls that prompt, stop, edit the queue and set options. Any thread may use it. */
final class TurnCalls {
    record PromptArgs(String key, String text, List<String> attachments, boolean steer) {}

    record AttachArgs(String name, String data) {}

    record UploadId(String id) {}

    record MentionArgs(String text, int caret) {}

    record MentionItem(String label, String insert) {}

    record MentionItems(int start, int end, List<MentionItem> items) {}

    record RowArgs(String row) {}

    record QueueArgs(int id) {}

    record MoveArgs(int id, int to) {}

    record EditArgs(int id, String text) {}

    record OptionArgs(String id, String value) {}

    private static final int KEPT_KEYS = 4096;
    private static final int SUGGESTED = 12;

    private final CallContext context;
    private final Uploads uploads;
    private final Map<Path, FileIndex> files = new ConcurrentHashMap<>();

    /** A window that did not hear the reply sends its prompt again, under the same key. */
    private final LinkedHashMap<String, AtomicBoolean> sent = new LinkedHashMap<>();

    TurnCalls(CallContext context) {
        this.context = context;
        Workbench workbench = context.workbench();
        this.uploads = Uploads.of(workbench);
    }

    void addTo(CallTable calls) {
        calls.shared.action("prompt", PromptArgs.class, this::promptOnce);
        calls.shared.add("attach", AttachArgs.class, UploadId.class, (_, args) -> attach(args));
        calls.shared.add("mention", MentionArgs.class, MentionItems.class, this::mention);
        calls.shared.action("stop", call -> call.live().stop());
        calls.shared.action("stop.row", RowArgs.class, this::stopRow);
        calls.shared.action("queue.resume", call -> call.resumed().prompts().resume(call.sender()));
        calls.shared.action(
                "queue.remove",
                QueueArgs.class,
                (call, args) -> requireWaited(call.prompts().remove(args.id())));
        calls.shared.action(
                "queue.restore", QueueArgs.class, (call, args) -> call.prompts().restore(args.id()));
        calls.shared.action(
                "queue.move",
                MoveArgs.class,
                (call, args) -> requireWaited(call.prompts().move(args.id(), args.to())));
        calls.shared.action("queue.edit", EditArgs.class, this::edit);
        calls.shared.action("option", OptionArgs.class, this::option);
    }

    private UploadId attach(AttachArgs args) {
        return new UploadId(uploads.keep(args.name(), Base64.getDecoder().decode(args.data())));
    }

    /** A second try waits for the first, and is sent only if that failed. */
    private void promptOnce(PageCall call, PromptArgs args) {
        AtomicBoolean done;
        synchronized (sent) {
            done = sent.computeIfAbsent(args.key(), _ -> new AtomicBoolean());
            if (sent.size() > KEPT_KEYS) {
                sent.pollFirstEntry();
            }
        }
        synchronized (done) {
            if (!done.get()) {
                prompt(call, args);
                done.set(true);
            }
        }
    }

    private void prompt(PageCall call, PromptArgs args) {
        Prompt prompt = PromptParts.prompt(
                args.text(), args.attachments().stream().map(uploads::read).toList());
        call.resumed().prompts().send(prompt, args.steer(), call.sender());
    }

    /** The files for the mention at the caret. They are listed afresh as each mention begins. */
    private MentionItems mention(PageCall call, MentionArgs args) {
        String text = args.text();
        Mentions.OpenMention typing = Mentions.at(text, Math.clamp(args.caret(), 0, text.length()));
        if (typing == null) {
            return new MentionItems(0, 0, List.of());
        }
        FileIndex index = files.computeIfAbsent(call.workspace(), FileIndex::new);
        if (typing.typed().isEmpty() || !index.isReady()) {
            CompletableFuture<Boolean> listed = new CompletableFuture<>();
            index.find("", 1);
            index.refresh(() -> listed.complete(true));
            Threads.awaitAll(List.of(listed), Duration.ofMillis(index.isReady() ? 200 : 10_000));
        }
        List<MentionItem> items = index.find(typing.typed(), SUGGESTED).stream()
                .map(path -> new MentionItem(path, Mentions.spell(path)))
                .toList();
        return new MentionItems(typing.start(), typing.end(), items);
    }

    private void stopRow(PageCall call, RowArgs args) {
        SessionController session = call.live();
        Entry entry = call.entry(args.row());
        List<Entry.Terminal> terminals = new CallTerminals(session.state().entries()).of(entry);
        boolean byTerminal = entry instanceof Entry.ToolCall tool && !tool.cancellable() && !terminals.isEmpty();
        session.stop(byTerminal ? terminals.getFirst() : entry);
    }

    private void edit(PageCall call, EditArgs args) {
        SessionController session = call.live();
        requireWaited(session.status().waiting().stream()
                .filter(waiting -> waiting.id() == args.id())
                .anyMatch(waiting -> session.prompts()
                        .edit(waiting.id(), editedText(call, waiting, args.text()), List.of(), call.sender())));
    }

    /** The page was sent the prompt masked. A guest may not move a secret into words of their own. */
    private String editedText(PageCall call, Submission waiting, String typed) {
        String text = MaskedEdit.unmask(context.masker(), waiting.prompt().text(), typed);
        if (text == null || !(call.access().isOwner() || text.equals(typed))) {
            throw new UsageException("That prompt holds a secret, which is shown as ***. Type it in its place.");
        }
        return text;
    }

    private static void requireWaited(boolean waited) {
        if (!waited) {
            throw new UsageException("That prompt no longer waits.");
        }
    }

    private void option(PageCall call, OptionArgs args) {
        SessionController session = call.live();
        if (session.state().option(args.id()).filter(GuestRights::maySet).isEmpty()) {
            call.access().requireOwner();
        }
        SessionHost.await(session.setOption(args.id(), args.value(), call.sender()));
    }
}
