package dev.reins.sessions.host;

import dev.reins.client.Session;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.model.Capability;
import dev.reins.client.model.Content;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Submission.State;
import dev.reins.client.model.TurnResult;
import dev.reins.client.system.PrivateFiles;
import dev.reins.present.wording.FailureText;
import dev.reins.sessions.files.Mentions;
import dev.reins.sessions.host.SessionStatus.Phase;
import dev.reins.sessions.outcome.WorkLimits;
import dev.reins.store.history.PromptParts;
import dev.reins.store.history.SavedQueue;
import dev.reins.store.history.SavedQueue.SavedPrompt;
import dev.reins.store.history.Sender;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries out the prompt commands of a {@link LocalSession}: it takes them at any time, readies each as it goes out, and saves those
 * that wait. The session's lock guards it. No listener is called under that lock, and the agent is not waited for.
 */
public final class PromptController implements SessionController.PromptCommands {

    final PendingPrompts pending;
    private final TurnFollower turns;
    private final LocalSession owner;
    private final Object saving = new Object();
    private @Nullable SavedQueue savedQueue;
    private List<SavedPrompt> saved = List.of();
    /** The owner has asked for the saved prompts to go, before they were loaded. */
    private boolean releaseSaved;

    PromptController(LocalSession owner) {
        this.owner = owner;
        this.turns = new TurnFollower(owner, this);
        this.pending = new PendingPrompts(turns::watch);
    }

    @Override
    public void send(Prompt prompt, boolean steer, Sender sender) {
        requireTakesPrompts();
        submit(prompt, steer, sender);
    }

    private void requireTakesPrompts() {
        if (owner.face == Face.HEADLESS) {
            throw new UsageException(
                    "The session belongs to a `reins run` or a batch, which ends with its turn. Send that"
                            + " once the turn has ended, or stop it first.");
        }
    }

    @Override
    public long sendWithin(Prompt prompt, WorkLimits limits) {
        requireTakesPrompts();
        LimitWatch watch = limits.isUnlimited() ? null : new LimitWatch(owner, limits);
        PendingPrompt taken;
        synchronized (owner) {
            requireNotClosed();
            owner.start();
            taken = take(prompt, prompt, false, Sender.PROGRAM);
            taken.limits = watch;
            if (watch != null) {
                watch.start(taken);
            }
        }
        changed();
        return taken.id;
    }

    /** Sends a prompt if a request could still be declined. The session is never seen idle between the two. */
    boolean sendAfter(BooleanSupplier decline, Prompt why) {
        return change(() -> {
            SessionStatus status = owner.status();
            boolean declined = decline.getAsBoolean();
            if (declined) {
                boolean steer = status.room() == null && status.supports(Capability.STEERING);
                take(why, why, steer, Sender.PROGRAM).explainsDecline = true;
            }
            return declined;
        });
    }

    /** Sends a headless session's prompt and waits for its turn, which is cancelled when {@code stop} completes. */
    public TurnResult runTurn(Prompt prompt, CompletableFuture<?> stop) {
        owner.enforceOptions();
        if (stop.isDone()) {
            throw new AcpException("The turn was stopped before it began.");
        }
        return turns.runTurn(prompt, stop);
    }

    /** As {@link #send}, for a caller that follows the prompt. */
    public PendingPrompt submit(Prompt prompt, boolean steer, Sender sender) {
        // The files are read now too, so that one which cannot be attached is told of while the draft is still there.
        Prompt queued = withMentions(prompt, sender);
        PendingPrompt taken;
        synchronized (owner) {
            taken = take(prompt, queued, steer, sender);
            if (owner.phase() != Phase.STARTING) {
                return taken;
            }
        }
        changed();
        return taken;
    }

    /** Needs the lock. */
    private PendingPrompt take(Prompt given, Prompt queued, boolean steer, Sender sender) {
        Phase phase = owner.phase();
        if (sender != Sender.PROGRAM) {
            requireNotClosed();
        }
        if (phase != Phase.STARTING && !phase.isOpen() && sender == Sender.GUEST) {
            throw new UsageException(LocalSession.OWNER_ONLY);
        } else if (!phase.isOpen() && sender == Sender.OWNER) {
            owner.start();
        }
        owner.work.clearFailure();
        PendingPrompt taken = pending.add(given, queued, steer && phase.isOpen(), sender, State.QUEUED);
        if (owner.phase() != Phase.STARTING) {
            pending.handOver();
        }
        return taken;
    }

