package dev.reins.terminal.commands;

import static dev.reins.terminal.chat.LocalCommand.command;

import dev.reins.client.model.Content;
import dev.reins.client.model.Submission;
import dev.reins.store.history.PromptHistory;
import dev.reins.store.history.PromptParts;
import dev.reins.store.history.SavedQueue;
import dev.reins.store.input.UsageException;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.chat.PromptDraft;
import dev.reins.terminal.composer.ExternalEditor;
import dev.reins.terminal.composer.TextEditor;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.dialog.Picker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** The commands for the draft, its attachments and the queue. */
public final class DraftCommands {

    private static final int MAX_LABEL_CHARS = 400;
    private static final List<MenuItem<String>> QUEUE_ACTIONS = List.of(
            MenuItem.of("send", "Go on after a stop or a failure"),
            MenuItem.of("edit", "Edit the latest (Alt+Up)"),
            new MenuItem<>("add ", "add", "Queue a prompt (Tab)"),
            MenuItem.of("clear", "Remove all"));

    private final Chat chat;
    private final PromptDraft draft;

    public DraftCommands(Chat chat) {
        this.chat = chat;
        this.draft = chat.draft();
    }

    public List<LocalCommand> all() {
        TextEditor editor = draft.composer().editor();
        return List.of(
                command("attach", "FILE", "Send a file with the next prompt", this::attach)
                        .completing(this::files),
                command("resource", "URL", "Send a link with the next prompt", this::link),
                command("detach", "Drop the attachments", draft.attachments()::clear),
                command("queue", "[send|clear|edit|add TEXT]", "See and change the prompts that wait", this::queue)
                        .offering(() -> QUEUE_ACTIONS),
                command("stop", "Stop the turn, as Esc does", this::stop),
                command("history", "Bring back an earlier prompt, as Ctrl+R does", this::history),
                command("unfold", "Open the folded pastes in the draft, as Alt+O does", editor::unfold),
                command("editor", "Write the draft in $EDITOR", this::editor).onKey("alt+e"));
    }

    private List<MenuItem<String>> files(String typed) {
        Path named = typed.isBlank() ? null : draft.path(typed);
        return named != null && !Files.isDirectory(named) ? List.of() : draft.suggestFiles(typed);
    }

    private void attach(String typed) {
        Path path = draft.path(typed);
        if (path == null) {
            throw new UsageException("There is no file " + typed + ". A relative path starts at "
                    + chat.displayPath(chat.tab().workspace()) + ".");
        }
        add(PromptParts.file(path));
    }

    private void link(String address) {
        if (!address.matches("[A-Za-z][A-Za-z0-9+.-]*:\\S+")) {
            throw new UsageException("Give a whole address with no spaces, such as https://example.com/spec.");
        }
        add(PromptParts.link(address));
    }

    private void add(Content attachment) {
        draft.attachments().add(attachment);
        if (chat.isPlain()) {
            chat.success("The next prompt has " + PromptParts.nameOf(attachment) + ".");
        }
    }

    private void queue(String typed) {
        String[] words = typed.split("\\s+", 2);
        List<Submission> waiting = chat.tab().waiting();
        if (words[0].equals("add") && words.length > 1) {
            draft.send(words[1], false);
            return;
        }
        Runnable action = switch (typed) {
            case "" -> () -> pickWaiting(waiting);
            case "send" -> () -> resume(waiting);
            case "clear" -> () -> waiting.forEach(draft::remove);
            case "edit" -> () -> draft.edit(waiting.getLast());
            default -> throw new UsageException("Usage: /queue [send|clear|edit|add TEXT]");
        };
        if (waiting.isEmpty()) {
            chat.note("No prompt is waiting. During a turn, Tab or /queue add queues one.");
        } else {
            action.run();
        }
    }

    private void pickWaiting(List<Submission> waiting) {
        List<MenuItem<Submission>> items = waiting.stream()
                .map(entry -> new MenuItem<>(entry, label(entry), note(entry, true)))
                .toList();
        chat.open(new Picker<>("Queue: choose a prompt to edit", items, draft::edit)
                .on("ctrl+d", "remove", draft::remove));
    }

    private void resume(List<Submission> waiting) {
        chat.sender().resume();
        waiting.stream()
                .filter(entry -> entry.state() == Submission.State.UNCONFIRMED)
                .forEach(entry -> chat.note("\"" + label(entry) + "\" stays in /queue: " + note(entry, true) + "."));
    }

    /** A waiting prompt on one line. */
    public static String label(Submission entry) {
        String attachments = PromptParts.attachmentsOf(entry.prompt()).stream()
                .map(piece -> " +" + PromptParts.nameOf(piece))
                .collect(Collectors.joining());
        return (label(entry.prompt().text().strip()) + attachments).strip();
    }

    private static String label(String text) {
        return text.substring(0, Math.min(text.length(), MAX_LABEL_CHARS)).replaceAll("\\s+", " ");
    }

    /** A prompt that is merely held is marked only with {@code markHeld}. */
    public static String note(Submission entry, boolean markHeld) {
        if (entry.state() != Submission.State.UNCONFIRMED) {
            return markHeld && entry.state() == Submission.State.HELD ? "paused" : "";
        }
        return SavedQueue.mayLackSecret(entry.prompt())
                ? "*** may stand for a secret; edit it to send it"
                : "may have arrived; edit it to send it again";
    }

    private void stop() {
        if (!chat.shell().stop() && !chat.sender().stop()) {
            chat.note("No turn is running.");
        }
    }

    private void history() {
        List<MenuItem<String>> items = new PromptHistory(chat.environment())
                .load().reversed().stream()
                        .distinct()
                        .filter(text -> !text.equals("/history"))
                        .map(text -> new MenuItem<>(text, label(text), ""))
                        .toList();
        chat.open(new Picker<>("Earlier prompts", items, draft::set));
    }

    private void editor() {
        try {
            draft.set(ExternalEditor.edit(draft.text(), chat.environment().env(), chat.screen()::handOver));
        } catch (IOException e) {
            throw new UsageException(String.valueOf(e.getMessage()));
        }
    }
}
