package dev.reins.cli.changes;

import static java.util.Objects.requireNonNullElse;

import dev.reins.automation.report.ModelJson;
import dev.reins.changes.CommitPlan;
import dev.reins.changes.CommitPlan.CommitResult;
import dev.reins.changes.CommitPlan.MixedFiles;
import dev.reins.cli.agents.ConsoleInput;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.sessions.commit.SessionCommit;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.terminal.composer.ExternalEditor;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code reins commit}. */
public final class CommitCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "commit",
                "[--message TEXT] [FLAGS]",
                "Commit a session's kept changes, and nothing else",
                """
                Without --session it is the latest session in the workspace. What you have staged stays staged, and what
                you have not stays unstaged, also within a file. Your hooks, identity and signing apply.
                Without --message, a terminal lets you accept or edit the proposed one.
                """,
                Set.of(
                        Flag.SESSION,
                        Flag.CWD,
                        Flag.MESSAGE,
                        Flag.EXCEPT,
                        Flag.INCLUDE_MINE,
                        Flag.DRY_RUN,
                        Flag.YES,
                        Flag.JSON));
    }

    @Override
    public String help(Flag flag) {
        return flag == Flag.YES ? "Commit without asking" : flag.help();
    }

    @Override
    public int run(Invocation call) {
        MixedFiles mixed = call.has(Flag.INCLUDE_MINE) ? MixedFiles.INCLUDE : MixedFiles.LEAVE_OUT;
        return TurnSelection.ofSession(call)
                .withChanges(
                        call,
                        session -> commit(
                                call,
                                SessionCommit.plan(
                                        session, mixed, call.arguments().values(Flag.EXCEPT))));
    }

    private static int commit(Invocation call, SessionCommit commit) {
        Console console = call.console();
        if (!commit.plan().mixed().isEmpty() && !call.has(Flag.INCLUDE_MINE)) {
            print(call, commit, "mixed", null, null);
            console.error("Nothing was committed. " + commit.mixedText()
                    + " Commit yours first, or pass --include-mine to commit both.");
            return ExitCode.FAILURE;
        } else if (commit.plan().files().isEmpty()) {
            print(call, commit, "nothing", null, null);
            commit.requireFiles();
        }
        console.info("To commit: " + commit.summary());
        console.block(String.join("\n", commit.listing()).indent(4));
        commit.caveats().forEach(console::warning);
        if (!commit.plan().inferred().isEmpty()) {
            console.info(commit.inferredText("--except leaves it out"));
        }
        String message = message(call, commit);
        if (call.has(Flag.DRY_RUN)) {
            print(call, commit, "planned", message, null);
            return ExitCode.OK;
        }
        CommitResult result = commit.commit(message, true);
        print(call, commit, result.commit() == null ? "refused" : "done", message, result);
        console.block(result.output().indent(0));
        if (result.commit() == null) {
            console.error(
                    "Nothing was committed, because git or a hook refused. To have the agent fix it: `reins commit --yes 2>&1 | reins send "
                            + commit.session().saved().shortId() + " \"Fix this\"`.");
            return ExitCode.FAILURE;
        }
        String outcome = commit.outcome(result, message);
        commit.session().addNotice(outcome);
        console.success(outcome);
        return ExitCode.OK;
    }

    private static String message(Invocation call, SessionCommit commit) {
        List<String> given = call.arguments().values(Flag.MESSAGE);
        if (!given.isEmpty()
                && (commit.plan().inferred().isEmpty() || !call.console().isInteractive())) {
            return String.join("\n\n", given);
        }
        Console console = call.console();
        String proposed = given.isEmpty() ? commit.proposedMessage() : String.join("\n\n", given);
        console.info("With this message:");
        console.block(proposed.indent(4));
        if (!console.isInteractive() || call.has(Flag.YES) || call.has(Flag.DRY_RUN)) {
            return proposed;
        }
        String answer = requireNonNullElse(
                new ConsoleInput(console).ask("Commit it? Type yes, or e to edit the message", false), "");
        if (answer.matches("(?i)e(dit)?")) {
            try {
                return ExternalEditor.edit(
                        proposed,
                        call.environment().env(),
                        editor -> editor.inheritIO().start().onExit().join().exitValue());
            } catch (IOException e) {
                throw new AcpException("Nothing was committed. " + e.getMessage(), e);
            }
        } else if (!answer.matches("(?i)y(es)?")) {
            throw new AcpException("Nothing was committed.");
        }
        return proposed;
    }

    private static void print(
            Invocation call,
            SessionCommit commit,
            String status,
            @Nullable String message,
            @Nullable CommitResult result) {
        CommitPlan plan = commit.plan();
        if (call.has(Flag.JSON)) {
            call.console()
                    .data(Json.object("status", status, "commit", Json.of(result == null ? null : result.commit()))
                            .with("branch", Json.of(plan.branch()))
                            .with("message", Json.of(message))
                            .with(
                                    "files",
                                    (result == null || result.commit() == null ? plan.files() : result.files())
                                            .stream().map(ModelJson::of).toList())
                            .with("partial", plan.partial())
                            .with("mixed", plan.mixed())
                            .with("inferred", plan.inferred())
                            .with(
                                    "omitted",
                                    plan.omitted().stream().map(ModelJson::of).toList())
                            .with("altered_by_hook", result == null ? List.of() : result.alteredByHook())
                            .with("output", result == null ? "" : result.output()));
        }
    }
}
