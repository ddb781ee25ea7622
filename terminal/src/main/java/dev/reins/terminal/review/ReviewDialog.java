package dev.reins.terminal.review;

import static java.util.Objects.requireNonNull;

import dev.reins.automation.report.ChangeText;
import dev.reins.changes.FileChange;
import dev.reins.changes.RestoreRequest;
import dev.reins.changes.RestoreRequest.Direction;
import dev.reins.changes.ReviewLine;
import dev.reins.changes.ReviewScope;
import dev.reins.sessions.changes.CodeReview;
import dev.reins.sessions.changes.ReviewComments;
import dev.reins.sessions.changes.ReviewedFile;
import dev.reins.sessions.changes.SessionChanges;
import dev.reins.sessions.desktop.UserEditor;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.composer.TextEditor;
import dev.reins.terminal.dialog.Dialog;
import dev.reins.terminal.dialog.DialogLayout;
import dev.reins.terminal.dialog.Menu;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.dialog.Picker;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The review of a session's changes: the files above the diff of one, with keys to keep and revert hunks and to comment on lines. Keys
 * that come while a command is at work wait for it.
 */
public final class ReviewDialog extends Dialog {
    private static final int MAX_FILE_ROWS = 6;

    /** Carries out an undo or a redo of a whole file, with the questions that it may take, and goes on if it was done. */
    @FunctionalInterface
    public interface FileUndo {
        void perform(RestoreRequest request, Runnable then);
    }

    private final Chat chat;
    private final SessionChanges session;
    private final CommentList comments;
    private final FileUndo undo;
    private final Menu<Integer> files = new Menu<>();
    private final TextEditor comment = new TextEditor();
    private final Deque<Input> waiting = new ArrayDeque<>();
    private ReviewState state;
    private @Nullable ReviewPane pane;
    private Line message = Line.EMPTY;
    private boolean commenting;
    private boolean busy;

    private ReviewDialog(Chat chat, Tab tab, SessionChanges session, ReviewState state, FileUndo undo) {
        this.chat = chat;
        this.session = session;
        this.comments = new CommentList(chat, tab, session);
        this.undo = undo;
        this.state = state;
        show(state);
    }

    /** Reads a review's first file, which blocks, and gives the way to its dialog for the chat's loop. */
    public static Supplier<Dialog> prepare(
            Chat chat, Tab tab, SessionChanges session, CodeReview review, FileUndo undo) {
        ReviewState state = ReviewState.read(session, review, null);
        return () -> new ReviewDialog(chat, tab, session, state, undo);
    }

    private void show(ReviewState now) {
        ReviewLines lines = now.lines();
        if (lines != null
                && pane != null
                && now.index() == state.index()
                && pane.file().version().equals(lines.file.version())) {
            pane.update(lines);
        } else {
            pane = lines == null ? null : new ReviewPane(lines);
        }
        state = now;
        files.show(now.files());
        files.select(item -> item.value() == now.index());
    }

    @Override
    public boolean isFullScreen() {
        return true;
    }

    @Override
    public View view(int cells, int height) {
        int width = Math.max(1, cells - 1);
        List<Line> above = new ArrayList<>(List.of(state.heading().cut(width)));
        for (String caveat : height < 20
                ? List.<String>of()
                : ChangeText.caveats(state.review().changes())) {
            above.addAll(DialogLayout.firstRows(Line.of(caveat, Style.WARNING).wrap(width), 2, width));
        }
        above.addAll(files.rows(width, Math.clamp(height / 5, 1, MAX_FILE_ROWS)));
        String position = pane == null || pane.file().hunks().isEmpty() ? "" : " " + pane.position() + " ";
        above.add(Line.of("─".repeat(Math.max(0, width - position.length() - 2)) + position + "──", Style.MUTED));
        View keys = commenting
                ? DialogLayout.textField(comment, false, width, Math.max(1, height / 4))
                        .between(
                                List.of(),
                                List.of(DialogLayout.hints(
                                        List.of("Enter add the comment", "Alt+Enter new line", "Esc back"), width)))
                : View.of(hints(width));
        List<Line> notice =
                DialogLayout.firstRows(message.isEmpty() ? List.of(Line.EMPTY) : message.wrap(width), 2, width);
        int room =
                Math.max(1, height - above.size() - notice.size() - keys.rows().size());
        List<Line> diff = pane == null ? List.of(Line.of("No file differs.", Style.MUTED)) : pane.rows(width, room);
        return keys.between(Line.concat(above, diff, notice), List.of()).clipped(width, height);
    }

