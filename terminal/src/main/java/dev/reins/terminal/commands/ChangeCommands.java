package dev.reins.terminal.commands;

import static dev.reins.changes.RestoreRequest.Direction.REDO;
import static dev.reins.changes.RestoreRequest.Direction.UNDO;
import static dev.reins.terminal.chat.LocalCommand.command;

import dev.reins.automation.report.ChangeText;
import dev.reins.changes.Changes;
import dev.reins.changes.FileChange;
import dev.reins.changes.Ledger;
import dev.reins.changes.RestoreRequest;
import dev.reins.changes.RestoreRequest.Direction;
import dev.reins.changes.RestoreResult;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.undo.ActivityLines;
import dev.reins.sessions.undo.Audit;
import dev.reins.sessions.undo.DiffExcerpt;
import dev.reins.sessions.undo.RestoreText;
import dev.reins.sessions.undo.SnapshotPaths;
import dev.reins.store.input.UsageException;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.dialog.ChangesDialog;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.dialog.Pager;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.tools.VerbatimText;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The commands that review what the turns changed, and take it back. */
public record ChangeCommands(Chat chat) {
    private static final String NUMBER = "0*[1-9]\\d{0,8}";
    private static final String ALL = "all";

    public List<LocalCommand> all() {
        return List.of(
                command("diff", "[TURN|all]", "Review what a turn changed; keep or revert each file", this::diff)
                        .offering(() -> List.of(MenuItem.of(ALL, "The whole session"))),
                command("undo", "[TURN|PATH]", "Take back what a turn did to the files", typed -> rewind(UNDO, typed)),
                command("redo", "[TURN|PATH]", "Put back what an undo took away", typed -> rewind(REDO, typed)),
                command("activity", "Show the prompts, tools, permissions and changes", this::activity));
    }

    private void diff(String typed) {
        if (!typed.isEmpty() && !typed.equals(ALL) && !typed.matches(NUMBER)) {
            throw new UsageException("Usage: /diff, /diff all, or /diff and a turn's number as /activity shows it.");
        }
        Tab tab = chat.tab();
        SessionController session = tab.session();
        chat.job(() -> find(session.snapshots(), typed), changes -> {
            if (changes.files().isEmpty() && changes.others().isEmpty()) {
                chat.note(tab, tab.isBusy() ? "No turn that has ended changed a file." : "No file differs.");
                ChangeText.caveats(changes).forEach(caveat -> chat.say(tab, Chat.NoteTone.WARNING, caveat));
            } else if (chat.isPlain()) {
                chat.job(() -> DiffExcerpt.of(changes), text -> {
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
        for (var turn : ledger.turns().reversed()) {
            if (turn.changed() > 0) {
                return ledger.changes(turn.number());
            }
        }
        boolean othersLast = ledger.hasTurns() && ledger.turns().getLast().others() > 0;
        return othersLast ? ledger.changes(ledger.turns().getLast().number()) : ledger.changes();
    }

    private void review(Tab tab, Changes changes, boolean whole) {
        int turn = changes.turns().getLast().number();
        chat.open(new ChangesDialog(
                whole ? "The whole session" : "Turn " + turn,
                changes,
                (file, then) -> chat.job(() -> DiffExcerpt.of(changes, file), then),
                whole ? null : (file, then) -> toggleRevert(tab, turn, file, then)));
    }

    private void toggleRevert(Tab tab, int turn, FileChange file, Consumer<Changes> then) {
        SessionController session = tab.session();
        var request = RestoreRequest.of(file.reverted() ? REDO : UNDO).ofTurn(turn, List.of(file.path()));
        perform(tab, request, () -> chat.job(() -> session.snapshots().changes(turn), then));
    }

    private void rewind(Direction direction, String line) {
        Tab tab = chat.tab();
        String typed = line.replaceFirst("(^|\\s)--force(\\s|$)", "").strip();
        boolean number = typed.matches(NUMBER);
        List<String> paths = number || typed.isEmpty()
                ? List.of()
                : SnapshotPaths.in(
                        tab.workspace(),
                        tab.workspace(),
                        chat.workbench().environment().userHome(),
                        List.of(unquoted(typed)));
        boolean force = !typed.equals(line.strip());
        perform(
                tab,
                new RestoreRequest(direction, number ? Integer.valueOf(typed) : null, paths, force, true),
                () -> {});
    }

    /** A path as it is typed in quotes, or completed as a mention. */
    private static String unquoted(String typed) {
        String path = typed.replaceFirst("^@", "");
        return path.matches("\".+\"|'.+'")
                ? path.substring(1, path.length() - 1).replaceAll("\\\\([\"\\\\])", "$1")
                : path.replace("\\ ", " ");
    }

    /** An undo or redo that succeeds is reported by the transcript. */
    private void perform(Tab tab, RestoreRequest request, Runnable then) {
        SessionController session = tab.session();
        chat.job(() -> session.restore(request), restored -> {
            String outcome = RestoreText.outcome(request, restored);
            if (restored.status() == RestoreResult.RestoreStatus.CONFLICTS) {
                List<Line> body = List.of(Line.of(outcome));
                chat.confirm(
                        "Overwrite later changes?",
                        body,
                        "Overwrite",
                        () -> perform(tab, request.confirmed(restored), then));
                return;
            } else if (restored.status() == RestoreResult.RestoreStatus.UNCONFIRMED) {
                List<Line> body = new ArrayList<>(List.of(Line.of(outcome, Style.MUTED)));
                RestoreText.listing(restored).forEach(file -> body.add(Line.of(file)));
                chat.confirm(
                        RestoreText.question(restored),
                        body,
                        "Revert",
                        () -> perform(tab, request.confirmed(restored), then));
                return;
            } else if (restored.status() == RestoreResult.RestoreStatus.NOTHING) {
                chat.note(tab, outcome);
            }
            if (request.paths().isEmpty()) {
                RestoreText.caveats(restored).forEach(text -> chat.say(tab, Chat.NoteTone.WARNING, text));
            }
            chat.draft().filesChanged();
            then.run();
        });
    }

    private void activity() {
        SessionController session = chat.tab().session();
        chat.job(
                () -> ActivityLines.of(Audit.of(chat.workbench(), session.saved(), null), ZoneId.systemDefault()),
                rows -> {
                    if (rows.isEmpty()) {
                        chat.note("Nothing has happened in this session.");
                    } else {
                        chat.open(new Pager("Activity", width -> lines(rows, width), true));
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
            Line indent = Line.EMPTY.pad(lead.width());
            lines.addAll(width < 2 * lead.width() ? lead.plus(text).wrap(width) : text.wrap(width, lead, indent));
        }
        return lines;
    }
}
