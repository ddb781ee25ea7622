package dev.reins.terminal.commands;

import static dev.reins.terminal.chat.LocalCommand.command;

import dev.reins.client.conventions.Words;
import dev.reins.present.wording.Escapes;
import dev.reins.sessions.changes.Rewind;
import dev.reins.sessions.changes.SessionChanges;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.store.history.TurnStart;
import dev.reins.store.input.UsageException;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.dialog.ChoiceDialog;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.dialog.Picker;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** {@code /rewind}: picks a prompt, shows what going back to just before it does, and does that. */
public record RewindCommands(Chat chat) {
    public List<LocalCommand> all() {
        return List.of(
                command("rewind", "[TURN]", "Go back to just before one of your prompts (Esc Esc)", this::choose));
    }

    private void choose(String typed) {
        if (!typed.matches("|\\d{1,9}")) {
            throw new UsageException("Usage: /rewind, or /rewind and a turn's number.");
        }
        Tab tab = chat.tab();
        SessionController live = tab.session();
        chat.job(
                () -> {
                    SessionChanges session = SessionChanges.of(chat.workbench(), live);
                    return Map.entry(session, session.turnStarts());
                },
                found -> {
                    List<TurnStart> starts = found.getValue();
                    Consumer<TurnStart> ask = start -> ask(tab, new Rewind(found.getKey(), starts, start));
                    if (starts.isEmpty()) {
                        chat.note(tab, "There is no prompt to go back to.");
                    } else if (!typed.isEmpty()) {
                        ask.accept(TurnStart.find(starts, Integer.parseInt(typed)));
                    } else {
                        List<MenuItem<TurnStart>> items = starts.reversed().stream()
                                .map(start -> new MenuItem<>(start, "Turn " + start.turn(), gist(start)))
                                .toList();
                        chat.open(new Picker<>("Rewind to just before", items, ask));
                    }
                });
    }

    private static String gist(TurnStart start) {
        return Words.cut(Escapes.oneLine(start.text()), 200);
    }

    private void ask(Tab tab, Rewind rewind) {
        chat.job(rewind::preview, preview -> {
            List<Line> body = new ArrayList<>(List.of(Line.of("› " + gist(rewind.start()), Style.MUTED)));
            body.add(Line.of(preview.text(), preview.conflicts() ? Style.WARNING : Style.PLAIN));
            preview.listing().forEach(file -> body.add(Line.of(file)));
            preview.caveats().forEach(caveat -> body.add(Line.of(caveat, Style.WARNING)));
            List<MenuItem<Runnable>> choices = preview.targets().stream()
                    .map(target -> new MenuItem<Runnable>(
                            () -> perform(tab, rewind, target, preview.conflicts()),
                            target.label(preview.conflicts()),
                            ""))
                    .toList();
            chat.open(ChoiceDialog.of(
                    "Rewind to just before turn " + rewind.start().turn() + "?", body, choices));
        });
    }

    private void perform(Tab tab, Rewind rewind, Rewind.RewindTarget target, boolean force) {
        SessionRequest like = tab.another();
        chat.job(() -> rewind.begin(target, force, like), copy -> {
            if (copy != null) {
                chat.tabs().open(copy);
            }
            chat.draft().putBack(rewind.start().text(), rewind.start().attachments());
            chat.draft().filesChanged();
        });
    }
}
