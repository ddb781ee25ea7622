package dev.reins.cli.run;

import dev.reins.automation.report.TimeText;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.LogLevel;
import dev.reins.cli.console.SafeText;
import dev.reins.client.AcpClient;
import dev.reins.client.model.ClientState;
import dev.reins.client.system.Threads;
import dev.reins.sessions.undo.Checkpoints;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.CountDownLatch;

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
            Threads.repeat("reins-watch", Duration.ofMillis(250), closed, this::showWait);
        }
    }

    /** A terminal gets a line that counts, and a log a line each time the wait has doubled. Gives when the next is due. */
    private Duration show(String text, Duration waited, Duration due) {
        if (!console.canShowStatus() && waited.compareTo(due) >= 0) {
            console.waiting(text);
            return waited.multipliedBy(2);
        }
        console.status(text);
        return due;
    }

    private void showInputWait() {
        if (!inputWaitShown && input.isStreaming() && System.nanoTime() - start >= FIRST_NOTICE.toNanos()) {
            inputWaitShown = true;
            console.waiting("Waiting for stdin to end. It goes into the prompt.");
        }
    }

    private void showWait() {
        Duration silence = run.turn.silence(client).truncatedTo(ChronoUnit.SECONDS);
        Checkpoints.RunningSnapshot snapshot = run.snapshot();
        ClientState state = client.state();
        agentStarted |= state != ClientState.DISCONNECTED;
        boolean stopping = state == ClientState.SHUTTING_DOWN || state == ClientState.DISCONNECTED;
        if (snapshot != null && snapshot.elapsed().compareTo(FIRST_PROGRESS) >= 0) {
            nextProgress = show(snapshot.words(), snapshot.elapsed(), nextProgress);
        } else if (run.awaitsInput()) {
            showInputWait();
        } else if (!stopping && silence.compareTo(FIRST_NOTICE) >= 0) {
            nextNotice = show(describe(state, TimeText.spoken(silence)), silence, nextNotice);
        } else if (agentStarted) {
            // Before that, the status line belongs to the agent's install.
            nextNotice = FIRST_NOTICE;
            console.clearStatus();
        }
    }

    private String describe(ClientState state, String silence) {
        if (state != ClientState.INITIALIZING) {
            return "The agent has been silent for " + silence;
        }
        String log = client.stderrTail();
        return "The agent has been starting for " + silence
                + (log.isEmpty() ? "" : ": " + SafeText.label(log.substring(log.lastIndexOf('\n') + 1), 100));
    }

    @Override
    public void close() {
        closed.countDown();
        console.clearStatus();
    }
}
