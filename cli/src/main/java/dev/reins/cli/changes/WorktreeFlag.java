package dev.reins.cli.changes;

import dev.reins.changes.Ledger;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.SessionFlags;
import dev.reins.cli.console.LogLevel;
import dev.reins.sessions.plan.AgentRef;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Carries out {@code --worktree}: moves the session request into a new worktree, and drops that if it went unused. */
public final class WorktreeFlag implements AutoCloseable {
    private final Invocation call;
    private final SessionRequest request;
    private Worktrees.@Nullable SavedWorktree worktree;

    public WorktreeFlag(Invocation call) {
        this.call = call;
        SessionRequest typed = SessionFlags.read(call.arguments());
        if (!call.has(Flag.WORKTREE)) {
            request = typed;
            return;
        }
        Path workspace = Objects.requireNonNullElse(typed.cwd(), Path.of("").toAbsolutePath());
        if (!(typed.session() instanceof SessionRef.Fresh)) {
            throw new UsageException("--worktree is for a new session. A saved one goes on where it was.");
        } else if (typed.agent() instanceof AgentRef.ByUrl && !typed.reach().localWorkspace()) {
            throw new UsageException(
                    "--worktree makes a folder on this machine, so with --url it needs --local-workspace.");
        } else if (!Ledger.inRepository(workspace)) {
            throw new UsageException("--worktree needs a git repository, and " + workspace + " is in none.");
        }
        worktree = new Worktrees(call.workbench()).create(workspace);
        request = typed.withCwd(worktree.tree().cwd());
    }

    public SessionRequest request() {
        return request;
    }

    /** Null if there is none, or it was dropped. */
    public Worktrees.@Nullable SavedWorktree worktree() {
        return worktree;
    }

    /** Drops the worktree now if it went unused. */
    public void dropIfUnused() {
        if (worktree != null && (!worktree.tree().exists() || new Worktrees(call.workbench()).dropIfUnused(worktree))) {
            worktree = null;
        }
    }

    @Override
    public void close() {
        dropIfUnused();
        if (worktree != null && call.console().shows(LogLevel.WARNING)) {
            String id = worktree.id();
            String next = "`reins worktree merge " + id + "` brings it back, and `reins worktree drop " + id
                    + "` removes it.";
            call.console().info("The work is in the worktree " + worktree.tree().path() + ".\n  " + next);
        }
    }
}
