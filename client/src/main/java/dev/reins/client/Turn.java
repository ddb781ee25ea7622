package dev.reins.client;

import static java.util.Objects.requireNonNull;

import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.TimedOutException;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Submission;
import dev.reins.client.model.TurnResult;
import dev.reins.client.system.Futures;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A prompt, from its place in the queue to the end of the work that it started. */
public final class Turn {
    final long id;

    // The client's lock guards these.
    Prompt prompt;
    Submission.State state = Submission.State.QUEUED;
    boolean wantsToSteer;

    @Nullable
    AcpException heldBy;

    private @Nullable TurnResult result;
    private @Nullable AcpException failure;
    private @Nullable CompletableFuture<TurnResult> future;

    /** Completes when there is something for {@link #await} to report. A held turn gets a new one when it is let go. */
    private CompletableFuture<Boolean> settled = new CompletableFuture<>();

    private final ClientCore core;
    private final LiveSession session;

    Turn(ClientCore core, LiveSession session, long id, Prompt prompt) {
        this.core = core;
        this.session = session;
        this.id = id;
        this.prompt = requireNonNull(prompt);
    }

    /** The prompt and how far it has come. */
    public Submission submission() {
        return core.locked(this::snapshot);
    }

    /**
     * Waits for the turn's end, and for listeners to have had its events unless they are stuck. A cancelled turn has a
     * result like any other.
     *
     * @throws AcpException if the turn failed, in which case the session's state has the partial answer; or if the prompt
     *     is held in the queue, so that it would not go out until the queue is resumed
     */
    public TurnResult await() {
        return await(Duration.ofNanos(Long.MAX_VALUE));
    }

    /**
     * As {@link #await()}, with a limit.
     *
     * @throws TimedOutException if the limit passes first; the turn goes on
     */
    public TurnResult await(Duration limit) {
        synchronized (core.lock) {
            if (!settled.isDone()) {
                core.requireFreeReader();
                if (session.hooks.isCaller()) {
                    throw new IllegalStateException(
                            "A turn's hook cannot await a turn of its own session, which waits for it.");
                }
            }
        }
        long start = System.nanoTime();
        long nanos = TimeUnit.NANOSECONDS.convert(limit);
        while (true) {
            try {
                core.locked(() -> settled).get(nanos - (System.nanoTime() - start), TimeUnit.NANOSECONDS);
            } catch (InterruptedException e) {
                throw Futures.interrupted(e);
            } catch (TimeoutException | ExecutionException e) {
                throw new TimedOutException("The turn has not ended after " + limit.toMillis() + " ms.");
            }
            awaitListeners();
            synchronized (core.lock) {
                if (result != null) {
                    return result;
                } else if (failure != null) {
                    throw failure;
                } else if (state == Submission.State.HELD) {
                    String reason = requireNonNull(heldBy).reason();
                    throw new AcpException("The prompt is held until the queue is resumed. " + reason, heldBy);
                }
            }
        }
    }

    /** The turn's result, which stays pending while the prompt is held. Cancelling the future is {@link #cancel}. */
    public CompletableFuture<TurnResult> future() {
        synchronized (core.lock) {
            if (future == null) {
                future = new CompletableFuture<>();
                Futures.onCancel(future, this::cancel);
                publish();
            }
            return future;
        }
    }

    /** Withdraws the prompt if it still waits, or cancels its turn if that is running. */
    public void cancel() {
        core.runLocked(() -> session.dispatcher.cancel(this));
    }

    Submission snapshot() {
        return new Submission(id, prompt, state);
    }

    void hold(AcpException cause) {
        state = Submission.State.HELD;
        heldBy = cause;
        settled.complete(true);
    }

    void release() {
        state = Submission.State.QUEUED;
        heldBy = null;
        settled = new CompletableFuture<>();
    }

    void complete(TurnResult ended) {
        state = Submission.State.ACCEPTED;
        result = ended;
        publish();
    }

    void fail(AcpException cause) {
        state = state == Submission.State.ACCEPTED ? state : Submission.State.FAILED;
        failure = cause;
        publish();
    }

    private void publish() {
        CompletableFuture<TurnResult> target = future;
        TurnResult ended = result;
        AcpException cause = failure;
        if (ended == null && cause == null) {
            return;
        }
        settled.complete(true);
        if (target != null) {
            core.workers.execute(() -> {
                awaitListeners();
                if (ended != null) {
                    target.complete(ended);
                } else {
                    target.completeExceptionally(requireNonNull(cause));
                }
            });
        }
    }

    private void awaitListeners() {
        // Taking the lock lets the record that ended the turn take its whole effect first.
        core.locked(core::state);
        session.subscribers.awaitDelivery();
        core.subscribers.awaitDelivery();
    }
}
