package dev.reins.terminal.review;

import static java.util.Objects.requireNonNull;

import dev.reins.client.conventions.Words;
import dev.reins.present.wording.Escapes;
import dev.reins.sessions.changes.LocatedComment;
import dev.reins.sessions.changes.ReviewComments;
import dev.reins.sessions.changes.SessionChanges;
import dev.reins.store.history.ReviewComment;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.dialog.ChoiceDialog;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.dialog.Picker;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.tools.VerbatimText;
import java.util.ArrayList;
import java.util.List;

/** The list of the comments that wait, in which each is read with its code and kept, changed or dropped, and from which they are sent. */
public record CommentList(Chat chat, Tab tab, SessionChanges session) {
    private static final int MAX_CODE_LINES = 12;

    private ReviewComments comments() {
        return new ReviewComments(session);
    }

    /** {@code left} runs when the user leaves the list, and {@code sent} when they have sent the comments. */
    public void open(Runnable left, Runnable sent) {
        chat.job(comments()::all, all -> {
            if (all.isEmpty()) {
                chat.note(tab, "No comment waits. In /diff, c comments on a line.");
                left.run();
                return;
            }
            Runnable back = () -> open(left, sent);
            List<MenuItem<Runnable>> items = new ArrayList<>();
            for (LocatedComment each : all) {
                String state = each.state().isEmpty() ? "" : "(" + each.state() + ") ";
                items.add(new MenuItem<>(
                        () -> read(each, back),
                        each.place(),
                        state + Escapes.oneLine(each.comment().text())));
            }
            long kept = all.stream().filter(each -> each.comment().kept()).count();
            if (kept < all.size()) {
                items.add(new MenuItem<>(
                        () -> chat.job(
                                () -> all.forEach(
                                        each -> comments().keep(each.comment().id(), null)),
                                back),
                        "Keep all",
                        ""));
            }
            if (kept > 0) {
                items.add(new MenuItem<>(
                        () -> chat.job(this::send, _ -> sent.run()),
                        "Send " + Words.count(kept, "comment") + " to " + tab.agentName(),
                        ""));
            }
            chat.open(new Picker<>("Comments", items, Runnable::run).onLeave(left));
        });
    }

    private void read(LocatedComment located, Runnable back) {
        ReviewComment comment = located.comment();
        List<Line> body = new ArrayList<>(Line.of(located.state(), Style.MUTED).unlessEmpty());
        comment.code().stream()
                .limit(MAX_CODE_LINES)
                .forEach(line -> body.add(VerbatimText.line(
                        line, line.startsWith("+") ? Style.GOOD : line.startsWith("-") ? Style.BAD : Style.MUTED)));
        body.addAll(Line.all(comment.text(), Style.PLAIN));
        Runnable keep = () -> chat.job(() -> comments().keep(comment.id(), null), back);
        Runnable reword = () -> chat.open(new MessageDialog(
                chat,
                located.place(),
                List.of(),
                comment.text(),
                "keep",
                (text, accepted) -> chat.job(
                        () -> {
                            if (accepted) {
                                comments().keep(comment.id(), text);
                            }
                        },
                        back)));
        Runnable drop = () -> chat.job(() -> comments().drop(comment.id()), back);
        chat.open(ChoiceDialog.of(
                located.place(),
                body,
                List.of(
                        new MenuItem<>(keep, "Keep", ""),
                        new MenuItem<>(reword, "Change the words", ""),
                        new MenuItem<>(drop, "Drop", "")),
                back));
    }

    /** It blocks, and gives how many were sent. */
    public int send() {
        return comments().send(requireNonNull(session.live()));
    }
}
