package dev.reins.cli.changes;

import static java.util.Objects.requireNonNullElse;

import dev.reins.changes.Ledger;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.SessionFlags;
import dev.reins.cli.command.Signals;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.LogLevel;
import dev.reins.cli.console.SafeText;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.plan.AgentRef;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.worktrees.SetupFile;
import dev.reins.sessions.worktrees.WorktreeMaker;
import dev.reins.sessions.worktrees.WorktreeRequest;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Carries out {@code --worktree}: makes a worktree for a session request, and drops that if it went unused. */
public final class WorktreeFlag implements AutoCloseable {
    private final Invocation call;
    private final SessionRequest typed;
    private final @Nullable WorktreeMaker maker;
    private final AtomicInteger signalled = new AtomicInteger();
    private volatile boolean making;
    private boolean kept;
    private Worktrees.@Nullable SavedWorktree worktree;

    /** Checks the flags, and makes nothing yet. */
    public WorktreeFlag(Invocation call) {
        this(call, false);
    }

    /** With {@code namesSession}, {@code --name} means something without a worktree too. */
    public WorktreeFlag(Invocation call, boolean namesSession) {
        this.call = call;
        this.typed = SessionFlags.read(call.arguments());
        this.maker = call.has(Flag.WORKTREE) ? maker() : null;
        if (maker == null && ((call.has(Flag.NAME) && !namesSession) || call.has(Flag.BASE))) {
            throw new UsageException("--name and --base are for a new worktree. Add --worktree.");
        }
    }

    private WorktreeMaker maker() {
        Path workspace = Objects.requireNonNullElse(typed.cwd(), Path.of("").toAbsolutePath());
        if (!(typed.session() instanceof SessionRef.Fresh)) {
            throw new UsageException("--worktree is for a new session. A saved one goes on where it was.");
        } else if (typed.agent() instanceof AgentRef.ByUrl && !typed.reach().localWorkspace()) {
            throw new UsageException(
                    "--worktree makes a folder on this machine, so with --url it needs --local-workspace.");
        } else if (!Ledger.inRepository(workspace)) {
            throw new UsageException("--worktree needs a git repository, and " + workspace + " is in none.");
        }
        return new WorktreeMaker(
                call.workbench(),
                WorktreeRequest.of(
                        workspace,
                        call.value(Flag.NAME),
                        call.value(Flag.BASE),
                        new Planner(call.workbench()).sandboxOf(typed, workspace)));
    }

    /** The request as the command line has it. */
    public SessionRequest typed() {
        return typed;
    }

    /**
     * Makes the worktree if one is wanted, and gives the request for a session in it.
     *
     * @param mayAsk whether a person at the terminal is asked about the repository's set-up file
     * @throws CancellationException after a signal, which {@link #signalExitCode} tells
     */
    public SessionRequest prepare(boolean mayAsk) {
        if (maker == null) {
            return typed;
        }
        SetupFile file = mayAsk && call.console().isInteractive() ? maker.unacceptedSetup() : null;
        if (file != null && SetupAcceptance.ask(file, call.console())) {
            file.accept(call.folders());
        }
        making = true;
        Signals.onStop(signal -> {
            if (!making || !signalled.compareAndSet(0, ExitCode.ofSignal(signal))) {
                System.exit(ExitCode.ofSignal(signal));
            }
            maker.stop();
        });
        try {
            worktree = maker.make(new ConsoleProgress(call.console())).worktree();
        } finally {
            making = false;
            call.console().clearStatus();
        }
        if (signalled.get() != 0) {
            throw new CancellationException();
        }
        return typed.withCwd(worktree.tree().cwd());
    }

    public int signalExitCode() {
        return signalled.get();
    }

    /** A terminal shows the set-up's latest line. Any other stderr gets its lines only at the level info. */
    private record ConsoleProgress(Console console) implements WorktreeMaker.Progress {
        @Override
        public void step(String text) {
            if (console.shows(LogLevel.WARNING)) {
                console.waiting(text);
            }
        }

        @Override
        public void output(String line) {
            if (console.shows(LogLevel.INFO)) {
                console.note(line);
            } else if (console.shows(LogLevel.WARNING) && !line.isBlank()) {
                console.status("  " + SafeText.label(line, 200));
            }
        }

        @Override
        public void warning(String text) {
            console.warning(text);
        }
    }

    /** Null if there is none, or it was dropped. */
    public Worktrees.@Nullable SavedWorktree worktree() {
        return worktree;
    }

    /** A session works in it, whose first prompt may not be on the disk yet. */
    public void keep() {
        kept = true;
    }

    /** Drops the worktree now if it went unused. */
    public void dropIfUnused() {
        if (worktree != null
                && !kept
                && (!worktree.tree().exists() || new Worktrees(call.workbench()).dropIfUnused(worktree))) {
            worktree = null;
        }
    }

    @Override
    public void close() {
        dropIfUnused();
        if (worktree != null && call.console().shows(LogLevel.WARNING)) {
            String id = requireNonNullElse(call.value(Flag.NAME), worktree.id());
            String next = "`reins worktree merge " + id + "` brings it back, and `reins worktree drop " + id
                    + "` removes it.";
            call.console().info("The work is in the worktree " + worktree.tree().path() + ".\n  " + next);
        }
    }
}
