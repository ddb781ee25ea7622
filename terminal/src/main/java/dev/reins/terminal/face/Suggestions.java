package dev.reins.terminal.face;

import dev.reins.sessions.files.Mentions;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.commands.CommandPalette;
import dev.reins.terminal.composer.TextEditor;
import dev.reins.terminal.dialog.Menu;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.keys.Input;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The menu under the composer: commands after a slash, their arguments, and files after an at sign. */
final class Suggestions {

    /** A draft this long is no command, and looking through it for each key would be felt. */
    private static final int MAX_COMMAND_CHARS = 2000;

    private record DraftSnapshot(String text, int caret, long changes) {}

    private final Chat chat;
    private Menu<String> menu = new Menu<>();
    private @Nullable DraftSnapshot snapshot;
    private @Nullable String dismissed;
    private Mentions.@Nullable OpenMention mention;

    /** The part of the draft that an item follows. */
    private String lead = "";

    /** Enter is to take the draft as it is typed, since no argument has been begun or chosen. */
    private boolean optional;

    Suggestions(Chat chat) {
        this.chat = chat;
    }

    /** Empty unless there is something to suggest. */
    Menu<String> menu() {
        TextEditor editor = chat.draft().composer().editor();
        DraftSnapshot now =
                new DraftSnapshot(editor.text(), editor.caret(), chat.dialogs().changes());
        if (!now.equals(snapshot)) {
            boolean retyped = snapshot == null || !snapshot.text().equals(now.text());
            menu = retyped ? new Menu<>() : menu;
            snapshot = now;
            dismissed = now.text().equals(dismissed) ? dismissed : null;
            boolean shut = dismissed != null || chat.draft().composer().isSearching();
            menu.show(shut ? List.of() : items(now.text(), now.caret()));
        }
        return menu;
    }

    private List<MenuItem<String>> items(String text, int caret) {
        mention = chat.draft().isShellCommand() ? null : Mentions.at(text, caret);
        boolean shortLine = text.length() <= MAX_COMMAND_CHARS && !text.contains("\n");
        optional = false;
        lead = "";
        if (mention != null) {
            return chat.draft().suggestFiles(mention.typed());
        } else if (!text.startsWith("/")
                || caret < text.length()
                || !shortLine
                || chat.draft().editing() != null) {
            return List.of();
        }
        int space = text.indexOf(' ');
        if (space < 0) {
            return byName(text);
        }
        LocalCommand command = chat.commands().get(text.substring(1, space));
        lead = text.substring(0, space + 1);
        optional = text.endsWith(" ") && command != null && !command.needsArgument();
        return command == null ? List.of() : command.completions().apply(text.substring(space + 1));
    }

    /** Only names count, so that Enter on an agent's unlisted command never runs one of ours whose summary fits. */
    private List<MenuItem<String>> byName(String typed) {
        String lower = typed.toLowerCase(Locale.ROOT);
        return CommandPalette.items(chat).stream()
                .filter(item -> item.label()
                        .replace("/agent ", "/")
                        .toLowerCase(Locale.ROOT)
                        .startsWith(lower))
                .sorted(Comparator.comparing(item -> !item.label().equals(typed)))
                .toList();
    }

    /** Whether the files are wanted and still being listed. */
    boolean isLoading() {
        boolean awaitsFiles = menu().isEmpty() && dismissed == null && mention != null;
        return awaitsFiles && !chat.draft().files().isReady();
    }

    /** Keeps the menu shut for the draft as it is, such as one that was recalled. */
    void dismiss() {
        dismissed = chat.draft().text();
        snapshot = null;
    }

    /** Whether the key was the menu's. */
    boolean press(Input input) {
        String chosen = input instanceof Input.Key ? menu().selected() : null;
        if (chosen == null) {
            return false;
        } else if (input.is("esc")) {
            dismiss();
        } else if (input.is("tab") || (input.is("enter") && !optional)) {
            take(chosen, input.is("enter"));
        } else {
            boolean moved = menu.press(input);
            optional &= !moved;
            return moved;
        }
        return true;
    }

    private void take(String chosen, boolean run) {
        TextEditor editor = chat.draft().composer().editor();
        if (mention != null) {
            boolean spaced = editor.text().startsWith(" ", mention.end());
            editor.replace(mention.start(), mention.end() + (spaced ? 1 : 0), Mentions.spell(chosen) + " ");
            return;
        }
        String whole = lead + chosen;
        boolean typedOut = whole.strip().equals(editor.text().strip()) && !lead.isEmpty();
        LocalCommand command = lead.isEmpty() ? chat.commands().get(chosen.substring(1)) : null;
        editor.set(whole + (!run && command != null && !command.usage().isEmpty() ? " " : ""));
        if (run && (typedOut || !whole.endsWith(" "))) {
            chat.draft().submit(true);
        }
    }
}