    private List<Line> hints(int width) {
        String what = pane != null && pane.isSelecting() ? " lines" : " hunk";
        long kept = state.keptComments();
        return List.of(
                DialogLayout.hints(
                        List.of(
                                "k keep" + what,
                                "r revert" + what,
                                "c comment",
                                kept == 0 ? "" : "s send " + kept,
                                "v select",
                                "e editor",
                                "Space read"),
                        width),
                DialogLayout.hints(
                        List.of(
                                "n/p hunk",
                                state.files().size() > 1 ? "←→ file" : "",
                                "K/R whole file",
                                "t scope",
                                state.comments().isEmpty() ? "" : "l comments",
                                "Esc back"),
                        width));
    }

    @Override
    public void press(Input input) {
        if (input instanceof Input.Chars(String text)) {
            text.codePoints().forEach(each -> waiting.add(new Input.Chars(Character.toString(each))));
        } else {
            waiting.add(input);
        }
        takeWaiting();
    }

    private void takeWaiting() {
        while (!busy && !isDone() && !waiting.isEmpty()) {
            Input input = waiting.remove();
            message = input instanceof Input.Resize ? message : Line.EMPTY;
            if (commenting) {
                type(input);
            } else {
                command(
                        input instanceof Input.Chars(String text)
                                ? text
                                : input instanceof Input.End ? "esc" : input.name());
            }
        }
    }

    /** The words of a comment that is left stay for the next. */
    private void type(Input input) {
        ReviewPane open = requireNonNull(pane);
        if (DialogLayout.isCancel(input) || (input.is("enter") && comment.text().isBlank())) {
            commenting = false;
        } else if (input.is("enter")) {
            String text = comment.text();
            commenting = false;
            change(
                    () -> new ReviewComments(session).add(open.file(), open.first(), open.last(), text),
                    () -> comment.set(""));
        } else {
            comment.press(input);
        }
    }

    private void command(String key) {
        ReviewPane open = pane;
        switch (key) {
            case "esc", "ctrl+c", "q" -> {
                if (open != null && open.isSelecting()) {
                    open.select(false);
                } else {
                    finish();
                }
            }
            case "t" -> chat.job(() -> CodeReview.scopes(session), this::offerScopes);
            case "l" -> comments.open(() -> change(() -> {}, () -> {}), this::finish);
            case "s" -> work(comments::send, _ -> finish());
            case "right", "tab" -> openFile(1);
            case "left", "shift+tab" -> openFile(-1);
            default -> {
                if (open != null) {
                    inFile(key, open);
                }
            }
        }
    }

    private void inFile(String key, ReviewPane open) {
        switch (key) {
            case "down", "up" ->
                orOpenFile(open.move(key.equals("down") ? 1 : -1) || open.isSelecting(), key.equals("down") ? 1 : -1);
            case "n", "p" -> orOpenFile(open.moveToHunk(key.equals("n") ? 1 : -1), key.equals("n") ? 1 : -1);
            case "shift+down", "shift+up" -> {
                open.select(true);
                open.move(key.equals("shift+down") ? 1 : -1);
            }
            case "pagedown" -> open.move(open.page());
            case "pageup" -> open.move(-open.page());
            case "home" -> open.move(Integer.MIN_VALUE);
            case "end" -> open.move(Integer.MAX_VALUE);
            case "v" -> open.select(!open.isSelecting());
            case "c", "enter" -> commenting = true;
            case "e" -> edit(open);
            case " " ->
                change(
                        () -> state.review()
                                .setRead(open.file().change(), !open.file().read()),
                        () -> openFile(open.file().read() ? 0 : 1));
            case "r", "k" -> decide(open, key.equals("r") ? Direction.UNDO : Direction.REDO);
            case "R", "K" -> decideFile(open.file(), key.equals("R") ? Direction.UNDO : Direction.REDO);
            default -> {}
        }
    }

    private void orOpenFile(boolean moved, int step) {
        if (!moved) {
            openFile(step);
        }
    }

