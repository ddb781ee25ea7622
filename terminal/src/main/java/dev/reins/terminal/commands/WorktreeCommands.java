package dev.reins.terminal.commands;

import static dev.reins.terminal.chat.LocalCommand.command;

import dev.reins.changes.Worktree;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.worktrees.WorktreeText;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.store.input.UsageException;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.dialog.Picker;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** The command that starts a session in a worktree, and merges or drops that worktree. */
public record WorktreeCommands(Chat chat) {
    private static final List<MenuItem<String>> ACTIONS = List.of(
            MenuItem.of("new", "Start a session in a new worktree"),
            MenuItem.of("merge", "Bring this worktree's work back, uncommitted"),
            MenuItem.of("drop", "Remove this worktree and its branch"));

    public List<LocalCommand> all() {
        return List.of(command("worktree", "[new|merge|drop]", "Work apart from your own files", this::run)
                .offering(() -> ACTIONS));
    }

    private void run(String action) {
        Tab tab = chat.tab();
        switch (action) {
            case "" -> chat.open(new Picker<>("Worktree", ACTIONS, this::run));
            case "new" -> {
                SessionRequest request = tab.another();
                chat.job(() -> create(tab.workspace(), request), chat.tabs()::open);
            }
            case "merge" -> withWorktree(tab, known -> merge(tab, known.tree()));
            case "drop" -> withWorktree(tab, known -> askToDrop(tab, known));
            default -> throw new UsageException("Usage: /worktree new, /worktree merge or /worktree drop");
        }
    }

    private Worktrees worktrees() {
        return new Worktrees(chat.workbench());
    }

    /** From within a worktree, the new one is of the same origin, so that its work goes back there. */
    private SessionPlan create(Path workspace, SessionRequest request) {

        // A request that cannot be planned fails here, and leaves no worktree behind.
        chat.plan(request);
        Path cwd = worktrees().createBeside(workspace).tree().cwd();
        return chat.plan(request.withCwd(cwd));
    }

    private void withWorktree(Tab tab, Consumer<Worktrees.SavedWorktree> action) {
        if (tab.isBusy()) {
            throw new UsageException("The agent is at work there. Wait for the turn, or stop it.");
        }
        chat.job(() -> worktrees().around(tab.workspace()), known -> {
            if (known == null) {
                throw new UsageException("This session is not in a worktree. /worktree new starts one that is.");
            }
            action.accept(known);
        });
    }

    private void merge(Tab tab, Worktree tree) {
        chat.job(tree::bringBack, brought -> {
            Chat.NoteTone tone = brought.conflicts().isEmpty() ? Chat.NoteTone.GOOD : Chat.NoteTone.BAD;
            chat.say(tab, tone, WorktreeText.outcome(tree, brought));
        });
    }

    private void askToDrop(Tab tab, Worktrees.SavedWorktree known) {
        SessionRequest home = tab.another().withCwd(known.home());
        chat.job(known.tree()::unmerged, work -> {
            Line state = work.isEmpty()
                    ? Line.of("All its work has been brought back.")
                    : Line.of(WorktreeText.loss(work), Style.WARNING);
            List<Line> body = List.of(state, Line.of("This session closes, and stays in the history.", Style.MUTED));
            Runnable drop = () -> chat.job(() -> chat.plan(home), plan -> drop(tab, known, !work.isEmpty(), plan));
            chat.confirm("Drop this worktree?", body, "Drop", drop);
        });
    }

    private void drop(Tab tab, Worktrees.SavedWorktree known, boolean force, SessionPlan next) {
        chat.tabs().replace(tab, next, () -> {
            worktrees().drop(known, force);
            chat.loop().post(() -> chat.success("Dropped the worktree and its branch."));
        });
    }
}
