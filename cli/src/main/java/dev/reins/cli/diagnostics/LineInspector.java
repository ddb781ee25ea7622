package dev.reins.cli.diagnostics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.console.Console;
import dev.reins.client.conventions.FrameKind;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.client.system.Threads;
import dev.reins.diagnostics.probe.AgentProbe;
import dev.reins.diagnostics.probe.ProbeCommands;
import dev.reins.diagnostics.probe.ProbeStatus;
import dev.reins.diagnostics.probe.WaitingRequest;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.store.input.UsageException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Drives a live connection by the lines of stdin. A person's lines go at once, and a script's each wait until the agent has
 * answered the one before. The thread that runs it decides, and the others only wake it.
 */
final class LineInspector {
    private static final int RUNNING = -1;

    private final Console console;
    private final @Nullable Duration limit;
    private final AgentProbe probe;
    private final boolean interactive;
    private final Queue<String> lines = new ConcurrentLinkedQueue<>();
    private final Semaphore wakeUps = new Semaphore(0);
    private volatile boolean inputEnded;
    private volatile int exitCode = RUNNING;
    private @Nullable WaitingRequest announced;

    LineInspector(Invocation call, AgentProbe.ProbeOptions setup, Consumer<Traffic> records) {
        this.console = call.console();
        this.limit = call.arguments().duration(Flag.TIMEOUT);
        this.probe = new AgentProbe(setup, records, wakeUps::release);
        this.interactive = console.pipedInput() == null;
    }

    void signal(int number) {
        stop(ExitCode.ofSignal(number));
    }

    private void stop(int code) {
        exitCode = code;
        wakeUps.release();
    }

    int run() throws InterruptedException {
        long start = System.nanoTime();
        console.onBrokenOutput(_ -> stop(ExitCode.OK));
        InputStream in = requireNonNullElse(console.pipedInput(), System.in);
        Threads.daemon("reins-lines", () -> listen(in));
        try (probe) {
            probe.start();
            while (exitCode == RUNNING) {
                long left = limit == null ? Long.MAX_VALUE : limit.toNanos() - (System.nanoTime() - start);
                wakeUps.drainPermits();
                if (left <= 0) {
                    console.error("Timed out. Raise --timeout to allow more.");
                    return ExitCode.TIMEOUT;
                } else if (!step() && exitCode == RUNNING) {
                    var _ = wakeUps.tryAcquire(left, TimeUnit.NANOSECONDS);
                }
            }
            return exitCode;
        }
    }

    private void listen(InputStream in) {
        try (BufferedReader reader = new BufferedReader(new InputStreamReader(in, UTF_8))) {
            for (String line = reader.readLine(); line != null; line = reader.readLine()) {
                String text = (line.startsWith("\uFEFF") ? line.substring(1) : line).strip();
                if (!text.isEmpty()) {
                    lines.add(text);
                    wakeUps.release();
                }
            }
        } catch (IOException ignored) {
            // An input that has gone has ended.
        }
        inputEnded = true;
        wakeUps.release();
    }

    /** Does one thing, and says whether there was any. */
    private boolean step() {
        boolean noMore = inputEnded;
        String next = lines.peek();
        ProbeStatus status = probe.status();
        WaitingRequest request = status.front();
        announce(request);
        if (status.phase() == ProbeStatus.ProbePhase.ENDED) {
            finish(status);
        } else if (request != null && next != null && answer(request, next)) {
            lines.remove();
        } else if (next != null && (interactive || !status.isBusy() || isUrgent(next, status))) {
            execute(lines.remove());
        } else if (request != null && !status.inRoom() && (next != null || noMore)) {
            console.warning("No line answers " + request.name() + ", so it is refused.");
            probe.connection().refuse(request);
        } else if (next == null && noMore && !status.isBusy()) {
            finish(status);
        } else {
            return false;
        }
        return true;
    }

    /** What is of no use once the agent has finished. */
    private static boolean isUrgent(String line, ProbeStatus status) {
        return (line.equals("/cancel") && !status.session().isEmpty())
                || (status.front() != null && FrameKind.of(Json.parseOrAbsent(line)) == FrameKind.RESPONSE);
    }

    private boolean answer(WaitingRequest request, String line) {
        int number = line.matches("\\d{1,4}") ? Integer.parseInt(line) : -1;
        if (number == 0) {
            probe.connection().refuse(request);
        } else if (number > 0 && number <= request.options().size()) {
            probe.connection().choose(request, request.options().get(number - 1));
        } else if (number > 0) {
            refused(new UsageException(request.name() + " has no option " + number + "."));
        }
        return number >= 0;
    }

    private void execute(String line) {
        if (line.equals("/quit")) {
            stop(ExitCode.OK);
            return;
        }
        try {
            ProbeCommands.carryOut(line, probe);
        } catch (UsageException e) {
            refused(e);
        }
    }

    /** A person can try again, and the rest of a script would make no sense. */
    private void refused(UsageException refusal) {
        if (interactive) {
            console.error(refusal.getMessage());
        } else if (probe.status().failure() != null) {
            finish(probe.status());
        } else {
            throw refusal;
        }
    }

    private void announce(@Nullable WaitingRequest request) {
        if (request != null && !request.equals(announced)) {
            StringBuilder text = new StringBuilder(request.name() + " " + request.subject() + "\n");
            for (int i = 0; i < request.options().size(); i++) {
                text.append("[" + (i + 1) + "] " + request.options().get(i).name() + "  ");
            }
            console.line(Console.Color.WARNING, "?", text + "[0] " + request.refusal());
        }
        announced = request;
    }

    private void finish(ProbeStatus status) {
        ProbeStatus.ProbeFailure failure = status.failure();
        if (failure != null) {
            console.error(failure.message());
        }
        stop(failure == null ? ExitCode.OK : failure.needsSignIn() ? ExitCode.SIGN_IN : ExitCode.FAILURE);
    }
}
