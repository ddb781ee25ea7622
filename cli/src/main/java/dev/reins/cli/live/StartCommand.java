package dev.reins.cli.live;

import dev.reins.cli.changes.WorktreeFlag;
import dev.reins.cli.command.Arguments;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.cli.run.RunFormat;
import dev.reins.cli.run.RunPrompt;
import dev.reins.client.json.Json;
import dev.reins.client.model.Prompt;
import dev.reins.sessions.host.DroppedWorktreeNotice;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.store.history.SessionNames;
import dev.reins.store.input.UsageException;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** {@code reins start}. */
public final class StartCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "start",
                "[--name NAME] [FLAGS] [PROMPT|-] [-- COMMAND...]",
                "Start an agent on a prompt in the background, and print the session's id",
                """
                It returns once the session is open. What --approve does not grant waits for you.
                  reins start --agent claude --worktree --name login "Fix the login test"
                  reins ps
                  reins attach login
                A failure to open has the exit code of `reins run`. `reins wait` gives that of the work.
                """,
                Flag.union(EnumSet.range(Flag.AGENT, Flag.TRACE), Set.of(Flag.JSON)));
    }

    @Override
    public String help(Flag flag) {
        return switch (flag) {
            case NAME -> "What to call the session in other commands, and a new worktree's branch";
            case FORMAT -> "text (default) or quiet print the id, and json or events an object";
            default -> flag.help();
        };
    }

    @Override
    public List<String> choices(Flag flag) {
        return flag == Flag.FORMAT ? Arguments.spellings(RunFormat.class) : List.of();
    }

    @Override
    public int run(Invocation call) {
        Arguments arguments = call.arguments();
        RunFormat format = arguments.choice(Flag.FORMAT, call.has(Flag.JSON) ? RunFormat.JSON : RunFormat.TEXT);
        var _ = arguments.limits();
        try (WorktreeFlag worktreeFlag = new WorktreeFlag(call, true)) {
            // A mistake must show before a worktree is set up for it.
            SessionPlan plan = new Planner(call.workbench()).plan(worktreeFlag.typed());
            Optional.ofNullable(plan.resumes()).ifPresent(call.history()::releaseIfIdle);
            String name = name(call);
            RunPrompt prompt = RunPrompt.read(arguments.words(), arguments, call.console());
            try (var _ = call.openTrace(_ -> {})) {
                // The host writes the rest.
            }
            if (call.has(Flag.WORKTREE)) {
                plan = new Planner(call.workbench()).plan(worktreeFlag.prepare(true));
            }
            if (plan.saved() != null && SessionTarget.lostItsWorktree(call, plan.saved()) && !call.has(Flag.CWD)) {
                call.console().warning(DroppedWorktreeNotice.notice(plan.cwd()));
            }
            Prompt whole = prompt.await();
            BackgroundWork work = BackgroundWork.open(call, plan, name);
            int code = work.perform(whole, () -> {
                if (name != null && work.session().status().savedId() != null) {
                    call.history().name(work.session().saved(), name);
                }
            });
            if (code == ExitCode.OK) {
                worktreeFlag.keep();
                SessionStatus status = work.session().status();
                Worktrees.SavedWorktree worktree = worktreeFlag.worktree();
                if (format == RunFormat.JSON || format == RunFormat.EVENTS) {
                    call.console()
                            .data(Json.object(
                                            "session", status.id(), "name", Json.of(name), "agent", status.agentName())
                                    .with("cwd", status.cwd().toString())
                                    .with("worktree", worktree == null ? Json.NULL : worktree.toJson()));
                } else {
                    call.console().data(status.id() + "\n");
                }
            }
            return code;
        } catch (CancellationException e) {
            call.console().line(Console.Color.WARNING, "■", "Interrupted.");
            return ExitCode.INTERRUPTED;
        }
    }

    private static @Nullable String name(Invocation call) {
        String name = call.value(Flag.NAME);
        if (name == null) {
            return null;
        } else if (!call.console().masker().text(name).equals(name)) {
            throw new UsageException("The name holds a secret. Choose another.");
        }
        call.liveSessions().requireFree(SessionNames.checked(name));
        return name;
    }
}
