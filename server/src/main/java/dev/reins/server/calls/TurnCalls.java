package dev.reins.server.calls;

import static dev.reins.server.calls.Calls.CallScope.SHARED_SESSION;

import dev.reins.client.model.Entry;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Submission;
import dev.reins.server.view.RowCache;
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
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;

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

    private final Office office;
    private final Uploads uploads;
    private final Map<Path, FileIndex> files = new ConcurrentHashMap<>();

    /** A window that did not hear the reply sends its prompt again, under the same key. */
    private final LinkedHashMap<String, AtomicBoolean> sent = new LinkedHashMap<>();

    TurnCalls(Office office) {
        this.office = office;
        this.uploads = new Uploads(office.workbench().environment());
    }

    void addTo(Calls calls) {
        calls.addAction(SHARED_SESSION, "prompt", PromptArgs.class, this::promptOnce);
        calls.add(
                SHARED_SESSION,
                "attach",
                AttachArgs.class,
                UploadId.class,
                (_, args) -> new UploadId(uploads.keep(args.name(), args.data())));
        calls.add(SHARED_SESSION, "mention", MentionArgs.class, MentionItems.class, this::mention);
        calls.addAction(SHARED_SESSION, "stop", call -> office.live(call).stop());
        calls.addAction(SHARED_SESSION, "stop.row", RowArgs.class, this::stopRow);
        calls.addAction(
                SHARED_SESSION, "queue.resume", call -> office.resumed(call).resumeQueue(call.sender()));
        calls.addAction(
                SHARED_SESSION,
                "queue.remove",
                QueueArgs.class,
                (call, args) -> requireWaited(office.live(call).remove(args.id())));
        calls.addAction(
                SHARED_SESSION,
                "queue.restore",
                QueueArgs.class,
                (call, args) -> office.live(call).restore(args.id()));
        calls.addAction(
                SHARED_SESSION,
                "queue.move",
                MoveArgs.class,
                (call, args) -> requireWaited(office.live(call).move(args.id(), args.to())));
        calls.addAction(SHARED_SESSION, "queue.edit", EditArgs.class, this::edit);
        calls.addAction(SHARED_SESSION, "option", OptionArgs.class, this::option);
    }

    /** A second try waits for the first, and is sent only if that failed. */
    private void promptOnce(Call call, PromptArgs args) {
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

    private void prompt(Call call, PromptArgs args) {
        Prompt prompt = PromptParts.prompt(
                args.text(), args.attachments().stream().map(uploads::read).toList());
        office.resumed(call).send(prompt, args.steer(), call.sender());
    }

    /** The files for the mention at the caret. They are listed afresh as each mention begins. */
    private MentionItems mention(Call call, MentionArgs args) {
        String text = args.text();
        Mentions.OpenMention typing = Mentions.at(text, Math.clamp(args.caret(), 0, text.length()));
        if (typing == null) {
            return new MentionItems(0, 0, List.of());
        }
        FileIndex index = files.computeIfAbsent(office.workspace(call), FileIndex::new);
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

    private void stopRow(Call call, RowArgs args) {
        SessionController session = office.live(call);
        Entry entry = office.entry(call, args.row());
        Set<String> terminals = RowCache.terminalIds(entry).collect(Collectors.toSet());
        session.stop(
                entry instanceof Entry.ToolCall tool && !tool.cancellable()
                        ? session.state().entries().stream()
                                .filter(each -> terminals.contains(each.id()))
                                .findFirst()
                                .orElse(entry)
                        : entry);
    }

    private void edit(Call call, EditArgs args) {
        SessionController session = office.live(call);
        requireWaited(session.status().waiting().stream()
                .filter(waiting -> waiting.id() == args.id())
                .anyMatch(waiting ->
                        session.edit(waiting.id(), editedText(call, waiting, args.text()), List.of(), call.sender())));
    }

    /** The page was sent the prompt masked. A guest may not move a secret into words of their own. */
    private String editedText(Call call, Submission waiting, String typed) {
        String text =
                MaskedEdit.unmask(office.workbench().masker(), waiting.prompt().text(), typed);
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

    private void option(Call call, OptionArgs args) {
        SessionController session = office.live(call);
        if (session.state().option(args.id()).filter(GuestRights::maySet).isEmpty()) {
            call.access().requireOwner();
        }
        SessionHost.await(session.setOption(args.id(), args.value(), call.sender()));
    }
}
