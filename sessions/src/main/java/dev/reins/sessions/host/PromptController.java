package dev.reins.sessions.host;

import static java.util.Objects.requireNonNull;

import dev.reins.client.Session;
import dev.reins.client.Turn;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.model.Content;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Submission;
import dev.reins.client.model.TurnResult;
import dev.reins.present.wording.FailureText;
import dev.reins.sessions.files.Mentions;
import dev.reins.sessions.undo.SnapshotPaths;
import dev.reins.store.history.PromptParts;
import dev.reins.store.history.SavedQueue;
import dev.reins.store.history.Sender;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link LocalSession} does with prompts: it takes them at any time, saves those that wait, and deals with the turns
 * that fail. The session's lock guards it. No listener is called under that lock, and the agent is not waited for.
 */
final class PromptController {
    private static final int RESOURCE_NOT_FOUND = -32002;
    /** How agents say, under a general error code, that they no longer have a session. */
    private static final String SESSION_GONE =
            "(?is).*(session\\b[^.]{0,80}(not found|has ended)|unknown session|start a new session).*";

    private static final long NONE = Long.MAX_VALUE;

    final PendingPrompts pending = new PendingPrompts(this::watch);
    private final LocalSession owner;
    private final Object saving = new Object();
    private @Nullable SavedQueue savedQueue;
    private List<SavedQueue.SavedPrompt> saved = List.of();
    /** The held prompts that were queued at this count or later go out once the session is open and signed in. */
    private long releaseFrom = NONE;

    PromptController(LocalSession owner) {
        this.owner = owner;
    }

    PendingPrompt submit(Prompt prompt, boolean steer, Sender sender) {
        // The files are read now too, so that one which cannot be attached is told of while the draft is still there.
        Prompt queued = withMentions(prompt, sender);
        PendingPrompt taken;
        synchronized (owner) {
            SessionStatus.Phase phase = owner.phase();
            if (owner.isClosed() && sender != Sender.PROGRAM) {
                throw new UsageException("The session has just been closed. Send that again to resume it.");
            } else if (phase != SessionStatus.Phase.STARTING && !phase.isOpen() && sender == Sender.GUEST) {
                throw new UsageException(LocalSession.OWNER_ONLY);
            } else if (!phase.isOpen() && sender == Sender.OWNER) {
                owner.start();
            }
            taken = pending.add(prompt, queued, steer && phase.isOpen(), sender, Submission.State.QUEUED);
            if (owner.phase() != SessionStatus.Phase.STARTING) {
                pending.handOver();
                return taken;
            }
        }
        changed();
        return taken;
    }

    /** A mentioned file that is attached already, as in a queue that an earlier release saved, is read again. */
    private Prompt withMentions(Prompt prompt, Sender sender) {
        if (sender == Sender.PROGRAM) {
            return prompt;
        }
        List<Content> files =
                mentioned(prompt, sender).stream().map(PromptParts::file).toList();
        return PromptParts.prompt(
                prompt.text(),
                Stream.concat(unmentioned(prompt, sender), files.stream()).toList());
    }

    private Stream<Content> unmentioned(Prompt prompt, Sender sender) {
        return PromptParts.attachmentsOf(prompt).stream()
                .filter(piece -> mentioned(prompt, sender).stream()
                        .noneMatch(file -> file.toUri().toString().equals(PromptParts.addressOf(piece))));
    }

    private List<Path> mentioned(Prompt prompt, Sender sender) {
        Path workspace = owner.plan().cwd();
        return Mentions.in(
                        prompt.text(), workspace, owner.workbench.environment().userHome())
                .stream()
                .filter(path ->
                        sender != Sender.GUEST || SnapshotPaths.real(path).startsWith(SnapshotPaths.real(workspace)))
                .toList();
    }

    /** Readies a prompt that is going out. If that fails, it is held with those behind it, or with no person it fails. */
    Prompt prepare(Prompt outgoing, boolean beginsTurn) {
        PendingPrompt prompt;
        Prompt given;
        Sender sender;
        synchronized (owner) {
            prompt = pending.find(outgoing);
            given = prompt == null ? outgoing : prompt.given;
            sender = prompt == null ? Sender.PROGRAM : prompt.sender;
        }
        try {
            if (beginsTurn) {
                owner.enforceOptions();
            }
            return withMentions(given, sender);
        } catch (AcpException | IllegalArgumentException failure) {
            if (!owner.face.hasPerson() || Thread.currentThread().isInterrupted()) {
                throw failure;
            }
            reportHeld(failure, prompt == null ? NONE : prompt.queuedAt);
            owner.open().session().queue().holdAll(FailureText.of(failure));
            return outgoing;
        }
    }

    void reportHeld(RuntimeException failure, long queuedAt) {
        SessionProblem problem = SessionProblem.of(SessionProblem.Kind.PROMPTS_HELD, failure);
        if (problem.needsSignIn()) {
            releaseAfterSignIn(queuedAt);
        }
        if (!(failure instanceof AgentGoneException)) {
            owner.report(
                    problem.needsSignIn() ? problem : problem.withAdvice("Prompts are held until that is put right."));
        }
    }

    private void releaseAfterSignIn(long queuedAt) {
        synchronized (owner) {
            releaseFrom = Math.min(releaseFrom, queuedAt);
        }
    }

