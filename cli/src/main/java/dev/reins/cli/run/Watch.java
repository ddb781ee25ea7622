package dev.reins.cli.run;

import dev.reins.automation.report.TimeText;
import dev.reins.cli.command.ExitCode;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.Harmless;
import dev.reins.cli.console.LogLevel;
import dev.reins.client.AcpClient;
import dev.reins.client.model.ClientState;
import dev.reins.sessions.undo.Checkpoints;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Holds a run to its time limits, and shows how long the agent has been silent. Each has a thread, as showing may block. */
final class Watch implements AutoCloseable {
    private static final Duration FIRST_NOTICE = Duration.ofSeconds(5);
    private static final Duration FIRST_PROGRESS = Duration.ofSeconds(1);

    private final AcpClient client;
    private final Run run;
    private final Console console;
    private final PipedInput input;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final long start = System.nanoTime();
    private volatile long lastOwnWait = start;
    private boolean toldOfInput;
    private boolean agentStarted;
    private Duration nextNotice = FIRST_NOTICE;
    private Duration nextProgress = FIRST_PROGRESS;

    Watch(AcpClient client, Run run, Request request, Brake brake, Console console) {
        this.client = client;
        this.run = run;
        this.console = console;
        this.input = request.prompt().input();
        if (request.timeout() != null || request.idleTimeout() != null) {
            every(20, () -> enforce(request, brake));
        }
        if (console.shows(LogLevel.WARNING) && (console.canShowStatus() || request.format() == Format.TEXT)) {
            every(250, this::showSilence);
        }
    }

    private void every(long millis, Runnable look) {
        Thread.ofPlatform().name("reins-watch").daemon().start(() -> {
            try {
                while (!closed.await(millis, TimeUnit.MILLISECONDS)) {
                    look.run();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }

    private void enforce(Request request, Brake brake) {
        Duration limit = request.timeout();
        if (limit != null && Duration.ofNanos(System.nanoTime() - start).compareTo(limit) >= 0) {
            brake.pull(new Stop(
                    ExitCode.TIMEOUT,
                    "Timed out after " + TimeText.spoken(limit) + ". Raise --timeout to allow more."));
        }
        Duration idle = request.idleTimeout();
        if (idle != null && silence().compareTo(idle) >= 0) {
            brake.pull(new Stop(
                    ExitCode.TIMEOUT,
                    "Timed out: the agent was silent for " + TimeText.spoken(idle)
                            + ". Raise --idle-timeout to allow more."));
        }
    }

    /** The time of a snapshot, or of waiting for stdin, is not the agent's. */
    private Duration silence() {
        long now = System.nanoTime();
        if (run.snapshot() != null || run.awaitsInput()) {
            lastOwnWait = now;
        }
        return Duration.ofNanos(Math.min(client.silence().toNanos(), now - lastOwnWait));
    }

    private void showSnapshot(Checkpoints.Underway snapshot) {
        Duration elapsed = snapshot.elapsed();
        if (console.canShowStatus()) {
            console.status(snapshot.words());
        } else if (elapsed.compareTo(nextProgress) >= 0) {
            nextProgress = elapsed.multipliedBy(2);
            console.line(Console.Tone.DIM, "…", snapshot.words());
        }
    }

    private void showInputWait() {
        if (!toldOfInput && input.isStreaming() && System.nanoTime() - start >= FIRST_NOTICE.toNanos()) {
            toldOfInput = true;
            console.line(Console.Tone.DIM, "…", "Waiting for stdin to end. It goes into the prompt.");
        }
    }

    /** A terminal gets a line that counts. A log gets a line each time the silence has doubled. */
    private void showSilence() {
        Duration silence = silence().truncatedTo(ChronoUnit.SECONDS);
        Checkpoints.Underway snapshot = run.snapshot();
        if (snapshot != null && snapshot.elapsed().compareTo(FIRST_PROGRESS) >= 0) {
            showSnapshot(snapshot);
            return;
        }
        if (run.awaitsInput()) {
            showInputWait();
            return;
        }
        ClientState state = client.state();
        agentStarted |= state != ClientState.DISCONNECTED;
        if (!agentStarted) {
            // The status line belongs to the agent's install.
            return;
        }
        if (silence.compareTo(FIRST_NOTICE) < 0
                || state == ClientState.SHUTTING_DOWN
                || state == ClientState.DISCONNECTED) {
            nextNotice = FIRST_NOTICE;
            console.clearStatus();
            return;
        }
        String text = "The agent has been silent for " + TimeText.spoken(silence);
        if (state == ClientState.INITIALIZING) {
            String log = client.stderrTail();
            text = "The agent has been starting for " + TimeText.spoken(silence)
                    + (log.isEmpty() ? "" : ": " + Harmless.label(log.substring(log.lastIndexOf('\n') + 1), 100));
        }
        if (console.canShowStatus()) {
            console.status(text);
        } else if (silence.compareTo(nextNotice) >= 0) {
            nextNotice = silence.multipliedBy(2);
            console.line(Console.Tone.DIM, "…", text);
        }
    }

    @Override
    public void close() {
        closed.countDown();
        console.clearStatus();
    }
}
