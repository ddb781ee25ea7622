package dev.reins.cli.diagnostics;

import static java.util.Objects.requireNonNullElse;

import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.SessionFlags;
import dev.reins.cli.command.Subcommand;
import dev.reins.client.failure.AcpException;
import dev.reins.client.system.SessionWrapper;
import dev.reins.client.system.Subprocess;
import dev.reins.sandbox.Sandbox;
import dev.reins.sandbox.SandboxBuilder;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.confinement.RefusedHosts;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.plan.SessionRoots;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.store.input.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** {@code reins sandbox}. */
public final class SandboxCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "sandbox",
                "[FLAGS] -- COMMAND...",
                "Run a command in the sandbox, to see what an agent sees",
                """
                With --agent it also has that agent's state, variables and hosts. A host that is
                not listed is refused, and named on stderr. The exit code is the command's.
                  reins sandbox -- npm install
                  reins sandbox --agent claude -- ls -a ~
                """,
                Set.of(Flag.AGENT, Flag.TEMPLATE, Flag.CWD, Flag.ADD_DIR));
    }

    @Override
    public int run(Invocation call) {
        List<String> argv = call.arguments().agentCommand();
        if (argv == null
                || argv.isEmpty()
                || argv.getFirst().isBlank()
                || !call.arguments().words().isEmpty()) {
            throw new UsageException("Put the command after --, as in `reins sandbox -- npm install`.");
        }
        Workbench workbench = call.workbench();
        SessionRequest request =
                SessionFlags.readAroundCommand(call.arguments()).withSandbox(true);
        Path cwd = requireNonNullElse(request.cwd(), Path.of("").toAbsolutePath());
        SessionRoots.require(request);
        Map<String, String> worktree = new Worktrees(workbench).variablesIn(cwd);
        Planner planner = new Planner(workbench);
        SessionPlan plan = request.agent() == null ? null : planner.plan(request);
        SandboxBuilder builder = plan == null
                ? planner.sandboxOf(request, cwd).builder(workbench, cwd, worktree)
                : plan.spec()
                        .sandboxPlan()
                        .builder(workbench, cwd, worktree, plan.transport())
                        .mcpServers(plan.spec().mcpServers());

        SignalRelay signals = new SignalRelay(true);
        try (Sandbox sandbox = builder.start()) {
            sandbox.decideHostsWith(new RefusedHosts(call.console()::warning));
            ProcessBuilder process = Subprocess.builder(argv, call.environment().env())
                    .directory(cwd.toFile())
                    .inheritIO();
            Map<String, String> env = process.environment();
            env.entrySet().removeIf(each -> sandbox.withholds(each.getKey(), each.getValue()));
            env.putAll(
                    plan != null && plan.spec().entry() != null
                            ? plan.spec().entry().env(workbench.secrets())
                            : Map.of());
            env.putAll(worktree);
            env.put("PWD", cwd.toString());
            sandbox.confine(process);
            // In a session of its own it cannot type into the user's terminal.
            Process command = SessionWrapper.wrap(process).start();
            signals.passTo(command);
            int status = command.waitFor();
            signals.agentGone();
            return status;
        } catch (IOException e) {
            throw new AcpException("Cannot start the command: " + e.getMessage(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return ExitCode.INTERRUPTED;
        }
    }
}