    private void openFile(int step) {
        ReviewState now = state;
        int index = now.index() + step;
        if (step != 0 && index >= 0 && index < now.files().size()) {
            work(() -> now.opening(index), this::show);
        }
    }

    /** Keeping goes on to the next hunk. A revert stays, so that it can be seen and taken back. */
    private void decide(ReviewPane open, Direction direction) {
        ReviewedFile file = open.file();
        ReviewedFile.ReviewedHunk lines = open.target();
        if (!file.hasLineReverts()) {
            decideFile(file, direction);
        } else if (lines == null) {
            message = Line.of("That line has not changed. n goes to the next hunk.", Style.WARNING);
        } else {
            boolean goesOn = direction == Direction.REDO
                    && !open.isSelecting()
                    && lines.verdict() == ReviewedFile.HunkVerdict.OPEN;
            change(
                    () -> state.review().decide(file, lines.first(), lines.last(), direction),
                    () -> orOpenFile(!goesOn || open.moveToHunk(1), 1));
        }
    }

    private void decideFile(ReviewedFile file, Direction direction) {
        RestoreRequest request = state.review().wholeFileRequest(file.change(), direction);
        if (!file.change().author().isAgent()
                && (request == null || !state.review().canRevert(file.change()))) {
            message = Line.of("That change is not the agent's.", Style.WARNING);
        } else if (request != null) {
            undo.perform(request, () -> change(() -> {}, () -> {}));
        } else {
            change(() -> state.review().decideFile(file, direction), () -> {});
        }
    }

    private void edit(ReviewPane open) {
        ReviewLine line = open.atCursor();
        try {
            Map<String, String> env = chat.environment().env();
            UserEditor editor = UserEditor.of(env);
            int status = chat.screen()
                    .handOver(editor.open(open.file().location(), line == null ? 1 : line.diskNumber(), env));
            change(
                    () -> {},
                    () -> message = Line.of(
                            status == 0
                                    ? ""
                                    : "The editor (" + editor.command() + ") ended with status " + status + ".",
                            Style.WARNING));
        } catch (IOException e) {
            message = Line.of(String.valueOf(e.getMessage()), Style.BAD);
        }
    }

    private void offerScopes(List<ReviewScope> scopes) {
        List<MenuItem<ReviewScope>> items = scopes.stream()
                .map(scope -> new MenuItem<>(scope, CodeReview.titleOf(scope), "")
                        .currentIf(state.review().scope()))
                .toList();
        chat.open(new Picker<>(
                "Show the changes of",
                items,
                scope -> work(() -> ReviewState.read(session, new CodeReview(session, scope), null), this::show)));
    }

    /** Does a command beside the loop, and shows the review as it then stands. */
    private void change(Runnable command, Runnable then) {
        ReviewScope scope = state.review().scope();
        FileChange open = pane == null ? null : pane.file().change();
        work(
                () -> {
                    command.run();
                    return ReviewState.read(session, new CodeReview(session, scope), open);
                },
                now -> {
                    show(now);
                    chat.draft().filesChanged();
                    then.run();
                });
    }

    /** After a failure the keys that wait are dropped, since they counted on its success. */
    private <T> void work(Supplier<T> job, Consumer<T> then) {
        busy = true;
        chat.loop()
                .job(
                        job,
                        result -> {
                            busy = false;
                            then.accept(result);
                            takeWaiting();
                        },
                        failure -> {
                            busy = false;
                            waiting.clear();
                            message = chat.lines(
                                            String.valueOf(failure.getMessage()).replace('\n', ' '), Style.BAD)
                                    .getFirst();
                        });
    }

    /** The plain chat has commands in its place. */
    @Override
    public List<Line> ask() {
        finish();
        List<Line> lines = new ArrayList<>(List.of(state.heading()));
        state.review()
                .files()
                .forEach(file -> lines.add(Line.of(ChangeText.name(file.path()) + ": " + ChangeText.describe(file))));
        ChangeText.caveats(state.review().changes()).forEach(caveat -> lines.add(Line.of(caveat)));
        lines.add(
                Line.of(
                        "/undo PATH reverts one file, /undo PATH:LINE one hunk, and /redo PATH keeps it after all. /comment PATH:LINE TEXT adds a comment."));
        return lines;
    }
}