    /** The owner's call lets all go, once the session is open. */
    void resume(Sender sender) {
        synchronized (owner) {
            if (owner.phase().isOpen()) {
                pending.release(_ -> true);
            } else if (sender != Sender.OWNER) {
                throw new UsageException(LocalSession.OWNER_ONLY);
            } else {
                // Before the first opening, the prompts in sight are meant: the saved ones only if there are no others.
                releaseFrom = owner.opened() != null || pending.inOrder().isEmpty() ? 0 : 1;
                owner.start();
            }
        }
    }

    boolean edit(long id, String text, List<Content> more, Sender editor) {
        PendingPrompt prompt;
        Prompt old;
        synchronized (owner) {
            prompt = pending.find(id);
            if (prompt == null) {
                return false;
            }
            old = prompt.given;
        }
        Prompt given = PromptParts.prompt(
                text,
                Stream.concat(unmentioned(old, Sender.OWNER), more.stream()).toList());
        Prompt queued = withMentions(given, editor);
        return change(() -> pending.edit(prompt, given, queued, editor));
    }

    /** Changes the waiting prompts under the lock, and gives the outcome. */
    boolean change(BooleanSupplier change) {
        boolean done;
        synchronized (owner) {
            done = change.getAsBoolean();
        }
        changed();
        return done;
    }

    /** Withdraws a prompt that waits, or cancels its turn. */
    void cancel(PendingPrompt prompt) {
        synchronized (owner) {
            if (prompt.turn == null) {
                pending.remove(prompt.id);
            } else {
                prompt.removed = true;
                prompt.turn.cancel();
            }
        }
    }

    /** Needs the lock. The session has been opened for the first time. */
    void attach(Session session, @Nullable SavedQueue queue, List<SavedQueue.SavedPrompt> earlier) {
        pending.attach(session);
        savedQueue = queue;
        saved = earlier;
        for (SavedQueue.SavedPrompt each : earlier) {

            pending.add(each.prompt(), each.prompt(), false, each.sender(), each.state());
        }
        pending.handOver(prompt -> prompt.queuedAt == 0);
    }

    /** Needs the lock. A start has ended, after which prompts are {@code free} to go, or else held. */
    void started(boolean open, boolean free) {
        long from = releaseFrom;
        if (free) {
            pending.release(prompt -> prompt.queuedAt >= from);
            releaseFrom = NONE;
        } else {
            pending.mark(Submission.State.QUEUED, Submission.State.HELD);
        }
        if (open) {
            pending.handOver();
        }
    }

    private void watch(PendingPrompt prompt, Turn turn) {
        if (owner.face != Face.HEADLESS) {
            var _ = turn.future()
                    .whenCompleteAsync((result, failure) -> ended(prompt, result, failure), Thread::startVirtualThread);
        }
    }

    /** Sends a prompt and waits for its turn, which is cancelled when {@code stop} completes. */
    TurnResult runTurn(Prompt text, CompletableFuture<?> stop) {
        PendingPrompt prompt = submit(text, false, Sender.PROGRAM);
        var _ = stop.thenRun(() -> cancel(prompt));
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
            if (prompt.removed || !pending.followIfKept(prompt)) {
                return false;
            }
            long from = prompt.queuedAt;
            pending.release(each -> each.queuedAt >= from);
            return true;
        }
    }

    private void ended(PendingPrompt prompt, @Nullable TurnResult result, @Nullable Throwable failure) {
        if (failure instanceof AcpException known && !owner.isClosed() && !isRemoved(prompt) && failed(prompt, known)) {
            return;
        }
        boolean kept = change(() -> {
            boolean again = failure != null && pending.followIfKept(prompt);
            if (!again) {
                pending.forget(prompt);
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
            releaseAfterSignIn(prompt.queuedAt);
        }
        owner.report(SessionProblem.of(SessionProblem.Kind.TURN_FAILED, error));
        if (owner.open().session().room().isEmpty() && meansSessionGone(error)) {
            owner.agentForgot();
        }
        return false;
    }

    /** An agent may outlive the program that holds the session, as Claude's adapter does. */
    private static boolean meansSessionGone(AgentErrorException error) {
        return error.code() == RESOURCE_NOT_FOUND
                ? error.data().get("uri").isAbsent()
                : FailureText.messageOf(error).matches(SESSION_GONE);
    }

    private void changed() {
        save(false);
        owner.changed();
    }

    /** Writes the waiting prompts if they have changed. Closing empties the client's queue, so the {@code last} comes before. */
    void save(boolean last) {
        synchronized (saving) {
            SavedQueue queue;
            List<SavedQueue.SavedPrompt> now;
            synchronized (owner) {
                queue = savedQueue;
                savedQueue = last ? null : queue;
                now = queue == null
                        ? saved
                        : pending.inOrder().stream()
                                .map(each -> new SavedQueue.SavedPrompt(
                                        each.given,
                                        each.sender,
                                        pending.stateInQueue(each) == Submission.State.UNCONFIRMED))
                                .toList();
                if (queue == null || now.equals(saved)) {
                    return;
                }
                saved = now;
            }
            queue.keep(now);
        }
    }
}