    private void requireNotClosed() {
        if (owner.isClosed()) {
            throw new UsageException("The session has just been closed. Send that again to resume it.");
        }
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
        List<Path> all = Mentions.in(
                prompt.text(), workspace, owner.workbench.environment().userHome());
        Path root = PrivateFiles.realPath(workspace);
        return all.stream()
                .filter(path ->
                        sender != Sender.GUEST || PrivateFiles.realPath(path).startsWith(root))
                .toList();
    }

    /** Whether Reins may add words of its own to a prompt. */
    boolean takesNotes() {
        return owner.plan().takesBriefing();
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
            Prompt whole = withMentions(given, sender);
            if (whole.content().size() < outgoing.content().size()) {
                owner.session().addNotice("A file that this prompt mentions is gone, so it goes out without that.");
            }
            return whole;
        } catch (AcpException | IllegalArgumentException failure) {
            if (!owner.face.hasPerson() || Thread.currentThread().isInterrupted()) {
                throw failure;
            }
            reportHeld(failure, prompt == null ? Long.MAX_VALUE : prompt.queuedAt);
            owner.session().queue().holdAll(FailureText.of(failure));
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

    void releaseAfterSignIn(long queuedAt) {
        synchronized (owner) {
            pending.releaseLater(queuedAt);
        }
    }

    @Override
    public void resume(Sender sender) {
        synchronized (owner) {
            if (owner.phase().isOpen()) {
                if (sender == Sender.OWNER) {
                    owner.waiveOptions();
                }
                List<PendingPrompt> meant = pending.inOrder().stream()
                        .filter(prompt -> sender == Sender.OWNER || prompt.sender != Sender.OWNER)
                        .toList();
                if (meant.isEmpty() && !pending.inOrder().isEmpty()) {
                    throw new UsageException("Only the session's owner can send the prompts that they have held.");
                }
                pending.release(meant::contains);
            } else if (sender != Sender.OWNER) {
                throw new UsageException(LocalSession.OWNER_ONLY);
            } else {
                // Before the first opening, the prompts in sight are meant: the saved ones only if there are no others.
                releaseSaved = owner.opened() == null && pending.inOrder().isEmpty();
                pending.releaseLater(0);
                owner.start();
            }
        }
    }

    /** Lets just these held prompts go. */
    public void release(List<PendingPrompt> held) {
        synchronized (owner) {
            pending.release(held::contains);
        }
    }

    @Override
    public void pause(boolean paused) {
        synchronized (owner) {
            pending.pause(paused);
        }
    }

    @Override
    public boolean move(long id, int position) {
        return change(() -> pending.move(id, position));
    }

    @Override
    public boolean remove(long id) {
        return change(() -> pending.remove(id));
    }

    @Override
    public void restore(long id) {
        change(() -> {
            Phase phase = owner.phase();
            return pending.restore(id, owner.status().isInTurn() || phase == Phase.STARTING, phase.isOpen());
        });
    }

    @Override
    public boolean edit(long id, String text, List<Content> more, Sender editor) {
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
    public void cancel(PendingPrompt prompt) {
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
    void attach(Session session, @Nullable SavedQueue queue, List<SavedPrompt> earlier) {
        pending.attach(session);
        savedQueue = queue;
        saved = earlier;
        for (SavedPrompt each : earlier) {

            pending.add(each.prompt(), each.prompt(), false, each.sender(), each.state()).releaseWhenReady =
                    releaseSaved;
        }
        pending.handOver(prompt -> prompt.queuedAt == 0);
    }

    /** Needs the lock. A start has ended, after which prompts go if the session is open and they are {@code free} to. */
    void started(boolean open, boolean free) {
        if (open && free) {
            pending.release(prompt -> prompt.releaseWhenReady);
        } else {
            pending.mark(State.QUEUED, State.HELD);
        }
        if (open) {
            pending.handOver();
        }
    }

    private void changed() {
        save(false);
        owner.changed();
    }

    /** Writes the waiting prompts if they have changed. Closing empties the client's queue, so the {@code last} comes before. */
    void save(boolean last) {
        synchronized (saving) {
            SavedQueue queue;
            List<SavedPrompt> now;
            synchronized (owner) {
                queue = savedQueue;
                savedQueue = last ? null : queue;
                if (queue == null) {
                    return;
                }
                now = pending.toSave();
                if (now.equals(saved)) {
                    return;
                }
                saved = now;
            }
            queue.save(now);
        }
    }
}
