package dev.reins.terminal.face;

import dev.reins.client.model.Submission;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.chat.PromptDraft;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.commands.CommandPalette;
import dev.reins.terminal.commands.ModeCycle;
import dev.reins.terminal.dialog.Dialog;
import dev.reins.terminal.keys.Input;
import java.time.Duration;
import java.util.List;

/** Decides what each key does in the chat, by what is open. */
public final class ChatKeys {
    private static final Duration SECOND_PRESS = Duration.ofSeconds(2);

    private static final Duration SECOND_ESCAPE = Duration.ofMillis(500);
    private static final String REWIND = "rewind";

    private final Chat chat;
    final Suggestions suggestions;
    private final ModeCycle modes;
    private long presses;
    private boolean quitting;

    /** The number of the press that was an Esc with nothing to do, while a second one would count; else negative. */
    private long idleEscape = -1;

    private boolean afterCtrlX;

    public ChatKeys(Chat chat) {
        this.chat = chat;
        this.suggestions = new Suggestions(chat);
        this.modes = new ModeCycle(chat);
    }

    /** Whether another Ctrl+C quits. */
    boolean isQuitting() {
        return quitting;
    }

    public void press(Input input) {
        if (input instanceof Input.End) {
            chat.quit(129);
        }
        if (input instanceof Input.End || input instanceof Input.Resize) {
            return;
        }
        boolean again = quitting;
        boolean chord = afterCtrlX;
        presses++;
        quitting = false;
        afterCtrlX = false;
        Dialog dialog = chat.dialogs().current();
        if (dialog != null && chat.dialogs().isArmed() && !input.is("ctrl+z")) {
            inDialog(dialog, input);
        } else if (chat.draft().composer().isSearching() && !input.is("ctrl+z")) {
            chat.draft().composer().press(input.is("ctrl+c") ? new Input.Key("esc") : input);
            suggestions.dismiss();
        } else if (chord && input.is("ctrl+e")) {
            chat.run("editor");
        } else if (!suggestions.press(input) && !(input instanceof Input.Key && shortcut(input.name(), again))) {
            type(input);
        }
    }

    /** A question does not keep the user from commands or other sessions, and Ctrl+C stops its whole turn. */
    private void inDialog(Dialog dialog, Input input) {
        boolean typesSlash = input instanceof Input.Chars(String text) && text.startsWith("/");
        if (!chat.questions().isAsking(dialog)) {
            dialog.press(input);
        } else if (chat.dialogs().yieldsToDraft(input)) {
            type(input);
        } else if (input.is("esc", "ctrl+c") && chat.shell().stop()) {
            return;
        } else if (input.is("ctrl+c") && chat.tab().isBusy()) {
            chat.sender().stop();
        } else if (dialog.typing() == Dialog.TypingMode.UNUSED && typesSlash) {
            CommandPalette.open(chat).press(input);
        } else if (!(input.is("ctrl+p", "ctrl+o", "ctrl+s", "ctrl+n", "alt+n") && shortcut(input.name(), false))) {
            chat.dialogs().press(dialog, input);
        }
    }

    private boolean shortcut(String key, boolean again) {
        PromptDraft draft = chat.draft();
        Tab tab = chat.tab();
        switch (key) {
            case "enter" -> draft.submit(true);
            case "tab" -> {
                if (!draft.isShellCommand() && (tab.isBusy() || tab.phase() == SessionStatus.Phase.STARTING)) {
                    draft.submit(false);
                }
            }
            case "esc" -> {
                if (!(draft.stopEditing()
                        || chat.shell().stop()
                        || chat.sender().stop())) {
                    escapeWhileIdle();
                }
            }
            case "shift+tab" -> modes.next();
            case "ctrl+c" -> interrupt(again);
            case "ctrl+x" -> afterCtrlX = true;
            default -> {
                return conditional(key, draft, tab);
            }
        }
        return true;
    }

    private boolean conditional(String key, PromptDraft draft, Tab tab) {
        List<Submission> waiting = tab.waiting();
        if (key.equals("ctrl+d") && draft.text().isEmpty() && (!tab.isInOwnTurn() || tab.outlivesChat())) {
            chat.run("quit");
            return true;
        } else if (key.equals("alt+up") && draft.editing() == null && !waiting.isEmpty()) {
            draft.edit(waiting.getLast());
            return true;
        }
        for (LocalCommand command : chat.commands().values()) {
            if (command.key().equals(key)) {
                chat.run(command.name());
                return true;
            }
        }
        return false;
    }

    /** The second such Esc in a row rewinds. */
    private void escapeWhileIdle() {
        if (chat.dialogs().current() != null) {
            return;
        }
        long mine = presses;
        boolean second = idleEscape == mine - 1;
        idleEscape = second ? -1 : mine;
        if (!second) {
            chat.loop().after(SECOND_ESCAPE, () -> idleEscape = idleEscape == mine ? -1 : idleEscape);
        } else if (chat.commands().containsKey(REWIND)) {
            chat.run(REWIND);
        }
    }

    /** A turn that is slow to stop does not keep the user from leaving, and nor does another peer's. */
    private void interrupt(boolean again) {
        PromptDraft draft = chat.draft();
        Tab tab = chat.tab();
        boolean stoppable = !tab.isStopping() && (!tab.isBusy() || tab.isInOwnTurn());
        if (again) {
            chat.run("quit");
        } else if (draft.stopEditing()
                || chat.shell().stop()
                || (stoppable && chat.sender().stop())) {
            return;
        } else if (!draft.text().isEmpty() || !draft.attachments().isEmpty()) {
            draft.set("");
            draft.attachments().clear();
        } else {
            quitting = true;
            long mine = presses;
            chat.loop().after(SECOND_PRESS, () -> quitting &= presses != mine);
        }
    }

    private void type(Input input) {
        String text = input.text();
        if (text.length() < 2 || !chat.draft().attachPicture(text)) {
            chat.draft().composer().press(input);
        }
        if (input.name().endsWith("up") || input.name().endsWith("down")) {
            suggestions.dismiss();
        } else {
            chat.dialogs().typed();
        }
    }
}
