package dev.reins.server.calls;

import static java.util.Objects.requireNonNullElse;

import dev.reins.changes.Worktree;
import dev.reins.client.model.Prompt;
import dev.reins.present.wording.HiddenText;
import dev.reins.server.view.DiffView;
import dev.reins.server.view.SidebarView;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.host.WorktreeActions;
import dev.reins.sessions.worktrees.ConflictText;
import dev.reins.sessions.worktrees.WorktreeGuards;
import dev.reins.sessions.worktrees.WorktreeText;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.store.history.Sender;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The calls that show, merge and drop a session's worktree. */
record WorktreeCalls(CallContext context) {
    record MergeArgs(Worktree.@Nullable Resolution resolution, boolean commits, boolean ignored) {}

    /** After a conflict, {@code lines} shows it. */
    record MergeOutcome(
            boolean conflicts, String text, @Nullable String lines) {}

    /** {@code text} says what a drop would lose, and {@code generated} what else goes. */
    record UnmergedWork(@Nullable String text, @Nullable String generated) {}

    record WorktreeReview(String size, int commits, List<String> ignored, List<DiffView.DiffFile> files) {}

    record DeletionNote(@Nullable String text) {}

    record DropArgs(boolean force) {}

    private static final int MAX_IGNORED = 20;

    void addTo(CallTable calls) {
        calls.ownerSession.add("worktree.review", WorktreeReview.class, this::review);
        calls.ownerSession.add("worktree.merge", MergeArgs.class, MergeOutcome.class, this::merge);
        calls.ownerSession.add("worktree.ask", MergeArgs.class, MergeOutcome.class, this::askAgent);
        calls.ownerSession.add("worktree.loss", UnmergedWork.class, this::loss);
        calls.ownerSession.add(
                "worktree.staying",
                DeletionNote.class,
                call -> new DeletionNote(new WorktreeGuards(context.workbench()).deletionNote(call.saved())));
        calls.ownerSession.action("worktree.drop", DropArgs.class, this::drop);
    }

    private Worktrees worktrees() {
        return new Worktrees(context.workbench());
    }

    private WorktreeActions actions(PageCall call) {
        List<SessionStatus> own = context.host().sessions().stream()
                .map(SessionController::status)
                .toList();
        return new WorktreeActions(context.workbench(), own, worktrees().of(call.saved()));
    }

    private WorktreeReview review(PageCall call) {
        Worktree tree = actions(call).worktree().tree();
        Worktree.Unmerged work = tree.unmerged();
        String diff = context.masker().text(WorktreeText.diffExcerpt(tree));
        return new WorktreeReview(
                WorktreeText.size(work),
                work.commits().size(),
                work.ignored().stream().limit(MAX_IGNORED).toList(),
                diff.isEmpty() ? List.of() : DiffView.read(diff, "", DiffView.MAX_LINES, HiddenText::characters));
    }

    private MergeOutcome merge(PageCall call, MergeArgs args) {
        return merge(call, args, _ -> {});
    }

    /** Merges, and hands the agent the conflicts if there still are any. */
    private MergeOutcome askAgent(PageCall call, MergeArgs args) {
        return merge(
                call,
                args,
                conflicts -> call.resumed()
                        .prompts()
                        .send(Prompt.of(ConflictText.prompt(conflicts)), false, Sender.PROGRAM));
    }

    private MergeOutcome merge(PageCall call, MergeArgs args, Consumer<List<Worktree.Conflict>> onConflict) {
        WorktreeActions actions = actions(call);
        Worktree.Resolution resolution = requireNonNullElse(args.resolution(), Worktree.Resolution.NONE);
        Worktree.MergeOptions options = new Worktree.MergeOptions(resolution, args.commits(), args.ignored());
        Worktree.BroughtBack brought = actions.merge(options);
        String text = WorktreeText.outcome(actions.worktree().tree(), options, brought);
        if (brought.conflicts().isEmpty()) {
            return new MergeOutcome(false, text, null);
        }
        onConflict.accept(brought.conflictDetails());
        String lines = context.masker().text(ConflictText.lines(brought.conflictDetails()));
        return new MergeOutcome(true, text, HiddenText.characters(lines));
    }

    private UnmergedWork loss(PageCall call) {
        WorktreeActions actions = actions(call);
        actions.requireOnlyOpen(SidebarView.statusOf(call.findLive()));
        Worktree.Unmerged work = actions.worktree().tree().unmerged();
        return new UnmergedWork(
                work.isEmpty() ? null : WorktreeText.loss(work),
                work.generated().isEmpty() ? null : WorktreeText.generated(work).strip());
    }

    private void drop(PageCall call, DropArgs args) {
        WorktreeActions actions = actions(call);
        actions.requireOnlyOpen(SidebarView.statusOf(call.findLive()));
        call.close();
        worktrees().drop(actions.worktree(), args.force());
        context.index().refresh();
        context.index().reread(call.session());
    }
}
