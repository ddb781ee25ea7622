package dev.reins.terminal.commands;

import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.worktrees.SetupFile;
import dev.reins.sessions.worktrees.WorktreeMaker;
import dev.reins.sessions.worktrees.WorktreeRequest;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.dialog.ChoiceDialog;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.dialog.ProgressDialog;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** {@code /worktree new}: asks about the repository's set-up file, shows the set-up's progress, and opens the session. */
record NewWorktree(Chat chat, Tab from) {
    private record Start(WorktreeMaker maker, @Nullable SetupFile unaccepted) {}

    void start(@Nullable String branch, @Nullable String base) {
        SessionRequest request = from.another();
        chat.job(() -> plan(request, branch, base), start -> {
            SetupFile file = start.unaccepted();
            if (file == null) {
                make(start.maker(), request);
                return;
            }
            List<Line> body = Line.concat(
                    List.of(Line.of(file.introduction(), Style.MUTED)),
                    Line.all(file.visibleText(chat.workbench().masker()).stripTrailing(), Style.PLAIN));
            Runnable accept =
                    () -> chat.job(() -> file.accept(chat.workbench().folders()), () -> make(start.maker(), request));
            chat.open(ChoiceDialog.of(
                    "Run this repository's set-up?",
                    body,
                    List.of(
                            new MenuItem<>(accept, "Accept and run", "Also in later worktrees, until its text changes"),
                            new MenuItem<Runnable>(() -> make(start.maker(), request), "Go on without it", ""))));
        });
    }

    /** From within a worktree, the new one is of the same origin, so that its work goes back there. */
    private Start plan(SessionRequest request, @Nullable String branch, @Nullable String base) {
        // A request that cannot be planned fails here, and leaves no worktree behind.
        chat.plan(request);
        Path home = new Worktrees(chat.workbench()).homeOf(from.workspace());
        WorktreeMaker maker = new WorktreeMaker(
                chat.workbench(),
                WorktreeRequest.of(home, branch, base, new Planner(chat.workbench()).sandboxOf(request, home)));
        return new Start(maker, maker.unacceptedSetup());
    }

    private void make(WorktreeMaker maker, SessionRequest request) {
        ProgressDialog dialog = new ProgressDialog(maker::stop);
        if (!chat.isPlain()) {
            chat.open(dialog);
        }
        chat.loop()
                .job(
                        () -> chat.plan(request.withCwd(maker.make(new ChatProgress(chat, dialog))
                                .worktree()
                                .tree()
                                .cwd())),
                        plan -> {
                            dialog.close();
                            chat.tabs().open(plan);
                        },
                        failure -> {
                            dialog.close();
                            if (failure instanceof CancellationException) {
                                chat.note("The set-up was stopped, and the worktree removed.");
                            } else {
                                chat.fail(failure);
                            }
                        });
    }

    /** The plain chat has no dialog, and gets only the steps. */
    private record ChatProgress(Chat chat, ProgressDialog dialog) implements WorktreeMaker.Progress {
        @Override
        public void step(String text) {
            dialog.setTitle(text);
            chat.loop().post(() -> chat.note(chat.isPlain() ? text : ""));
        }

        @Override
        public void output(String line) {
            dialog.add(chat.lines(line, Style.MUTED));
            chat.loop().redraw();
        }

        @Override
        public void warning(String text) {
            chat.loop().post(() -> chat.say(Chat.NoteTone.WARNING, text));
        }
    }
}
