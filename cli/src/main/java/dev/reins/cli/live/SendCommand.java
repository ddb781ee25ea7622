package dev.reins.cli.live;

import dev.reins.cli.command.Arguments;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.SessionFlags;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.run.RunPrompt;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.Prompt;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.window.RemoteSession;
import dev.reins.store.input.UsageException;
import dev.reins.store.live.LiveEntry;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Supplier;

/** {@code reins send}. */
public final class SendCommand implements Subcommand {
    /** Those that set a session up, and so count only when it is resumed. */
    private static final Set<Flag> SET_UP = Flag.union(
            SessionFlags.AGENT,
            Flag.union(
                    EnumSet.range(Flag.MODEL, Flag.SET),
                    Set.of(Flag.SANDBOX, Flag.NO_SANDBOX, Flag.APPROVE, Flag.ENV_FILE)));

    @Override
    public CommandSpec spec() {
        Set<Flag> own = Set.of(Flag.ATTACH, Flag.TIMEOUT, Flag.IDLE_TIMEOUT, Flag.MAX_COST, Flag.JSON);
        return new CommandSpec(
                "send",
                "ID [FLAGS] [PROMPT|-] [-- COMMAND...]",
                "Give a session another prompt, and leave it to work",
                """
                During a turn the prompt is queued. A session whose host has ended is resumed, in the
                approval mode that it last had. The limits are for this prompt alone.
                """,
                Flag.union(SET_UP, own));
    }

    @Override
    public int run(Invocation call) {
        Arguments arguments = call.arguments();
        SessionTarget target = SessionTarget.first(call, this, Integer.MAX_VALUE);
        var _ = arguments.limits();
        RunPrompt prompt =
                RunPrompt.read(arguments.words().subList(1, arguments.words().size()), arguments, call.console());
        // Stdin may take long, and of two commands that find the session ended the second has to wait for the first.
        Prompt whole = prompt.await();
        Supplier<Integer> sending = () -> {
            BackgroundWork work = reach(call, target);
            int code = work.perform(whole, () -> {});
            SessionStatus status = work.session().status();
            if (code == ExitCode.OK && call.has(Flag.JSON)) {
                call.console().data(target.toJson().with("session", status.id()));
            }
            return code;
        };
        return target.saved() == null ? sending.get() : call.history().whileResuming(target.id(), sending);
    }

    private static BackgroundWork reach(Invocation call, SessionTarget target) {
        boolean setsUp =
                call.arguments().agentCommand() != null || SET_UP.stream().anyMatch(call::has);
        if (setsUp && target.saved() != null) {
            call.history().releaseIfIdle(target.id());
        }
        LiveEntry live = target.again(call).live();
        if (live != null && setsUp) {
            throw new UsageException("The session " + live.label()
                    + " is in use, and keeps its agent, environment, options and approval mode."
                    + " Leave those flags out, or change them after `reins attach`.");
        } else if (live != null) {
            try {
                return new BackgroundWork(call, RemoteSession.attach(call.workbench(), live, () -> {}));
            } catch (AcpException e) {
                // Its idle time may have run out just now, or its host be of another version. An idle one is resumed.
                call.history().releaseIfIdle(live.id());
                if (!live.isSaved() || call.history().isOpen(live.id())) {
                    throw e;
                }
            }
        }
        if (target.saved() != null && SessionTarget.lostItsWorktree(call, target.saved())) {
            throw new UsageException("The worktree of " + target.label() + " has been dropped. To go on in your own"
                    + " folder, use `reins start --session " + target.saved().shortId() + "`.");
        }
        SessionRequest request = target.resuming(call);
        if (!call.has(Flag.APPROVE) && request.approve() != null) {
            call.console().note("Resuming " + target.label() + " with --approve " + request.approve() + ".");
        }
        return BackgroundWork.open(call, new Planner(call.workbench()).plan(request), null);
    }
}
