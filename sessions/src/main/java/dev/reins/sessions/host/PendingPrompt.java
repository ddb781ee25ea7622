package dev.reins.sessions.host;

import dev.reins.client.Turn;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Submission;
import dev.reins.client.model.TurnResult;
import dev.reins.store.history.Sender;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A prompt that a {@link LocalSession} has taken, until its turn has ended. That session's lock guards it. */
public final class PendingPrompt {
    final long id;
    final boolean steer;
    final CompletableFuture<TurnResult> result = new CompletableFuture<>();

    /** As it was given, without the files that it mentions. */
    Prompt given;

    /** As it waits, with those files as they were then. */
    Prompt queued;

    Sender sender;
    /** How it waits until it has a turn. */
    Submission.State state;
    /** Null until the session is open. */
    @Nullable
    Turn turn;

    long turnId;
    /** Counts when it was last free to go, among its session's prompts; 0 if it never was. */
    long queuedAt;

    /** It is held only until the session is open and signed in. */
    boolean releaseWhenReady;

    /** It says why a request was declined, and so goes out even if the agent cancels its turn for that. */
    boolean explainsDecline;

    @Nullable
    LimitWatch limits;

    boolean removed;
    boolean triedKey;

    PendingPrompt(long id, Prompt given, Prompt queued, boolean steer, Sender sender, Submission.State state) {
        this.id = id;
        this.given = given;
        this.queued = queued;
        this.steer = steer;
        this.sender = sender;
        this.state = state;
    }

    /** As {@link SessionStatus#waiting} has it. */
    public long id() {
        return id;
    }

    /** It stays pending while the prompt is held, and through a sign-in. */
    public CompletableFuture<TurnResult> result() {
        return result;
    }
}
