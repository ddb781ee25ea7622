package dev.reins.cli.run;

import dev.reins.cli.command.Arguments;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.sessions.outcome.WorkLimits;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRequest;
import java.nio.file.Path;
import java.util.List;

/**
 * What the command line asks of a run, checked before anything starts.
 *
 * @param ownFiles the files and folders that Reins itself writes
 */
record RunRequest(
        Arguments arguments,
        RunFormat format,
        WorkLimits limits,
        SessionPlan plan,
        RunPrompt prompt,
        List<Path> ownFiles) {
    /** The prompt comes last, so that a mistake elsewhere is told before stdin is awaited. */
    static RunRequest read(Invocation call, SessionRequest request) {
        Arguments arguments = call.arguments();

        return new RunRequest(
                arguments,
                arguments.choice(Flag.FORMAT, RunFormat.TEXT),
                arguments.limits(),
                new Planner(call.workbench()).plan(request),
                RunPrompt.read(arguments.words(), arguments, call.console()),
                call.environment().ownPaths());
    }

    RunRequest with(SessionPlan other) {
        return new RunRequest(arguments, format, limits, other, prompt, ownFiles);
    }
}
