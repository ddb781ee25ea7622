package dev.reins.terminal.commands;

import static dev.reins.changes.RestoreRequest.Direction.REDO;
import static dev.reins.changes.RestoreRequest.Direction.UNDO;
import static dev.reins.terminal.chat.LocalCommand.command;

import dev.reins.changes.RestoreRequest;
import dev.reins.changes.RestoreRequest.Direction;
import dev.reins.changes.RestoreResult;
import dev.reins.changes.ReviewScope;
import dev.reins.sessions.changes.CodeReview;
import dev.reins.sessions.changes.SessionChanges;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.undo.ActivityLines;
import dev.reins.sessions.undo.Audit;
import dev.reins.sessions.undo.RestoreText;
import dev.reins.sessions.undo.SnapshotPaths;
import dev.reins.store.input.UsageException;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.dialog.Pager;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.tools.VerbatimText;
import java.nio.file.Files;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The commands that take back what the turns changed, and show who did what. */
public record ChangeCommands(Chat chat) {
    private static final String NUMBER = "0*[1-9]\\d{0,8}";
    private static final Pattern AT_LINE = Pattern.compile("(.+):(\\d{1,9})");

    public List<LocalCommand> all() {
        return List.of(
                command(
                        "undo",
                        "[TURN|PATH[:LINE]]",
                        "Take back what a turn did to the files",
                        typed -> restore(UNDO, typed)),
                command("redo", "[TURN|PATH]", "Put back what an undo took away", typed -> restore(REDO, typed)),
                command("activity", "Show the prompts, tools, permissions and changes", this::activity));
    }

    private void restore(Direction direction, String line) {
        Tab tab = chat.tab();
        String typed = line.replaceFirst("(^|\\s)--force(\\s|$)", "").strip();
        boolean number = typed.matches(NUMBER);
        Matcher hunk = AT_LINE.matcher(typed);
        if (direction == UNDO && hunk.matches() && !Files.exists(tab.workspace().resolve(pathOf(tab, typed)))) {
            revertHunk(tab, pathOf(tab, hunk.group(1)), Integer.parseInt(hunk.group(2)));
            return;
        }
        List<String> paths = number || typed.isEmpty() ? List.of() : pathsOf(tab, typed);
        boolean force = !typed.equals(line.strip());
        perform(
                tab,
                new RestoreRequest(direction, number ? Integer.valueOf(typed) : null, paths, force, true),
                () -> {});
    }

    private void revertHunk(Tab tab, String path, int line) {
        SessionController live = tab.session();
        chat.job(
                () -> new CodeReview(SessionChanges.of(chat.workbench(), live), new ReviewScope.OfSession())
                        .revertHunkAt(path, line),
                chat.draft()::filesChanged);
    }

    /** A file that a person has named, as a diff names it. */
    String pathOf(Tab tab, String typed) {
        return pathsOf(tab, typed).stream().findFirst().orElseThrow(() -> new UsageException(typed + " is no file."));
    }

    /** None for the workspace itself. */
    private List<String> pathsOf(Tab tab, String typed) {
        return SnapshotPaths.in(
                tab.workspace(), tab.workspace(), chat.workbench().environment().userHome(), List.of(unquoted(typed)));
    }

    /** A path as it is typed in quotes, or completed as a mention. */
    static String unquoted(String typed) {
        String path = typed.replaceFirst("^@", "");
        return path.matches("\".+\"|'.+'")
                ? path.substring(1, path.length() - 1).replaceAll("\\\\([\"\\\\])", "$1")
                : path.replace("\\ ", " ");
    }

    /** An undo or redo that succeeds is reported by the transcript. */
    void perform(Tab tab, RestoreRequest request, Runnable then) {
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
