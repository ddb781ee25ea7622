package dev.reins.client.system;

import dev.reins.client.failure.AcpException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** The bridge between the blocking calls and the futures beside them. */
public final class Futures {
    private Futures() {}

    /** The result, or the failure as it was thrown. An interrupt cancels the future. */
    public static <T extends @Nullable Object> T await(CompletableFuture<T> future) {
        try {
            return future.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new AcpException(e.toString(), e);
        } catch (InterruptedException e) {
            future.cancel(false);
            throw interrupted(e);
        }
    }

    public static AcpException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new AcpException("The thread was interrupted while it waited for the agent.", cause);
    }

    /** The same call without its result. Unlike with {@code thenRun}, cancelling still reaches the call. */
    public static CompletableFuture<Void> done(CompletableFuture<?> call) {
        CompletableFuture<Void> done = call.thenRun(() -> {});
        onCancel(done, () -> call.cancel(false));
        return done;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The derived future would only repeat this one's outcome.
    public static void onCancel(CompletableFuture<?> future, Runnable action) {
        future.whenComplete((result, failure) -> {
            if (future.isCancelled()) {
                action.run();
            }
        });
    }
}
