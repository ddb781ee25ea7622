package dev.reins.cli.changes;

import dev.reins.automation.report.ModelJson;
import dev.reins.changes.ChangesException;
import dev.reins.changes.Worktree;
import dev.reins.cli.command.Arguments;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Signals;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.client.failure.AcpException;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.worktrees.ConflictText;
import dev.reins.sessions.worktrees.WorktreeGuards;
import dev.reins.sessions.worktrees.WorktreeText;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.UsageException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.channels.ClosedByInterruptException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * {@code reins worktree merge}.
 *
 * @param commands finds the commands through which the agent is handed a conflict
 */
record WorktreeMergeAction(Invocation call, Worktrees.SavedWorktree known, Function<String, Subcommand> commands) {
    private static final List<Flag> WAYS_OUT = List.of(Flag.OURS, Flag.THEIRS, Flag.MARKERS, Flag.ASK_AGENT);

    int run() {
        Worktree.MergeOptions options = options();
        Worktrees worktrees = new Worktrees(call.workbench());
        if (!call.has(Flag.FORCE)) {
            new WorktreeGuards(call.workbench()).requireIdle(known, List.of());
        }
        Worktree.BroughtBack brought = merge(worktrees, options);
        if (!brought.conflicts().isEmpty() && call.has(Flag.ASK_AGENT)) {
            int code = askAgent(brought.conflictDetails());
            if (code != ExitCode.OK) {
                print(brought);
                return code;
            }
            brought = merge(worktrees, options);
        }
        print(brought);
        String outcome = WorktreeText.outcome(known.tree(), options, brought);
        if (!brought.conflicts().isEmpty()) {
            call.console().block(ConflictText.lines(brought.conflictDetails()));
            throw new AcpException(outcome + " Combine the lines in either place and merge again, or add one of:\n"
                    + WAYS_OUT.stream()
                            .map(flag -> "  %-12s %s".formatted(flag, flag.help()))
                            .collect(Collectors.joining("\n")));
        }
        call.console()
                .success(outcome
                        + (brought.ignored().isEmpty() ? "" : " --ignored brings them.")
                        + (brought.superseded().isEmpty()
                                ? ""
                                : " For the rewritten lines, --ours or --theirs settles it."));
        return ExitCode.OK;
    }

    private Worktree.MergeOptions options() {
        if (WAYS_OUT.stream().filter(call::has).count() > 1) {
            throw new UsageException("Choose one of --ours, --theirs, --markers and --ask-agent.");
        } else if (call.has(Flag.MARKERS) && call.has(Flag.COMMITS)) {
            throw new UsageException("--markers cannot go with --commits, which would commit them.");
        } else if (call.has(Flag.APPROVE) && !call.has(Flag.ASK_AGENT)) {
            throw new UsageException("--approve is for the turn that --ask-agent starts.");
        }
        Worktree.Resolution resolution = call.has(Flag.OURS)
                ? Worktree.Resolution.OURS
                : call.has(Flag.THEIRS)
                        ? Worktree.Resolution.THEIRS
                        : call.has(Flag.MARKERS) ? Worktree.Resolution.MARKERS : Worktree.Resolution.NONE;
        return new Worktree.MergeOptions(resolution, call.has(Flag.COMMITS), call.has(Flag.IGNORED));
    }

    /** A signal ends a merge that has written nothing, and is too late for one that has begun to. */
    private Worktree.BroughtBack merge(Worktrees worktrees, Worktree.MergeOptions options) {
        AtomicInteger stopped = Signals.onFirstStop(Thread.currentThread()::interrupt);
        try {
            return worktrees.merge(known, options);
        } catch (ChangesException | AcpException e) {
            if (stopped.get() != 0
                    && (e.getCause() instanceof InterruptedIOException
                            || e.getCause() instanceof ClosedByInterruptException)) {
                call.console().line(Console.Color.WARNING, "■", "Interrupted. Nothing was brought back.");
                System.exit(stopped.get());
            }
            throw e;
        } finally {
            var _ = Thread.interrupted();
        }
    }

    private void print(Worktree.BroughtBack brought) {
        if (call.has(Flag.JSON)) {
            call.console().data(call.console().masker().json(ModelJson.of(brought)));
        }
    }

    /** Runs a turn in the session that was named, or else in the worktree's latest. */
    private int askAgent(List<Worktree.Conflict> conflicts) {
        String named = call.value(Flag.SESSION);
        SavedSession session = named != null
                ? call.history().find(named)
                : Worktrees.sessions(known, call.history().list()).stream()
                        .filter(each -> !each.empty())
                        .findFirst()
                        .orElseThrow(
                                () -> new AcpException("The worktree has no saved session to hand the conflict to."));
        call.history().releaseIfIdle(session.id());
        boolean live = call.liveSessions().find(session.id()) != null;
        List<String> words =
                new ArrayList<>(live ? List.of("send", session.id()) : List.of("run", "--session", session.id()));
        String approve = call.value(Flag.APPROVE);
        if (approve != null) {
            words.addAll(List.of("--approve", approve));
        }
        words.add(ConflictText.prompt(conflicts));
        call.console().waiting("Handing the conflict to " + session.agent() + " in the session " + session.shortId());
        int code = runAside(words);
        return live && code == ExitCode.OK ? runAside(List.of("wait", session.id())) : code;
    }

    private int runAside(List<String> words) {
        // Stdout is the merge's, and stdin is no part of the prompt.
        Map<String, String> env = call.environment().env();
        OutputStream stderr = new FileOutputStream(FileDescriptor.err);
        Console aside = new Console(
                InputStream.nullInputStream(), stderr, stderr, call.console().canShowStatus() ? "12" : "", env);
        aside.masker().rememberSecretsAmong(env);
        return commands.apply(words.getFirst())
                .run(new Invocation(Arguments.parse(words, env), aside, call.workbench()));
    }
}
