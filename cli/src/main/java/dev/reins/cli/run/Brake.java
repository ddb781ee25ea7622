package dev.reins.cli.run;

import dev.reins.client.AcpClient;
import dev.reins.client.Session;
import dev.reins.client.Turn;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.Prompt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** Stops a run from any thread. The first reason counts, and none does once the turn is over. */
final class Brake {
    private final AcpClient client;
    private final CompletableFuture<Boolean> pulled = new CompletableFuture<>();
    private @Nullable Turn turn;
    private @Nullable Stop stop;
    private boolean over;
    private boolean signalled;

    Brake(AcpClient client) {
        this.client = client;
    }

    /** Cancels the turn or, before there is one, closes the client, which fails the call that is awaited. */
    synchronized void pull(Stop reason) {
        if (stop != null || over) {
            return;
        }
        stop = reason;
        pulled.complete(true);
        if (turn != null) {
            turn.cancel();
        } else {
            Thread.ofPlatform().name("reins-brake").daemon().start(client::close);
        }
    }

    /** As {@link #pull}, and tells whether this is the first signal. */
    synchronized boolean signal(Stop reason) {
        boolean first = !signalled;
        signalled = true;
        pull(reason);
        return first;
    }

    /** Does work that closing the client cannot end, and leaves it behind if the run is stopped. */
    void race(Runnable work) {
        try {
            CompletableFuture.anyOf(
                            pulled,
                            CompletableFuture.runAsync(
                                    work, task -> Thread.ofPlatform().daemon().start(task)))
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
        if (pulled.isDone()) {
            throw new AcpException("The run was stopped.");
        }
    }

    /** Sends the prompt, unless the run has been stopped. */
    synchronized @Nullable Turn start(Session session, Prompt prompt) {
        turn = stop == null ? session.prompt(prompt) : null;
        return turn;
    }

    /** Says that the turn is over, and gives the reason for which it was stopped, if it was. */
    synchronized @Nullable Stop release() {
        over = true;
        return stop;
    }
}
