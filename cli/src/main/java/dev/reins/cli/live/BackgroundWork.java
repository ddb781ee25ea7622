package dev.reins.cli.live;

import static java.util.Objects.requireNonNullElse;

import dev.reins.cli.agents.DownloadBar;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.SignInAdvice;
import dev.reins.cli.command.Signals;
import dev.reins.cli.run.RunPrompt;
import dev.reins.client.model.AuthMethod;
import dev.reins.client.model.Prompt;
import dev.reins.client.system.Threads;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionProblem;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.outcome.WorkLimits;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.window.HostLauncher;
import dev.reins.sessions.window.HostedSessions;
import dev.reins.sessions.window.RemoteSession;
import dev.reins.sessions.wire.WindowCommands.Departure;
import dev.reins.store.input.UsageException;
import dev.reins.store.outcome.WorkFailure;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Gives a prompt to a session and leaves it to work, for {@code start} and {@code send}. */
final class BackgroundWork implements SessionController.Listener {
    private final Invocation call;
    private final RemoteSession session;
    private final WorkLimits limits;
    private final long start = System.nanoTime();
    private final Semaphore changed = new Semaphore(0);
    private final CompletableFuture<WorkFailure> stopped = new CompletableFuture<>();

    BackgroundWork(Invocation call, RemoteSession session) {
        this.call = call;
        this.session = session;
        this.limits = call.arguments().limits();
    }

    /** Starts a host for the plan. */
    static BackgroundWork open(Invocation call, SessionPlan plan, @Nullable String name) {
        HostLauncher launcher = call.hostLauncher();
        String obstacle = launcher.obstacle();
        if (obstacle != null) {
            throw new UsageException("The session cannot run in the background. " + obstacle);
        }
        RemoteSession session = new HostedSessions(call.workbench(), launcher, Face.BACKGROUND).open(plan, name, null);
        var _ = session.owner();
        return new BackgroundWork(call, session);
    }

    RemoteSession session() {
        return session;
    }

    @Override
    public void changed() {
        changed.release();
    }

    @Override
    public void warning(String text) {
        call.console().warning(text);
    }

    @Override
    public void closed(String reason) {
        stopped.complete(new WorkFailure(ExitCode.FAILURE, reason));
        changed();
    }

    /** Waits until the session is open and its options are set. It gives what kept it from that, or null. */
    private @Nullable WorkFailure awaitOpen() {
        if (session.status().phase().isOpen()) {
            return null;
        }
        Signals.onStop(signal -> {
            if (!stopped.complete(new WorkFailure(ExitCode.ofSignal(signal), "Interrupted."))) {
                System.exit(ExitCode.ofSignal(signal));
            }
            changed();
        });
        session.follow(this);
        session.start();
        DownloadBar downloads = new DownloadBar(call.console());
        boolean toldOfQuestion = false;
        Duration timeout = requireNonNullElse(limits.timeout(), Threads.FOREVER);
        for (SessionStatus status = session.status();
                status.phase() == SessionStatus.Phase.STARTING && !stopped.isDone();
                status = session.status()) {
            Optional.ofNullable(session.progress().download()).ifPresent(downloads);
            if (!status.questions().isEmpty() && !toldOfQuestion) {
                toldOfQuestion = true;
                call.console()
                        .waiting("The agent asks something before it opens the session. `reins attach " + status.id()
                                + "` shows it.");
            }
            if (!awaitChange(timeout.minusNanos(System.nanoTime() - start))) {
                stopped.complete(WorkLimits.timedOut(timeout));
            }
        }
        call.console().clearStatus();
        Signals.onStop(signal -> System.exit(ExitCode.ofSignal(signal)));
        return stopped.isDone() ? stopped.join() : failureOf(session.status());
    }

    private boolean awaitChange(Duration limit) {
        try {
            return limit.isPositive() && changed.tryAcquire(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            return false;
        }
    }

    private @Nullable WorkFailure failureOf(SessionStatus status) {
        SessionProblem problem = status.problem();
        if (problem == null) {
            return status.phase().isOpen() ? null : new WorkFailure(ExitCode.FAILURE, "The agent has gone.");
        } else if (problem.needsSignIn()) {
            List<AuthMethod> methods =
                    status.agent() == null ? List.of() : status.agent().authMethods();
            return new WorkFailure(
                    ExitCode.SIGN_IN,
                    problem.text() + "\n" + SignInAdvice.of(call.arguments(), status.launch(), methods));
        }
        return new WorkFailure(problem.exitCode(), problem.details());
    }

    /** Opens the session if need be, sends the prompt and leaves. It gives the exit code, and tells of a failure. */
    int perform(RunPrompt prompt, Runnable onceOpen) {
        boolean sent = false;
        try {
            WorkFailure failure = awaitOpen();
            if (failure != null) {
                call.console().error(failure.reason());
                return failure.exitCode();
            }
            Prompt whole = prompt.await();
            onceOpen.run();
            session.prompts().sendWithin(whole, limits, Duration.ofNanos(System.nanoTime() - start));
            sent = true;
            return ExitCode.OK;
        } finally {
            if (sent) {
                session.detach();
            } else {
                session.leave(Departure.CLOSE_IF_IDLE).join();
            }
        }
    }
}
