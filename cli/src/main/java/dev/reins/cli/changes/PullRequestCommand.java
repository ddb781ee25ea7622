package dev.reins.cli.changes;

import dev.reins.changes.BranchPush;
import dev.reins.cli.agents.ConsoleInput;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.sessions.changes.SessionChanges;
import dev.reins.sessions.commit.PullRequest;
import dev.reins.sessions.outcome.ExitCode;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code reins pr}. */
public final class PullRequestCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "pr",
                "[FLAGS]",
                "Push a branch and open a pull request, through gh or glab",
                """
                It is for the commits in the workspace of the latest session, or of --session. It first shows what it will do,
                and on a terminal asks. Commits on the base itself go to a new branch. A push is never forced.
                With neither gh nor glab, it pushes and prints the address.
                """,
                Set.of(Flag.SESSION, Flag.CWD, Flag.NAME, Flag.BASE, Flag.DRY_RUN, Flag.YES, Flag.JSON));
    }

    @Override
    public String help(Flag flag) {
        return switch (flag) {
            case NAME -> "The branch to push to (default: the current one, or a new one if that is the base)";
            case BASE -> "The branch that the work is to go into (default: the remote's default branch)";
            case YES -> "Do not ask";
            default -> flag.help();
        };
    }

    @Override
    public int run(Invocation call) {
        String branch = call.value(Flag.NAME);
        String base = call.value(Flag.BASE);
        if (!call.has(Flag.SESSION)
                && call.arguments().words().isEmpty()
                && TurnSelection.latest(call, Instant.MIN) == null) {
            return open(
                    call,
                    PullRequest.plan(
                            call.workbench(), TurnSelection.folder(call).toAbsolutePath(), branch, base),
                    null);
        }
        return TurnSelection.ofSession(call)
                .withChanges(call, session -> open(call, PullRequest.plan(session, branch, base), session));
    }

    private static int open(Invocation call, PullRequest request, @Nullable SessionChanges session) {
        Console console = call.console();
        console.block(String.join("\n", request.steps()).indent(0));
        if (session != null) {
            PullRequest.caveats(session).forEach(console::warning);
        }
        if (call.has(Flag.DRY_RUN)) {
            print(call, request, "planned", null);
            return ExitCode.OK;
        } else if (console.isInteractive() && !call.has(Flag.YES)) {
            String answer = new ConsoleInput(console).ask("Go on? Type yes", false);
            if (answer == null || !answer.matches("(?i)y(es)?")) {
                throw new AcpException("Nothing was pushed.");
            }
        }
        PullRequest.PullRequestResult result = request.open(true);
        if (session != null) {
            session.addNotice(result.text());
        }
        console.success(result.text());
        print(call, request, result.opened() ? "opened" : "pushed", result.url());
        if (result.problem() != null) {
            console.error(result.problem());
            return ExitCode.FAILURE;
        }
        return ExitCode.OK;
    }

    private static void print(Invocation call, PullRequest request, String status, @Nullable String url) {
        BranchPush push = request.push();
        if (call.has(Flag.JSON)) {
            call.console()
                    .data(Json.object("status", status, "url", Json.of(url), "remote", push.remote())
                            .with("branch", push.branch())
                            .with("base", push.base())
                            .with("title", request.title())
                            .with(
                                    "commits",
                                    push.commits().stream()
                                            .map(BranchPush.PushedCommit::id)
                                            .toList()));
        } else if (url != null) {
            call.console().data(url + "\n");
        }
    }
}
