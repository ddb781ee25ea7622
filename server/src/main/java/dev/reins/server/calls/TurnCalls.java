package dev.reins.server.calls;

import static dev.reins.server.calls.CallTable.CallScope.SHARED_SESSION;

import dev.reins.client.model.Entry;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Submission;
import dev.reins.present.wording.CallTerminals;
import dev.reins.sessions.files.FileIndex;
import dev.reins.sessions.files.Mentions;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.share.GuestRights;
import dev.reins.store.history.PromptParts;
import dev.reins.store.input.UsageException;
import dev.reins.store.masking.MaskedEdit;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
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
        this.uploads = new Uploads(context.workbench().environment());
    }

    void addTo(CallTable calls) {
        calls.addAction(SHARED_SESSION, "prompt", PromptArgs.class, this::promptOnce);
        calls.add(
                SHARED_SESSION,
                "attach",
                AttachArgs.class,
                UploadId.class,
                (_, args) -> new UploadId(uploads.keep(args.name(), args.data())));
        calls.add(SHARED_SESSION, "mention", MentionArgs.class, MentionItems.class, this::mention);
        calls.addAction(SHARED_SESSION, "stop", caller -> context.live(caller).stop());
        calls.addAction(SHARED_SESSION, "stop.row", RowArgs.class, this::stopRow);
        calls.addAction(
                SHARED_SESSION,
                "queue.resume",
                caller -> context.resumed(caller).prompts().resume(caller.sender()));
        calls.addAction(
                SHARED_SESSION,
                "queue.remove",
                QueueArgs.class,
                (caller, args) -> requireWaited(context.live(caller).prompts().remove(args.id())));
        calls.addAction(
                SHARED_SESSION,
                "queue.restore",
                QueueArgs.class,
                (caller, args) -> context.live(caller).prompts().restore(args.id()));
        calls.addAction(
                SHARED_SESSION,
                "queue.move",
                MoveArgs.class,
                (caller, args) -> requireWaited(context.live(caller).prompts().move(args.id(), args.to())));
        calls.addAction(SHARED_SESSION, "queue.edit", EditArgs.class, this::edit);
        calls.addAction(SHARED_SESSION, "option", OptionArgs.class, this::option);
    }

    /** A second try waits for the first, and is sent only if that failed. */
    private void promptOnce(Caller caller, PromptArgs args) {
        AtomicBoolean done;
        synchronized (sent) {
            done = sent.computeIfAbsent(args.key(), _ -> new AtomicBoolean());
            if (sent.size() > KEPT_KEYS) {
                sent.pollFirstEntry();
            }
        }
        synchronized (done) {
            if (!done.get()) {
                prompt(caller, args);
                done.set(true);
            }
        }
    }

    private void prompt(Caller caller, PromptArgs args) {
        Prompt prompt = PromptParts.prompt(
                args.text(), args.attachments().stream().map(uploads::read).toList());
        context.resumed(caller).prompts().send(prompt, args.steer(), caller.sender());
    }

    /** The files for the mention at the caret. They are listed afresh as each mention begins. */
    private MentionItems mention(Caller caller, MentionArgs args) {
        String text = args.text();
        Mentions.OpenMention typing = Mentions.at(text, Math.clamp(args.caret(), 0, text.length()));
        if (typing == null) {
            return new MentionItems(0, 0, List.of());
        }
        FileIndex index = files.computeIfAbsent(context.workspace(caller), FileIndex::new);
        if (typing.typed().isEmpty() || !index.isReady()) {
            CompletableFuture<Boolean> listed = new CompletableFuture<>();
            index.find("", 1);
            index.refresh(() -> listed.complete(true));
            listed.completeOnTimeout(false, index.isReady() ? 200 : 10_000, TimeUnit.MILLISECONDS)
                    .join();
        }
        return new MentionItems(
                typing.start(),
                typing.end(),
                index.find(typing.typed(), SUGGESTED).stream()
                        .map(path -> new MentionItem(path, Mentions.spell(path)))
                        .toList());
    }

    private void stopRow(Caller caller, RowArgs args) {
        SessionController session = context.live(caller);
        Entry entry = context.entry(caller, args.row());
        List<Entry.Terminal> terminals = new CallTerminals(session.state().entries()).of(entry);
        boolean byTerminal = entry instanceof Entry.ToolCall tool && !tool.cancellable() && !terminals.isEmpty();
        session.stop(byTerminal ? terminals.getFirst() : entry);
    }

    private void edit(Caller caller, EditArgs args) {
        SessionController session = context.live(caller);
        requireWaited(session.status().waiting().stream()
                .filter(waiting -> waiting.id() == args.id())
                .anyMatch(waiting -> session.prompts()
                        .edit(waiting.id(), editedText(caller, waiting, args.text()), List.of(), caller.sender())));
    }

    /** The page was sent the prompt masked. A guest may not move a secret into words of their own. */
    private String editedText(Caller caller, Submission waiting, String typed) {
        String text =
                MaskedEdit.unmask(context.workbench().masker(), waiting.prompt().text(), typed);
        if (text == null || !(caller.access().isOwner() || text.equals(typed))) {
            throw new UsageException("That prompt holds a secret, which is shown as ***. Type it in its place.");
        }
        return text;
    }

    private static void requireWaited(boolean waited) {
        if (!waited) {
            throw new UsageException("That prompt no longer waits.");
        }
    }

    private void option(Caller caller, OptionArgs args) {
        SessionController session = context.live(caller);
        if (session.state().option(args.id()).filter(GuestRights::maySet).isEmpty()) {
            caller.access().requireOwner();
        }
        SessionHost.await(session.setOption(args.id(), args.value(), caller.sender()));
    }
}
