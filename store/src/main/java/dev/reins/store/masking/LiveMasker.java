package dev.reins.store.masking;

import dev.reins.client.model.Traffic;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * A {@link StreamMasker} with a timer, for records that somebody is watching. Any thread may use it. Records come out under its
 * lock, on the thread that brought them or on a shared one.
 */
public final class LiveMasker implements Consumer<Traffic> {
    private final StreamMasker masker;
    private boolean scheduled;

    public LiveMasker(Masker masker, Consumer<Traffic> out) {
        this.masker = new StreamMasker(masker, out);
    }

    @Override
    public synchronized void accept(Traffic traffic) {
        masker.accept(traffic);
        if (!scheduled && masker.isHolding()) {
            tick();
        }
    }

    private synchronized void tick() {
        scheduled = false;
        long nanos = masker.tick(System.nanoTime());
        if (nanos > 0) {
            scheduled = true;
            CompletableFuture.delayedExecutor(nanos, TimeUnit.NANOSECONDS).execute(this::tick);
        }
    }

    /** See {@link StreamMasker#flush}. */
    public synchronized void flush() {
        masker.flush();
    }

    /** See {@link StreamMasker#goOnFrom}. */
    public synchronized void goOnFrom(StreamMasker other) {
        masker.goOnFrom(other);
    }

    /** See {@link StreamMasker#finish}. */
    public synchronized void finish() {
        masker.finish();
    }
}
