package dev.reins.server.calls;

import dev.reins.changes.Worktree;
import dev.reins.sessions.worktrees.WorktreeText;
import dev.reins.sessions.worktrees.Worktrees;
import org.jspecify.annotations.Nullable;

/** The calls that merge and drop a session's worktree. */
record WorktreeCalls(CallContext context) {
    record MergeOutcome(boolean conflicts, String text) {}

    record UnmergedWork(@Nullable String text) {}

    record DropArgs(boolean force) {}

    void addTo(CallTable calls) {
        calls.ownerSession.add("worktree.merge", MergeOutcome.class, this::merge);
        calls.ownerSession.add("worktree.loss", UnmergedWork.class, this::loss);
        calls.ownerSession.action("worktree.drop", DropArgs.class, this::drop);
    }

    private Worktrees.SavedWorktree worktree(PageCall call) {
        call.requireIdle();
        return new Worktrees(context.workbench()).of(call.saved());
    }

    private MergeOutcome merge(PageCall call) {
        Worktree tree = worktree(call).tree();
        Worktree.BroughtBack brought = tree.bringBack();
        return new MergeOutcome(!brought.conflicts().isEmpty(), WorktreeText.outcome(tree, brought));
    }

    private UnmergedWork loss(PageCall call) {
        Worktree.Unmerged work = worktree(call).tree().unmerged();
        return new UnmergedWork(work.isEmpty() ? null : WorktreeText.loss(work));
    }

    private void drop(PageCall call, DropArgs args) {
        Worktrees.SavedWorktree known = worktree(call);
        call.close();
        new Worktrees(context.workbench()).drop(known, args.force());
        context.index().reread(call.session());
    }
}
