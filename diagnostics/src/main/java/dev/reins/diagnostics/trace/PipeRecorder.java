package dev.reins.diagnostics.trace;

import static java.util.Objects.requireNonNull;

import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.client.system.Threads;
import dev.reins.client.transport.Transport;
import dev.reins.store.journal.Trace;
import dev.reins.store.masking.ClientSecrets;
import dev.reins.store.masking.Masker;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes copies of the bytes that pass between a client and an agent, and makes a trace of them on a thread of its own.
 *
 * <p>Its lock guards the backlog. A trace that is merely slow holds the traffic back once it is far behind. One that fails,
 * or makes no progress for a while, is given up with a warning.
 */
public final class PipeRecorder {
    /** Less in a small heap, which a backlog would otherwise fill whenever the trace fell behind. */
    private static final int MAX_BACKLOG_BYTES = Math.min(32 << 20, Transport.MAX_FRAME_BYTES);

    /** What a piece costs beside its bytes, so that a flood of tiny writes is bounded too. */
    private static final int PIECE_BYTES = 128;

    private static final String NO_MEMORY = "Reins ran out of memory";

    /** One of the agent's three pipes. */
    public enum AgentPipe {
        STDIN,
        STDOUT,
        STDERR
    }

    private record BacklogItem(int size, Runnable work) {}

    private final Trace trace;
    private final Clock clock;
    private final Duration timeout;
    private final Consumer<String> warnings;
    private final Map<AgentPipe, PipeDecoder> decoders = new EnumMap<>(AgentPipe.class);
    private final Queue<BacklogItem> backlog = new ArrayDeque<>();
    private long backlogBytes;
    private long piecesTaken;
    private boolean over;

    private PipeRecorder(Trace trace, Clock clock, Masker masker, Duration timeout, Consumer<String> warnings) {
        this.trace = trace;
        this.clock = clock;
        this.timeout = timeout;
        this.warnings = warnings;
        ClientSecrets secrets = new ClientSecrets(masker);
        for (AgentPipe pipe : AgentPipe.values()) {
            decoders.put(pipe, new PipeDecoder(pipe, trace::connection, secrets));
        }
    }

    /** The recorder owns the trace from now on, and waits for it no longer than {@code timeout} at a time. */
    public static PipeRecorder start(
            Trace trace, Clock clock, Masker masker, Duration timeout, Consumer<String> warnings) {
        PipeRecorder tap = new PipeRecorder(trace, clock, masker, timeout, warnings);
        Threads.daemon("reins-tap", tap::run);
        return tap;
    }

    /** Call this before the bytes are passed on, or a reply could be recorded ahead of its request. */
    public synchronized void saw(AgentPipe pipe, byte[] bytes, int count) {
        awaitProgress(() -> backlogBytes < MAX_BACKLOG_BYTES);
        if (over) {
            return;
        }
        try {
            Instant now = clock.instant();
            byte[] copy = Arrays.copyOf(bytes, count);
            add(count, () -> requireNonNull(decoders.get(pipe)).feed(copy, now));
        } catch (OutOfMemoryError full) {
            end(NO_MEMORY);
        }
    }

    /** The pipe has been closed, which ends its last line. */
    public synchronized void closed(AgentPipe pipe) {
        Instant now = clock.instant();
        add(0, () -> requireNonNull(decoders.get(pipe)).endLine(now));
    }

    /** Records the agent's exit, and waits until the trace is complete or has been given up. */
    public synchronized void finish(int exitStatus) {
        Instant now = clock.instant();
        add(0, () -> {
            decoders.values().forEach(decoder -> decoder.endLine(now));
            trace.connection(Traffic.event(now, Json.object("type", "exited", "exit_status", exitStatus)));
            trace.close();
            end(null);
        });
        awaitProgress(() -> false);
    }

    private void add(int bytes, Runnable work) {
        if (!over) {
            backlog.add(new BacklogItem(bytes + PIECE_BYTES, work));
            backlogBytes += bytes + PIECE_BYTES;
            notifyAll();
        }
    }

    private void awaitProgress(BooleanSupplier enough) {
        long seen = -1;
        long deadline = 0;
        try {
            while (!over && !enough.getAsBoolean()) {
                if (seen != piecesTaken) {
                    seen = piecesTaken;
                    deadline = System.nanoTime() + timeout.toNanos();
                } else if (deadline - System.nanoTime() <= 0) {
                    end("its file takes no more");
                }
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void run() {
        try {
            for (BacklogItem piece = take(); piece != null; piece = take()) {
                piece.work().run();
            }
        } catch (InterruptedException | RuntimeException | VirtualMachineError failure) {
            end(failure instanceof OutOfMemoryError ? NO_MEMORY : failure.toString());
        }
    }

    private synchronized @Nullable BacklogItem take() throws InterruptedException {
        while (backlog.isEmpty() && !over) {
            wait();
        }
        BacklogItem next = backlog.poll();
        backlogBytes -= next == null ? 0 : next.size();
        piecesTaken++;
        notifyAll();
        return next;
    }

    private synchronized void end(@Nullable String cause) {
        boolean news = cause != null && !over;
        over = true;
        backlog.clear();
        notifyAll();
        if (news) {
            warnings.accept("The trace ends early: " + cause + ".");
        }
    }
}
