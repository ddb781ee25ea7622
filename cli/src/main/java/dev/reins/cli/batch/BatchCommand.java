package dev.reins.cli.batch;

import dev.reins.automation.TaskResult;
import dev.reins.cli.command.Arguments;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.SessionFlags;
import dev.reins.cli.command.Signals;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.sessions.batch.BatchRun;
import dev.reins.sessions.batch.JobStatus;
import dev.reins.sessions.batch.TaskDefaults;
import dev.reins.sessions.batch.TaskFile;
import dev.reins.sessions.confinement.SandboxPlan;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.worktrees.WorktreeRequest;
import dev.reins.store.input.UsageException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs a file of tasks, and prints one line of JSON for each task and agent. */
public final class BatchCommand implements Subcommand {
    private static final Set<Flag> OWN_FLAGS = Set.of(
            Flag.TIMEOUT,
            Flag.IDLE_TIMEOUT,
            Flag.NO_SAVE,
            Flag.JOBS,
            Flag.MAX_COST,
            Flag.CHECK_TIMEOUT,
            Flag.RERUN,
            Flag.NAME,
            Flag.BASE);

    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "batch",
                "TASKS.jsonl|- [FLAGS] [-- COMMAND...]",
                "Run many tasks, each in its own worktree, and keep their patches",
                """
                Each line is a task. Only id and prompt are required, and the flags stand in for the rest:

                  {"id": "tests", "prompt": "Fix the test", "agent": "claude", "cwd": "app", "check": "make test"}

                With a list as "agent", or several --agent, a task runs on each and they are compared.
                Limits hold for each task. Nobody is asked: what --approve does not grant is declined.
                Run again, a batch skips what has finished.

                  reins batch tasks.jsonl --jobs 3 --approve auto > results.jsonl

                Exit codes: 0 all succeeded, 2 a bad line, 130 interrupted. Otherwise the code that
                `reins run` gives for the failures if they agree, and 1 if they do not.
                """,
                Flag.union(SessionFlags.NEW_SESSION, OWN_FLAGS));
    }

    @Override
    public String help(Flag flag) {
        return flag == Flag.NAME ? "Name the worktrees' branches BRANCH/ID (default: reins/ID)" : flag.help();
    }

    @Override
    public int run(Invocation call) {
        Arguments arguments = call.arguments();
        Console console = call.console();
        int jobs = arguments.count(Flag.JOBS, 1);
        WorktreeRequest named =
                WorktreeRequest.of(Path.of(""), call.value(Flag.NAME), call.value(Flag.BASE), SandboxPlan.NONE);
        TaskDefaults defaults = new TaskDefaults(
                SessionFlags.read(arguments),
                arguments.values(Flag.AGENT),
                arguments.duration(Flag.TIMEOUT),
                arguments.duration(Flag.IDLE_TIMEOUT),
                arguments.duration(Flag.CHECK_TIMEOUT),
                arguments.amount(Flag.MAX_COST),
                named.base(),
                named.branch());
        try (BatchRun batch = BatchRun.open(file(call), defaults, call.environment())) {
            AtomicInteger stopped = Signals.onFirstStop(() -> batch.interrupt("Interrupted."));
            console.onBrokenOutput(cause -> {
                stopped.compareAndSet(0, ExitCode.FAILURE);
                console.error(cause);
                batch.interrupt(cause);
            });
            try (BatchProgress progress = new BatchProgress(batch, console)) {
                batch.run(jobs, arguments.has(Flag.RERUN), row -> {
                    TaskResult result = row.result();
                    if (result != null) {
                        console.data(result.toJson().with("exit_code", exitCode(result, stopped.get())));
                    }
                    progress.report(row);
                });
            }
            List<JobStatus> rows = batch.rows();
            BatchSummary.print(rows, batch.folder(), call);
            return stopped.get() != 0 ? stopped.get() : exitCode(rows);
        }
    }

    private static TaskFile file(Invocation call) {
        List<String> words = call.arguments().words();
        InputStream stdin = call.console().pipedInput();
        if (words.size() == 1 && !words.getFirst().equals("-")) {
            return TaskFile.read(Path.of(words.getFirst()));
        } else if (words.size() == 1 && stdin != null) {
            return TaskFile.read("stdin", stdin);
        }
        throw new UsageException("Name one file of tasks, as in `reins batch tasks.jsonl`, or - for a pipe.");
    }

    private static int exitCode(TaskResult result, int stopped) {
        TaskResult.Failure error = result.error();
        return switch (error == null ? null : error.code()) {
            case null -> ExitCode.OK;
            case "option" -> ExitCode.USAGE;
            case "sign_in" -> ExitCode.SIGN_IN;
            case "timeout" -> ExitCode.TIMEOUT;
            case "stop_reason", "cost_limit" -> ExitCode.OTHER_STOP;
            case "declined" -> ExitCode.DECLINED;
            case "setup_failed" -> ExitCode.SETUP;
            case "interrupted" -> Math.max(stopped, ExitCode.FAILURE);
            default -> ExitCode.FAILURE;
        };
    }

    private static int exitCode(List<JobStatus> rows) {
        return rows.stream()
                .mapToInt(row -> row.result() == null ? ExitCode.FAILURE : exitCode(row.result(), 0))
                .filter(code -> code != ExitCode.OK)
                .reduce((one, other) -> one == other ? one : ExitCode.FAILURE)
                .orElse(ExitCode.OK);
    }
}
