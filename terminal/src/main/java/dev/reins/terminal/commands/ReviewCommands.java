package dev.reins.terminal.commands;

import static dev.reins.terminal.chat.LocalCommand.command;

import dev.reins.automation.report.ChangeText;
import dev.reins.changes.ReviewScope;
import dev.reins.sessions.changes.AgentReview;
import dev.reins.sessions.changes.CodeReview;
import dev.reins.sessions.changes.ReviewComments;
import dev.reins.sessions.changes.SessionChanges;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.undo.DiffExcerpt;
import dev.reins.store.input.UsageException;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.dialog.Dialog;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.dialog.ProgressDialog;
import dev.reins.terminal.review.CommentList;
import dev.reins.terminal.review.ReviewDialog;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The commands that review a session's changes: the diff, comments on it, and another agent's findings. */
public record ReviewCommands(Chat chat) {
    private static final Pattern COMMENT = Pattern.compile("(?s)(.+?):(\\d{1,9})(?:-(\\d{1,9}))?\\s+(.+)");

    public List<LocalCommand> all() {
        return List.of(
                command(
                                "diff",
                                "[TURN|all|worktree]",
                                "Review changes: keep or revert hunks, comment on lines",
                                this::diff)
                        .offering(() -> List.of(
                                MenuItem.of("all", "The whole session"),
                                MenuItem.of("worktree", "The worktree against its base"))),
                command("comment", "PATH:LINE[-LINE] TEXT", "Comment on lines of a file", this::comment),
                command("comments", "[send]", "Keep, drop or send the comments that wait", this::comments)
                        .offering(() -> List.of(MenuItem.of("send", "Send them to the agent as one prompt"))),
                command("review", "[AGENT]", "Have another agent read the changes", this::review)
                        .offering(new AgentCommands(chat)::agents));
    }

    private void diff(String typed) {
        Tab tab = chat.tab();
        SessionController live = tab.session();
        ChangeCommands undo = new ChangeCommands(chat);
        chat.job(
                () -> {
                    live.snapshots();
                    SessionChanges session = SessionChanges.of(chat.workbench(), live);
                    ReviewScope scope =
                            typed.isEmpty() ? CodeReview.usualScope(session) : CodeReview.scope(session, typed);
                    CodeReview review = new CodeReview(session, scope);
                    if (review.files().isEmpty()) {
                        return () -> {
                            chat.note(
                                    tab, tab.isBusy() ? "No turn that has ended changed a file." : "No file differs.");
                            ChangeText.caveats(review.changes())
                                    .forEach(caveat -> chat.say(tab, Chat.NoteTone.WARNING, caveat));
                        };
                    }
                    String text = chat.isPlain()
                            ? DiffExcerpt.of(
                                    scope instanceof ReviewScope.OfSession
                                            ? session.ledger().changes()
                                            : review.changes())
                            : null;
                    Supplier<Dialog> dialog = ReviewDialog.prepare(
                            chat, tab, session, review, (request, then) -> undo.perform(tab, request, then));
                    return (Runnable) () -> {
                        if (text != null) {
                            chat.print(tab, Line.all(text, Style.PLAIN));
                        }
                        chat.open(dialog.get());
                    };
                },
                Runnable::run);
    }

    private void comment(String typed) {
        Matcher parts = COMMENT.matcher(typed);
        if (!parts.matches()) {
            throw new UsageException(
                    "Usage: /comment PATH:LINE[-LINE] TEXT. In /diff, c comments on the line at the cursor.");
        }
        Tab tab = chat.tab();
        SessionController live = tab.session();
        String path = new ChangeCommands(chat).pathOf(tab, parts.group(1));
        int first = Integer.parseInt(parts.group(2));
        int last = parts.group(3) == null ? first : Integer.parseInt(parts.group(3));
        chat.job(
                () -> new ReviewComments(SessionChanges.of(chat.workbench(), live))
                        .add(path, first, last, parts.group(4)),
                () -> chat.success(tab, "Added the comment. /comments send sends all that wait."));
    }

    private void comments(String typed) {
        if (!typed.isEmpty() && !typed.equals("send")) {
            throw new UsageException("Usage: /comments [send]");
        }
        Tab tab = chat.tab();
        SessionController live = tab.session();
        chat.job(() -> new CommentList(chat, tab, SessionChanges.of(chat.workbench(), live)), list -> {
            if (typed.isEmpty()) {
                list.open(() -> {}, () -> {});
            } else {
                chat.job(list::send, _ -> tab.command(_ -> {}));
            }
        });
    }

    private void review(String agent) {
        Tab tab = chat.tab();
        SessionController live = tab.session();
        SessionRequest like = tab.another();
        String title = (agent.isEmpty() ? tab.agentName() : agent)
                + " is reading the changes, in a session that may only read";
        CompletableFuture<Void> stopped = new CompletableFuture<>();
        ProgressDialog progress = new ProgressDialog(() -> stopped.complete(null));
        progress.setTitle(title);
        chat.open(progress);
        Consumer<String> tools = tool -> {
            progress.add(chat.lines(tool, Style.MUTED));
            chat.loop().redraw();
        };
        chat.loop()
                .job(
                        () -> {
                            SessionChanges session = SessionChanges.of(chat.workbench(), live);
                            return Map.entry(
                                    session,
                                    new AgentReview(session).run(like, agent.isEmpty() ? null : agent, tools, stopped));
                        },
                        done -> {
                            progress.close();
                            chat.success(tab, done.getValue().text());
                            if (done.getValue().findings() > 0) {
                                new CommentList(chat, tab, done.getKey()).open(() -> {}, () -> {});
                            }
                        },
                        failure -> {
                            progress.close();
                            if (failure instanceof CancellationException) {
                                chat.note(tab, "The review was stopped.");
                            } else {
                                chat.fail(failure);
                            }
                        });
    }
}
