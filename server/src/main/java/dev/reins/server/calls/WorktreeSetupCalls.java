package dev.reins.server.calls;

import dev.reins.server.view.PageText;
import dev.reins.sessions.confinement.SandboxPlan;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.worktrees.SetupFile;
import dev.reins.sessions.worktrees.WorktreeMaker;
import dev.reins.sessions.worktrees.WorktreeRequest;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The calls around a new worktree's set-up: the repository's own file, and the progress of a {@code create} that is under way. The
 * window gives that call a key, by which it asks after it. Any thread may use this.
 */
final class WorktreeSetupCalls {
    record SourceArgs(String cwd, @Nullable String base) {}

    /** The repository's set-up file; all null unless it waits to be accepted. */
    record UnacceptedSetup(
            @Nullable String introduction,
            @Nullable String text,
            @Nullable String digest) {}

    record AcceptArgs(String cwd, @Nullable String base, String digest) {}

    record SetupKey(String key) {}

    record SetupState(String step, List<String> lines) {}

    /** A worktree's counterpart of the workspace, and what the user should know of it. */
    record MadeWorktree(Path cwd, @Nullable String note) {}

    private static final int SHOWN_LINES = 8;

    private final CallContext context;
    private final Map<String, RunningSetup> running = new ConcurrentHashMap<>();

    WorktreeSetupCalls(CallContext context) {
        this.context = context;
    }

    void addTo(CallTable calls) {
        calls.owner.add("worktree.setup", SourceArgs.class, UnacceptedSetup.class, (_, args) -> unaccepted(args));
        calls.owner.action("worktree.accept", AcceptArgs.class, (_, args) -> accept(args));
        calls.owner.add("worktree.progress", SetupKey.class, SetupState.class, (_, args) -> {
            RunningSetup setup = running.get(args.key());
            return setup == null ? new SetupState("", List.of()) : setup.state();
        });
        calls.owner.action(
                "worktree.stop",
                SetupKey.class,
                (_, args) -> Optional.ofNullable(running.get(args.key())).ifPresent(setup -> setup.maker.stop()));
    }

    private WorktreeMaker maker(Path workspace, @Nullable String branch, @Nullable String base, SandboxPlan sandbox) {
        Path home = new Worktrees(context.workbench()).homeOf(workspace);
        return new WorktreeMaker(context.workbench(), WorktreeRequest.of(home, branch, base, sandbox));
    }

    private @Nullable SetupFile file(String cwd, @Nullable String base) {
        Path folder = context.folder(cwd);
        return folder == null
                ? null
                : maker(folder, null, base, SandboxPlan.NONE).unacceptedSetup();
    }

    private UnacceptedSetup unaccepted(SourceArgs args) {
        SetupFile file = file(args.cwd(), args.base());
        return file == null
                ? new UnacceptedSetup(null, null, null)
                : new UnacceptedSetup(file.introduction(), file.visibleText(context.masker()), file.digest());
    }

    private void accept(AcceptArgs args) {
        SetupFile file = file(args.cwd(), args.base());
        if (file != null && !file.digest().equals(args.digest())) {
            throw new UsageException(SetupFile.NAME + " has changed since it was shown. Start again to read it.");
        } else if (file != null) {
            file.accept(context.workbench().folders());
        }
    }

    MadeWorktree make(SessionPlan plan, @Nullable String branch, @Nullable String base, String key) {
        RunningSetup setup =
                new RunningSetup(maker(plan.cwd(), branch, base, plan.spec().sandboxPlan()));
        running.put(key, setup);
        try {
            return new MadeWorktree(setup.maker.make(setup).worktree().tree().cwd(), setup.note());
        } catch (CancellationException e) {
            throw new UsageException("The set-up was stopped, and the worktree removed.");
        } finally {
            running.remove(key, setup);
        }
    }

    private static final class RunningSetup implements WorktreeMaker.Progress {
        final WorktreeMaker maker;
        private final Deque<String> lines = new ArrayDeque<>();
        private final List<String> warnings = new ArrayList<>();
        private String step = "";

        RunningSetup(WorktreeMaker maker) {
            this.maker = maker;
        }

        synchronized SetupState state() {
            return new SetupState(step, List.copyOf(lines));
        }

        synchronized @Nullable String note() {
            return warnings.isEmpty() ? null : String.join(" ", warnings);
        }

        @Override
        public synchronized void step(String text) {
            step = text;
        }

        @Override
        public synchronized void output(String line) {
            lines.add(PageText.line(line, 300));
            if (lines.size() > SHOWN_LINES) {
                lines.remove();
            }
        }

        @Override
        public synchronized void warning(String text) {
            warnings.add(text);
        }
    }
}
