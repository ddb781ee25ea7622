package dev.reins.sessions.host;

import static java.util.Objects.requireNonNull;

import dev.reins.client.Turn;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.TurnResult;
import dev.reins.store.history.Sender;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Waits for the turns of a {@link LocalSession}, and deals with those that fail: by a sign-in, or by telling of the problem. */
record TurnFollower(LocalSession owner, PromptController prompts) {

    void watch(PendingPrompt prompt, Turn turn) {
        if (owner.face != Face.HEADLESS) {
            var _ = turn.future()
                    .whenCompleteAsync((result, failure) -> ended(prompt, result, failure), Thread::startVirtualThread);
        }
    }

    /** Sends a prompt and waits for its turn, which is cancelled when {@code stop} completes. */
    TurnResult runTurn(Prompt text, CompletableFuture<?> stop) {
        PendingPrompt prompt = prompts.submit(text, false, Sender.PROGRAM);
        var _ = stop.thenRun(() -> prompts.cancel(prompt));
        while (true) {
            try {
                return requireNonNull(prompt.turn).await();
            } catch (AgentErrorException e) {
                if (!e.needsSignIn() || !retryWithKey(prompt)) {
                    throw e;
                }
            }
        }
    }

    /** A key in the environment is tried once for each prompt, since the agent may accept it and still refuse to work. */
    private boolean retryWithKey(PendingPrompt prompt) {
        boolean first = !prompt.triedKey;
        prompt.triedKey = true;
        if (!first || !owner.process().signInWithKey()) {
            return false;
        }
        synchronized (owner) {
            if (prompt.removed || !prompts.pending.followIfKept(prompt)) {
                return false;
            }
            long from = prompt.queuedAt;
            prompts.pending.release(each -> each.queuedAt >= from);
            return true;
        }
    }

    private void ended(PendingPrompt prompt, @Nullable TurnResult result, @Nullable Throwable failure) {
        if (failure instanceof AcpException known && !owner.isClosed() && !isRemoved(prompt) && failed(prompt, known)) {
            return;
        }
        LimitWatch limits;
        synchronized (owner) {
            limits = prompt.limits;
        }
        if (limits != null && result != null) {
            limits.turnEnded();
        }
        boolean kept = prompts.change(() -> {
            if (result != null && !owner.isClosed()) {
                prompts.pending.release(each -> each.explainsDecline);
            }
            boolean again = failure != null && prompts.pending.followIfKept(prompt);
            if (!again) {
                prompts.pending.forget(prompt);
            }
            return again;
        });
        if (failure == null) {
            prompt.result.complete(result);
        } else if (!kept) {
            prompt.result.completeExceptionally(failure);
        }
    }

    private boolean isRemoved(PendingPrompt prompt) {
        synchronized (owner) {
            return prompt.removed;
        }
    }

    /** Tells of a turn's failure, unless the prompt has been sent again, and says whether it has. */
    private boolean failed(PendingPrompt prompt, AcpException failure) {
        if (!(failure instanceof AgentErrorException error)) {
            if (!(failure instanceof AgentGoneException)) {
                owner.report(SessionProblem.of(SessionProblem.Kind.PROMPT_NOT_SENT, failure));
            }
            return false;
        } else if (error.needsSignIn()) {
            try {
                if (retryWithKey(prompt)) {
                    return true;
                }
            } catch (AcpException keyRefused) {
                // A person is asked instead.
            }
            prompts.releaseAfterSignIn(prompt.queuedAt);
        }
        owner.report(SessionProblem.of(SessionProblem.Kind.TURN_FAILED, error));
        if (owner.session().room().isEmpty() && SessionProblem.meansSessionGone(error)) {
            synchronized (owner) {
                prompts.pending.holdAgainIfRefused(prompt);
            }
            owner.starter.agentForgot();
        }
        return false;
    }
}
