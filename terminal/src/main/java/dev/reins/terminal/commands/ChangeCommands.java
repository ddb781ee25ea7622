package dev.reins.terminal.commands;

import dev.reins.automation.report.ChangeText;
import dev.reins.changes.Changes;
import dev.reins.changes.Ledger;
import dev.reins.changes.RestoreResult;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.undo.ActivityLines;
import dev.reins.sessions.undo.Audit;
import dev.reins.sessions.undo.DiffExcerpt;
import dev.reins.sessions.undo.RewindRequest;
import dev.reins.sessions.undo.RewindRequest.Direction;
import dev.reins.sessions.undo.SnapshotPaths;
import dev.reins.store.input.UsageException;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.dialog.ChangesDialog;
import dev.reins.terminal.dialog.Confirm;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.dialog.Pager;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.tools.VerbatimText;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** Reviewing what the turns did, and taking it back. */
public final class ChangeCommands {
    private static final String NUMBER = "0*[1-9]\\d{0,8}";
    private static final String ALL = "all";

    private final Chat chat;

    public ChangeCommands(Chat chat) {
        this.chat = chat;
    }

    public List<LocalCommand> all() {
        return List.of(
                LocalCommand.of(
                                "diff",
                                "[TURN|all]",
                                "Review what a turn changed; keep or revert each file",
                                this::diff)
                        .offering(() -> List.of(new MenuItem<>(ALL, ALL, "The whole session", false))),
                LocalCommand.of(
                        "undo",
                        "[TURN|PATH]",
                        "Take back what a turn did to the files",
                        typed -> rewind(Direction.UNDO, typed)),
                LocalCommand.of(
                        "redo",
                        "[TURN|PATH]",
                        "Put back what an undo took away",
                        typed -> rewind(Direction.REDO, typed)),
                LocalCommand.of("activity", "Show the prompts, tools, permissions and changes", this::activity));
    }

    private void diff(String typed) {
        if (!typed.isEmpty() && !typed.equals(ALL) && !typed.matches(NUMBER)) {
            throw new UsageException("Usage: /diff, /diff all, or /diff and a turn's number as /activity shows it.");
        }
        Tab tab = chat.tab();
        Ledger ledger = tab.session().snapshots();
        chat.loop().job(() -> find(ledger, typed), changes -> {
            if (changes.files().isEmpty()) {
                chat.say(
                        tab,
                        Chat.NoteTone.QUIET,
                        tab.isBusy() ? "No turn that has ended changed a file." : "No file differs.");
                ChangeText.caveats(changes).forEach(caveat -> chat.say(tab, Chat.NoteTone.WARNING, caveat));
            } else if (chat.isPlain()) {
                chat.loop().job(() -> DiffExcerpt.of(changes), text -> {
                    chat.print(tab, Line.all(text, Style.PLAIN));
                    review(tab, changes, typed.equals(ALL));
                });
            } else {
                review(tab, changes, typed.equals(ALL));
            }
        });
    }

    /** With no number, the latest turn that changed a file. */
    private static Changes find(Ledger ledger, String typed) {
        if (!typed.isEmpty()) {
            return typed.equals(ALL) ? ledger.changes() : ledger.changes(Integer.parseInt(typed));
        }
        return ledger.turns().reversed().stream()
                .filter(turn -> turn.changed() > 0)
                .findFirst()
                .map(turn -> ledger.changes(turn.number()))
                .orElseGet(ledger::changes);
    }

    private void review(Tab tab, Changes changes, boolean whole) {
        Ledger ledger = tab.session().snapshots();
        int turn = changes.turns().getLast().number();
        chat.dialogs()
                .open(new ChangesDialog(
                        whole ? "The whole session" : "Turn " + turn,
                        changes,
                        (file, then) -> chat.loop().job(() -> DiffExcerpt.of(changes.only(List.of(file))), then),
                        whole
                                ? null
                                : (file, update) -> perform(
                                        tab,
                                        new RewindRequest(
                                                file.reverted() ? Direction.REDO : Direction.UNDO,
                                                turn,
                                                List.of(file.path()),
                                                false),
                                        () -> chat.loop().job(() -> ledger.changes(turn), update))));
    }

    private void rewind(Direction direction, String line) {
        Tab tab = chat.tab();
        String typed = line.replaceFirst("(^|\\s)--force(\\s|$)", "").strip();
        boolean number = typed.matches(NUMBER);
        List<String> paths = number || typed.isEmpty()
                ? List.of()
                : SnapshotPaths.in(tab.workspace(), tab.workspace(), List.of(bare(typed)));
        perform(
                tab,
                new RewindRequest(
                        direction, number ? Integer.valueOf(typed) : null, paths, !typed.equals(line.strip())),
                () -> {});
    }

    /** A path as it is typed in quotes, or completed as a mention. */
    private static String bare(String typed) {
        String path = typed.replaceFirst("^@", "");
        return path.matches("\".+\"|'.+'")
                ? path.substring(1, path.length() - 1).replaceAll("\\\\([\"\\\\])", "$1")
                : path.replace("\\ ", " ");
    }

    /** The conversation itself tells of one that was done. */
    private void perform(Tab tab, RewindRequest wish, Runnable then) {
        SessionController session = tab.session();
        chat.loop().job(() -> session.rewind(wish), restored -> {
            String outcome = wish.outcome(restored);
            if (restored.status() == RestoreResult.RestoreStatus.CONFLICTS) {
                chat.dialogs()
                        .open(new Confirm("Overwrite later changes?", List.of(Line.of(outcome)), "Overwrite", yes -> {
                            if (yes) {
                                perform(tab, wish.forced(), then);
                            }
                        }));
                return;
            } else if (restored.status() == RestoreResult.RestoreStatus.NOTHING) {
                chat.say(tab, Chat.NoteTone.QUIET, outcome);
            }
            if (wish.paths().isEmpty()) {
                ChangeText.notCovered(restored.uncovered()).forEach(text -> chat.say(tab, Chat.NoteTone.WARNING, text));
            }
            chat.draft().filesChanged();
            then.run();
        });
    }

    private void activity() {
        SessionController session = chat.tab().session();
        chat.loop()
                .job(
                        () -> ActivityLines.of(Audit.of(chat.workbench(), session.saved()), ZoneId.systemDefault()),
                        rows -> {
                            if (rows.isEmpty()) {
                                chat.say(Chat.NoteTone.QUIET, "Nothing has happened in this session.");
                            } else {
                                chat.dialogs().open(new Pager("Activity", width -> lines(rows, width), true));
                            }
                        });
    }

    private static List<Line> lines(List<ActivityLines.ActivityLine> rows, int width) {
        List<Line> lines = new ArrayList<>();
        for (ActivityLines.ActivityLine row : rows) {
            Style style = row.alarming() ? Style.WARNING : row.lead().isEmpty() ? Style.STRONG : Style.PLAIN;
            Style quiet = row.alarming() ? Style.WARNING : Style.MUTED;
            Line lead = Line.of(row.lead(), quiet);
            Line text = VerbatimText.line(row.text(), style)
                    .plus(VerbatimText.line(row.details().isEmpty() ? "" : " · " + row.details(), quiet));
            lines.addAll(
                    width < 2 * lead.width()
                            ? lead.plus(text).wrap(width)
                            : text.wrap(width, lead, Line.EMPTY.pad(lead.width())));
        }
        return lines;
    }
}
