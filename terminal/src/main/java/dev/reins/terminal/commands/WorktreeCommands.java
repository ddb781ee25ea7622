package dev.reins.terminal.commands;

import dev.reins.changes.Worktree;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.worktrees.WorktreeText;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.store.input.UsageException;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.dialog.Confirm;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.dialog.Picker;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Starting a session in a worktree, and bringing its work back or dropping it. */
public final class WorktreeCommands {
    private static final List<MenuItem<String>> ACTIONS = List.of(
            new MenuItem<>("new", "new", "Start a session in a new worktree", false),
            new MenuItem<>("merge", "merge", "Bring this worktree's work back, uncommitted", false),
            new MenuItem<>("drop", "drop", "Remove this worktree and its branch", false));

    private final Chat chat;

    public WorktreeCommands(Chat chat) {
        this.chat = chat;
    }

    public List<LocalCommand> all() {
        return List.of(LocalCommand.of("worktree", "[new|merge|drop]", "Work apart from your own files", this::run)
                .offering(() -> ACTIONS));
    }

    private void run(String action) {
        Tab tab = chat.tab();
        switch (action) {
            case "" -> chat.dialogs().open(new Picker<>("Worktree", ACTIONS, this::run));
            case "new" -> create(tab.workspace(), tab.another());
            case "merge" -> withWorktree(tab, known -> merge(tab, known.tree()));
            case "drop" -> withWorktree(tab, known -> askToDrop(tab, known));
            default -> throw new UsageException("Usage: /worktree new, /worktree merge or /worktree drop");
        }
    }

    private Worktrees worktrees() {
        return new Worktrees(chat.workbench());
    }

    /** From within a worktree, the new one is of the same origin, so that its work goes back there. */
    private void create(Path workspace, SessionRequest request) {
        Planner planner = new Planner(chat.workbench());
        chat.loop()
                .job(
                        () -> {
                            planner.plan(request);
                            return planner.plan(request.withCwd(
                                    worktrees().createBeside(workspace).tree().cwd()));
                        },
                        chat.tabs()::open);
    }

    private void withWorktree(Tab tab, Consumer<Worktrees.SavedWorktree> action) {
        if (tab.isBusy()) {
            throw new UsageException("The agent is at work there. Wait for the turn, or stop it.");
        }
        chat.loop().job(() -> worktrees().around(tab.workspace()), known -> {
            if (known == null) {
                throw new UsageException("This session is not in a worktree. /worktree new starts one that is.");
            }
            action.accept(known);
        });
    }

    private void merge(Tab tab, Worktree tree) {
        chat.loop()
                .job(
                        tree::bringBack,
                        brought -> chat.say(
                                tab,
                                brought.conflicts().isEmpty() ? Chat.NoteTone.GOOD : Chat.NoteTone.BAD,
                                WorktreeText.outcome(tree, brought)));
    }

    private void askToDrop(Tab tab, Worktrees.SavedWorktree known) {
        SessionRequest home = tab.another().withCwd(known.home());
        chat.loop().job(known.tree()::unmerged, work -> {
            List<Line> body = List.of(
                    work.isEmpty()
                            ? Line.of("All its work has been brought back.")
                            : Line.of(WorktreeText.loss(work), Style.WARNING),
                    Line.of("This session closes, and stays in the history.", Style.MUTED));
            chat.dialogs().open(new Confirm("Drop this worktree?", body, "Drop", yes -> {
                if (yes) {
                    chat.loop()
                            .job(
                                    () -> new Planner(chat.workbench()).plan(home),
                                    plan -> drop(tab, known, !work.isEmpty(), plan));
                }
            }));
        });
    }

    private void drop(Tab tab, Worktrees.SavedWorktree known, boolean force, SessionPlan next) {
        chat.tabs().replace(tab, next, () -> {
            worktrees().drop(known, force);
            chat.loop().post(() -> chat.say(Chat.NoteTone.GOOD, "Dropped the worktree and its branch."));
        });
    }
}
