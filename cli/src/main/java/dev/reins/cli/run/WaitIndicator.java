package dev.reins.cli.run;

import dev.reins.automation.report.TimeText;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.LogLevel;
import dev.reins.cli.console.SafeText;
import dev.reins.client.AcpClient;
import dev.reins.client.model.ClientState;
import dev.reins.sessions.undo.Checkpoints;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Shows what a run is waiting for, and how long the agent has been silent. It has a thread of its own, as showing may block. */
final class WaitIndicator implements AutoCloseable {
    private static final Duration FIRST_NOTICE = Duration.ofSeconds(5);
    private static final Duration FIRST_PROGRESS = Duration.ofSeconds(1);

    private final AcpClient client;
    private final PromptRun run;
    private final Console console;
    private final PipedInput input;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final long start = System.nanoTime();

    private boolean inputWaitShown;
    private boolean agentStarted;
    private Duration nextNotice = FIRST_NOTICE;
    private Duration nextProgress = FIRST_PROGRESS;

    WaitIndicator(AcpClient client, PromptRun run, RunRequest request, Console console) {
        this.client = client;
        this.run = run;
        this.console = console;
        this.input = request.prompt().input();
        if (console.shows(LogLevel.WARNING) && (console.canShowStatus() || request.format() == RunFormat.TEXT)) {
            Thread.ofPlatform().name("reins-watch").daemon().start(this::keepShowing);
        }
    }

    private void keepShowing() {
        try {
            while (!closed.await(250, TimeUnit.MILLISECONDS)) {
                showSilence();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void showSnapshot(Checkpoints.RunningSnapshot snapshot) {
        Duration elapsed = snapshot.elapsed();
        if (console.canShowStatus()) {
            console.status(snapshot.words());
        } else if (elapsed.compareTo(nextProgress) >= 0) {
            nextProgress = elapsed.multipliedBy(2);
            console.line(Console.Color.DIM, "…", snapshot.words());
        }
    }

    private void showInputWait() {
        if (!inputWaitShown && input.isStreaming() && System.nanoTime() - start >= FIRST_NOTICE.toNanos()) {
            inputWaitShown = true;
            console.line(Console.Color.DIM, "…", "Waiting for stdin to end. It goes into the prompt.");
        }
    }

    /** A terminal gets a line that counts. A log gets a line each time the silence has doubled. */
    private void showSilence() {
        Duration silence = run.turn.silence(client).truncatedTo(ChronoUnit.SECONDS);
        Checkpoints.RunningSnapshot snapshot = run.snapshot();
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
                    + (log.isEmpty() ? "" : ": " + SafeText.label(log.substring(log.lastIndexOf('\n') + 1), 100));
        }
        if (console.canShowStatus()) {
            console.status(text);
        } else if (silence.compareTo(nextNotice) >= 0) {
            nextNotice = silence.multipliedBy(2);
            console.line(Console.Color.DIM, "…", text);
        }
    }

    @Override
    public void close() {
        closed.countDown();
        console.clearStatus();
    }
}
