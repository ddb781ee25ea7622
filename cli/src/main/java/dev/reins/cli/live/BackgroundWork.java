package dev.reins.cli.live;

import static java.util.Objects.requireNonNullElse;

import dev.reins.cli.agents.DownloadBar;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.SignInAdvice;
import dev.reins.cli.command.Signals;
import dev.reins.client.model.AuthMethod;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Submission;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionProblem;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.window.HostLauncher;
import dev.reins.sessions.window.HostedSessions;
import dev.reins.sessions.window.RemoteSession;
import dev.reins.sessions.wire.WindowCommands.Departure;
import dev.reins.store.input.UsageException;
import dev.reins.store.outcome.WorkFailure;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Gives a prompt to a session and leaves it to work, for {@code start} and {@code send}. */
final class BackgroundWork implements SessionController.Listener {
    private final Invocation call;
    private final RemoteSession session;
    private final Semaphore changed = new Semaphore(0);
    private final CompletableFuture<WorkFailure> stopped = new CompletableFuture<>();

    BackgroundWork(Invocation call, RemoteSession session) {
        this.call = call;
        this.session = session;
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
    private @Nullable WorkFailure awaitOpen(long promptId) {
        DownloadBar downloads = new DownloadBar(call.console());
        boolean toldOfQuestion = false;
        SessionStatus status = session.status();
        for (; status.phase() == SessionStatus.Phase.STARTING && !stopped.isDone(); status = session.status()) {
            Optional.ofNullable(session.progress().download()).ifPresent(downloads);
            if (!status.questions().isEmpty() && !toldOfQuestion) {
                toldOfQuestion = true;
                call.console()
                        .waiting("The agent asks something before it opens the session. `reins attach " + status.id()
                                + "` shows it.");
            }
            if (status.waiting().stream().noneMatch(prompt -> prompt.id() == promptId)) {
                return requireNonNullElse(
                        status.failure(), new WorkFailure(ExitCode.FAILURE, "The prompt was withdrawn."));
            }
            changed.acquireUninterruptibly();
        }
        return stopped.isDone() ? stopped.join() : failureOf(status, promptId);
    }

    /** A prompt that is still held shows that the opening has failed. A problem after that is its turn's. */
    private @Nullable WorkFailure failureOf(SessionStatus status, long promptId) {
        SessionProblem problem = status.problem();
        if (status.waiting().stream()
                .noneMatch(prompt -> prompt.id() == promptId && prompt.state() == Submission.State.HELD)) {
            return status.wasOpened() ? null : status.failure();
        } else if (problem == null) {
            return new WorkFailure(ExitCode.FAILURE, "The agent has gone.");
        } else if (problem.needsSignIn()) {
            List<AuthMethod> methods =
                    status.agent() == null ? List.of() : status.agent().authMethods();
            return new WorkFailure(
                    ExitCode.SIGN_IN,
                    problem.text() + "\n" + SignInAdvice.of(call.arguments(), status.launch(), methods));
        }
        return new WorkFailure(problem.exitCode(), problem.details());
    }

    /**
     * Sends the prompt, waits until the session is open, and leaves. The prompt goes first, so that no other can overtake it. This gives
     * the exit code, and tells of a failure.
     */
    int perform(Prompt prompt, Runnable onceOpen) {
        boolean wasOpen = session.status().phase().isOpen();
        Signals.onStop(signal -> {
            if (!stopped.complete(new WorkFailure(ExitCode.ofSignal(signal), "Interrupted."))) {
                System.exit(ExitCode.ofSignal(signal));
            }
            changed();
        });
        try {
            if (!wasOpen) {
                session.follow(this);
            }
            long id = session.prompts().sendWithin(prompt, call.arguments().limits());
            WorkFailure failure = wasOpen ? null : awaitOpen(id);
            call.console().clearStatus();
            if (failure == null) {
                onceOpen.run();
                return ExitCode.OK;
            }
            call.console().error(failure.reason());
            if (!session.isClosed()) {
                session.leave(session.prompts().remove(id) ? Departure.CLOSE_IF_IDLE : Departure.STOP)
                        .join();
            }
            return failure.exitCode();
        } finally {
            session.detach();
        }
    }
}
