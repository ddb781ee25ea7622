package dev.reins.terminal.chat;

import dev.reins.client.model.Content;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Submission;
import dev.reins.sessions.files.FileIndex;
import dev.reins.sessions.files.Mentions;
import dev.reins.store.history.PromptHistory;
import dev.reins.store.history.PromptParts;
import dev.reins.store.history.Sender;
import dev.reins.store.history.UserContent;
import dev.reins.terminal.composer.Composer;
import dev.reins.terminal.dialog.MenuItem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The draft in the composer: a new prompt with its attachments, or a waiting one that is being edited. */
public final class PromptDraft {
    private static final int MAX_SUGGESTED_FILES = 50;

    private record QueueEdit(Tab tab, Submission entry, String draft) {}

    private final Chat chat;
    private final Runnable listed;
    private final PromptHistory history;
    private final Composer composer;
    private final List<Content> attachments = new ArrayList<>();
    private final Map<Path, FileIndex> files = new HashMap<>();
    private @Nullable QueueEdit editing;

    PromptDraft(Chat chat) {
        this.chat = chat;
        this.listed = () -> chat.loop().post(chat.dialogs()::refresh);
        this.history = new PromptHistory(chat.environment());
        this.composer = new Composer(history.load());
    }

    public Composer composer() {
        return composer;
    }

    public String text() {
        return composer.editor().text();
    }

    public void set(String text) {
        composer.editor().set(text);
    }

    /** Adds words to a tab's draft, on a line of their own. */
    void append(Tab tab, String words) {
        if (words.isBlank()) {
            return;
        }
        boolean hidden = !tab.equals(chat.tab()) && chat.tabs().has(tab);
        String before = hidden ? tab.draft : text();
        String after = before.isEmpty() ? words : before + "\n" + words;
        if (hidden) {
            tab.draft = after;
        } else {
            set(after);
        }
    }

    public List<Content> attachments() {
        return attachments;
    }

    /** The waiting prompt that is being edited. */
    public @Nullable Submission editing() {
        return editing == null ? null : editing.entry();
    }

    /** The workspace's files, which are listed when they are first wanted and again after each turn. */
    public FileIndex files() {
        return files.computeIfAbsent(chat.tab().workspace(), workspace -> {
            FileIndex index = new FileIndex(workspace);
            index.refresh(listed);
            return index;
        });
    }

    public List<MenuItem<String>> suggestFiles(String typed) {
        List<String> paths = files().find(typed, MAX_SUGGESTED_FILES);
        return paths.stream().map(path -> MenuItem.of(path, "")).toList();
    }

    public void filesChanged() {
        files.values().forEach(index -> index.refresh(listed));
    }

    /** The file or folder that a person means, as typed, dropped or pasted. */
    public @Nullable Path path(String typed) {
        return Mentions.path(typed, chat.tab().workspace(), chat.home());
    }

    /** Attaches the picture that a text names, if that is all that it does. */
    public boolean attachPicture(String text) {
        boolean mayAttach = text.length() < 4096 && !isShellCommand() && !text().startsWith("/attach");
        Path path = mayAttach && text.matches("(?is).*/.*\\.(png|jpe?g|gif|webp)['\"]?\\s*") ? path(text) : null;
        if (path != null) {
            attachments.add(PromptParts.file(path));
        }
        return path != null;
    }

    /** Whether Enter would run it in the user's shell. */
    public boolean isShellCommand() {
        return editing == null && UserShell.isCommand(text());
    }

    /** Acts on the draft. It stays if that fails. */
    public void submit(boolean steer) {
        String text = text();
        if (editing != null) {
            save(editing, text);
        } else if (chat.isCommand(text)) {
            remember();
            chat.run(text.strip().substring(1));
        } else if (isShellCommand()) {
            chat.shell().run(text);
            remember();
        } else if (!text.isBlank() || !attachments.isEmpty()) {
            send(UserShell.unescape(text), steer && chat.tab().room() == null, this::remember);
        }
    }

    /** Sends the prompt that the chat was started with. It stays in the draft if that fails, or until there is an agent. */
    public void sendFirst(String prompt) {
        set(UserShell.escape(prompt));
        send(prompt, false, this::remember);
    }

    /** Sends a text with the attachments. */
    public void send(String text, boolean steer) {
        send(text, steer, () -> {});
    }

    private void send(String text, boolean steer, Runnable taken) {
        // An agent's slash command would not read a command's output, which so waits for the next prompt.
        boolean slash = !text.isBlank() && UserContent.isCommand(Prompt.of(text));
        List<Content> along = attachments.stream()
                .filter(each -> !slash || !ShellAttachment.isOne(each))
                .toList();
        if (chat.sender().send(PromptParts.prompt(text, along), steer)) {
            attachments.removeAll(along);
            taken.run();
        }
    }

    private void remember() {
        String text = composer.submit();
        if (!text.isBlank()) {
            chat.runBeforeExit(() -> history.add(text));
        }
    }

    /** Puts a waiting prompt in the composer. Nothing goes out until that ends. */
    public void edit(Submission entry) {
        stopEditing();
        Tab tab = chat.tab();
        tab.command(session -> session.prompts().pause(true));
        editing = new QueueEdit(tab, entry, text());
        set(entry.prompt().text());
    }

    private void save(QueueEdit edit, String text) {
        if (text.isBlank() && PromptParts.attachmentsOf(edit.entry().prompt()).isEmpty()) {
            remove(edit.entry());
        } else if (!edit.tab().controller().prompts().edit(edit.entry().id(), text, attachments, Sender.OWNER)) {
            editing = new QueueEdit(edit.tab(), edit.entry(), (text + "\n" + edit.draft()).strip());
            chat.say(Chat.NoteTone.WARNING, "That prompt had gone out already. Your new text is in the draft.");
        }
        stopEditing();
    }

    /** Brings back the draft from before the edit. Tells whether there was an edit. */
    public boolean stopEditing() {
        QueueEdit edit = editing;
        editing = null;
        if (edit != null) {
            set(edit.draft());
            edit.tab().command(session -> session.prompts().pause(false));
        }
        return edit != null;
    }

    public void remove(Submission entry) {
        chat.tab().command(session -> session.prompts().remove(entry.id()));
    }

    /** Moves prompts that have been withdrawn into the draft. */
    void takeBack(List<Submission> withdrawn) {
        for (Submission each : withdrawn.reversed()) {
            putBack(each.prompt().text(), PromptParts.attachmentsOf(each.prompt()));
        }
    }

    /** Puts an earlier prompt in front of what is being written. */
    public void putBack(String prompt, List<Content> attached) {
        attachments.addAll(0, attached);
        set(UserShell.escape((prompt + "\n" + text()).strip()));
    }
}
