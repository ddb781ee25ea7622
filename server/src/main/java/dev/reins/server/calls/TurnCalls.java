package dev.reins.server.calls;

import dev.reins.client.Session;
import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Submission;
import dev.reins.server.view.Rows;
import dev.reins.sessions.files.FileIndex;
import dev.reins.sessions.files.Mentions;
import dev.reins.sessions.host.Prompts;
import dev.reins.sessions.plan.OpenSession;
import dev.reins.sessions.share.Guests;
import dev.reins.sessions.undo.Places;
import dev.reins.store.history.Drafts;
import dev.reins.store.input.UsageException;
import dev.reins.store.masking.MaskedEdit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;

/** Prompts, the queue and the options. Any thread may use it. */
final class TurnCalls {
    private static final int KEPT_KEYS = 4096;
    private static final int SUGGESTED = 12;

    private final Office office;
    private final Uploads uploads;
    private final Map<Path, FileIndex> files = new ConcurrentHashMap<>();

    /** A window that did not hear the reply sends its prompt again, under the same key. */
    private final LinkedHashMap<String, AtomicBoolean> sent = new LinkedHashMap<>();

    TurnCalls(Office office) {
        this.office = office;
        this.uploads = new Uploads(office.workbench().surroundings());
    }

    void addTo(Calls calls) {
        calls.forSession("prompt", this::promptOnce);
        calls.forSession("attach", call -> Json.object("id", uploads.keep(call.text("name"), call.text("data"))));
        calls.forSession("mention", this::mention);
        calls.forSession("stop", Calls.doing(call -> session(call).cancel()));
        calls.forSession("stop.row", Calls.doing(this::stopRow));
        calls.forSession(
                "queue.resume",
                Calls.doing(call -> office.hosted(call).prompts().resume()));
        calls.forSession(
                "queue.remove",
                Calls.doing(call -> requireWaited(office.hosted(call).prompts().remove(call.number("id")))));
        calls.forSession(
                "queue.restore",
                Calls.doing(call -> office.hosted(call).prompts().restore(call.number("id"))));
        calls.forSession(
                "queue.move",
                Calls.doing(call -> requireWaited(session(call).queue().move(call.number("id"), call.number("to")))));
        calls.forSession("queue.edit", Calls.doing(this::edit));

        calls.forSession("option", Calls.doing(this::option));
    }

    private Session session(Call call) {
        return office.hosted(call).open().session();
    }

    /** A second try waits for the first, and is sent only if that failed. */
    private Json promptOnce(Call call) {
        AtomicBoolean done;
        synchronized (sent) {
            done = sent.computeIfAbsent(call.text("key"), _ -> new AtomicBoolean());
            if (sent.size() > KEPT_KEYS) {
                sent.pollFirstEntry();
            }
        }
        synchronized (done) {
            if (!done.get()) {
                prompt(call);
                done.set(true);
            }
        }
        return Json.object();
    }

    private void prompt(Call call) {
        List<Content> attachments = new ArrayList<>();
        call.args().get("attachments").items().forEach(id -> attachments.add(uploads.read(id.string(""))));
        attachments.addAll(mentioned(call));
        Prompt prompt = Drafts.prompt(call.text("text"), attachments);
        office.resumed(call).prompts().send(prompt, call.flag("steer"));
    }

    /** Reading them asks nobody, so a guest gets only those in the workspace. */
    private List<Content> mentioned(Call call) {
        Path workspace = office.workspace(call);
        return Mentions.in(call.text("text"), workspace, office.home()).stream()
                .filter(path -> call.access().isOwner() || Places.real(path).startsWith(Places.real(workspace)))
                .map(Drafts::file)
                .toList();
    }

    /** The files for the mention at the caret. They are listed afresh as each mention begins. */
    private Json mention(Call call) {
        String text = call.text("text");
        Mentions.Typing typing = Mentions.at(text, Math.clamp(call.number("caret"), 0, text.length()));
        if (typing == null) {
            return Json.object();
        }
        FileIndex index = files.computeIfAbsent(office.workspace(call), FileIndex::new);
        if (typing.typed().isEmpty() || !index.isReady()) {
            CompletableFuture<Boolean> listed = new CompletableFuture<>();
            index.find("", 1);
            index.refresh(() -> listed.complete(true));
            listed.completeOnTimeout(false, index.isReady() ? 200 : 10_000, TimeUnit.MILLISECONDS)
                    .join();
        }
        return Json.object(
                "start", typing.start(),
                "end", typing.end(),
                "items",
                        index.find(typing.typed(), SUGGESTED).stream()
                                .map(path -> Json.object("label", path, "insert", Mentions.spell(path)))
                                .toList());
    }

    private void stopRow(Call call) {
        Session session = session(call);
        Entry entry = office.entry(call);
        Set<String> terminals = Rows.terminalIds(entry).collect(Collectors.toSet());
        session.cancel(
                entry instanceof Entry.ToolCall tool && !tool.cancellable()
                        ? session.state().entries().stream()
                                .filter(each -> terminals.contains(each.id()))
                                .findFirst()
                                .orElse(entry)
                        : entry);
    }

    private void edit(Call call) {
        Prompts prompts = office.hosted(call).prompts();
        requireWaited(prompts.waiting().stream()
                .filter(waiting -> waiting.id() == call.number("id"))
                .anyMatch(waiting -> prompts.replace(
                        waiting.id(), Drafts.edited(waiting.prompt(), editedText(call, waiting), mentioned(call)))));
    }

    /** The page was sent the prompt masked. A guest may not move a secret into words of their own. */
    private String editedText(Call call, Submission waiting) {
        String typed = call.text("text");
        String text =
                MaskedEdit.unmask(office.workbench().surroundings().masker(), Drafts.textOf(waiting.prompt()), typed);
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

    private void option(Call call) {
        OpenSession open = office.hosted(call).open();
        if (open.session()
                .state()
                .option(call.text("id"))
                .filter(Guests::maySet)
                .isEmpty()) {
            call.access().requireOwner();
        }
        if (call.access().isOwner()) {
            open.choose(call.text("id"), call.text("value"));
        } else {
            open.session().setOption(call.text("id"), call.text("value"));
        }
    }
}
