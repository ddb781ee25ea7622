package dev.reins.sessions.host;

import static java.util.Objects.requireNonNull;

import dev.reins.client.PromptQueue;
import dev.reins.client.Session;
import dev.reins.client.Turn;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Submission;
import dev.reins.client.model.Submission.State;
import dev.reins.store.history.SavedQueue.SavedPrompt;
import dev.reins.store.history.Sender;
import dev.reins.store.input.UsageException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The prompts of a {@link LocalSession}, each under one id from the moment that it is given. Until the session is open they
 * wait here, and from then on in the client's queue. The session's lock guards it, so that none overtakes another.
 */
final class PendingPrompts {
    private static final int MAX_REMOVED = 8;

    private record Removed(PendingPrompt prompt, int position) {}

    private final BiConsumer<PendingPrompt, Turn> watch;
    /** In the order of their sending, as far as they have no turn yet. */
    private final List<PendingPrompt> all = new ArrayList<>();

    private final SequencedMap<Long, Removed> removed = new LinkedHashMap<>();
    private @Nullable Session session;
    private long lastId;
    private long queuings;
    private int pauses;

    /** {@code watch} is given each turn, to wait for its end. */
    PendingPrompts(BiConsumer<PendingPrompt, Turn> watch) {
        this.watch = watch;
    }

    void attach(Session opened) {
        session = opened;
        if (pauses > 0) {
            opened.queue().pause();
        }
    }

    PendingPrompt add(Prompt given, Prompt queued, boolean steer, Sender sender, State state) {
        PendingPrompt prompt = new PendingPrompt(++lastId, given, queued, steer, sender, state);
        prompt.queuedAt = state == State.QUEUED ? ++queuings : 0;
        all.add(prompt);
        return prompt;
    }

    /** Gives the client the prompts that wait here. */
    void handOver() {
        handOver(_ -> true);
    }

    void handOver(Predicate<PendingPrompt> which) {
        Session open = requireNonNull(session);
        for (PendingPrompt prompt : List.copyOf(all)) {
            if (prompt.turn == null && which.test(prompt)) {
                adopt(prompt, send(open, prompt));
            }
        }
    }

    /** If the agent has just gone, a person's prompt is held. A program is told by its turn's failure. */
    private static Turn send(Session open, PendingPrompt prompt) {
        if (prompt.state == State.HELD) {
            return open.queue().hold(prompt.queued);
        } else if (prompt.state == State.UNCONFIRMED) {
            return open.queue().holdUntilEdited(prompt.queued);
        }
        prompt.releaseWhenReady = false;
        Turn turn = prompt.steer ? open.steer(prompt.queued) : open.prompt(prompt.queued);
        boolean unsent = turn.submission().state() == State.FAILED && !open.isAttached();
        return unsent && prompt.sender != Sender.PROGRAM ? open.queue().hold(prompt.queued) : turn;
    }

    /** Marks the prompts that were queued at this count or later, to be released when the session is next ready. */
    void releaseLater(long queuedFrom) {
        all.stream().filter(prompt -> prompt.queuedAt >= queuedFrom).forEach(prompt -> prompt.releaseWhenReady = true);
    }

    private void adopt(PendingPrompt prompt, Turn turn) {
        prompt.turn = turn;
        prompt.turnId = turn.submission().id();
        watch.accept(prompt, turn);
    }

    /** Whether the client has kept a prompt whose turn has failed, which is then followed further. */
    boolean followIfKept(PendingPrompt prompt) {
        Optional<Turn> kept = queue().turn(prompt.turnId);
        kept.ifPresent(turn -> adopt(prompt, turn));
        return kept.isPresent();
    }

    /** Keeps a person's prompt that the agent has turned away before it began on it, at the head of the queue. */
    void holdAgainIfRefused(PendingPrompt prompt) {
        if (prompt.sender != Sender.PROGRAM
                && requireNonNull(prompt.turn).submission().state() == State.FAILED) {
            prompt.turnId = queue().hold(prompt.queued).submission().id();
            queue().move(prompt.turnId, 0);
        }
    }

    void forget(PendingPrompt prompt) {
        all.remove(prompt);
    }

    /** Changes the state of the prompts that wait here, but for those that were never free to go. */
    void mark(State from, State to) {
        all.stream()
                .filter(prompt -> prompt.turn == null && prompt.state == from && prompt.queuedAt > 0)
                .forEach(prompt -> prompt.state = to);
    }

    /** Lets held prompts go, in their order. The session is open. */
    void release(Predicate<PendingPrompt> which) {
        handOver(prompt -> prompt.state != State.QUEUED);
        states().forEach((prompt, state) -> {
            if (prompt.turn != null && state == State.HELD && which.test(prompt)) {
                prompt.queuedAt = ++queuings;
                prompt.releaseWhenReady = false;
                queue().release(prompt.turnId);
            }
        });
    }

    /** The user has stopped the turn, so nothing is to go out by itself. */
    void holdExplanations() {
        all.forEach(prompt -> prompt.explainsDecline = false);
    }

    /** Null once it has gone out. */
    @Nullable
    State waitsAs(PendingPrompt prompt) {
        return states().get(prompt);
    }

    void pause(boolean paused) {
        pauses += paused ? 1 : -1;
        if (session != null && pauses > 0) {
            session.queue().pause();
        } else if (session != null) {
            session.queue().unpause();
        }
    }

    boolean isAnyUnderWay() {
        return all.stream()
                .map(prompt -> prompt.turn == null
                        ? prompt.state
                        : prompt.turn.submission().state())
                .anyMatch(state -> switch (state) {
                    case HELD, UNCONFIRMED -> false;
                    case QUEUED -> pauses == 0;
                    default -> true;
                });
    }

    /** Those that have not gone out, next first, each with the state in which it waits. */
    private SequencedMap<PendingPrompt, State> states() {
        Map<Long, PendingPrompt> byTurn = new HashMap<>();
        all.forEach(prompt -> byTurn.put(prompt.turnId, prompt));
        SequencedMap<PendingPrompt, State> states = new LinkedHashMap<>();
        for (Submission queued : session == null ? List.<Submission>of() : queue().waiting()) {
            if (byTurn.containsKey(queued.id())) {
                states.put(byTurn.get(queued.id()), queued.state());
            }
        }
        all.stream().filter(prompt -> prompt.turn == null).forEach(prompt -> states.put(prompt, prompt.state));
        return states;
    }

    List<PendingPrompt> inOrder() {
        return List.copyOf(states().keySet());
    }

    List<Submission> waiting() {
        List<Submission> waiting = new ArrayList<>();
        states().forEach((prompt, state) -> waiting.add(new Submission(prompt.id, prompt.queued, state)));
        return waiting;
    }

    List<SavedPrompt> toSave() {
        List<SavedPrompt> saved = new ArrayList<>();
        states().forEach((prompt, state) -> saved.add(
                new SavedPrompt(prompt.given, prompt.sender, state == State.UNCONFIRMED, state == State.QUEUED)));
        return saved;
    }

    @Nullable
    PendingPrompt find(long id) {
        return all.stream().filter(prompt -> prompt.id == id).findFirst().orElse(null);
    }

    /** Two prompts may have the same words and different senders, so this goes by identity. */
    @SuppressWarnings("ReferenceEquality")
    @Nullable
    PendingPrompt find(Prompt outgoing) {
        return all.stream()
                .filter(prompt -> prompt.queued == outgoing)
                .findFirst()
                .orElse(null);
    }

    boolean edit(PendingPrompt prompt, Prompt given, Prompt queued, Sender sender) {
        if (prompt.turn != null && !queue().edit(prompt.turnId, queued)) {
            return false;
        }
        prompt.given = given;
        prompt.queued = queued;
        prompt.sender = sender;
        return true;
    }

    boolean move(long id, int position) {
        PendingPrompt prompt = find(id);
        if (prompt == null || prompt.turn != null) {
            return prompt != null && queue().move(prompt.turnId, position);
        }
        List<PendingPrompt> order = inOrder();
        PendingPrompt other = order.get(Math.clamp(position, 0, order.size() - 1));
        int index = all.indexOf(other);
        all.remove(prompt);
        all.add(index, prompt);
        return true;
    }

    boolean remove(long id) {
        PendingPrompt prompt = find(id);
        State state = states().get(prompt);
        if (prompt == null || state == null) {
            return false;
        }
        int position = inOrder().indexOf(prompt);
        prompt.state = state;
        if (prompt.turn == null) {
            all.remove(prompt);
            prompt.result.completeExceptionally(new AcpException("The prompt was withdrawn from the queue."));
        } else if (!queue().remove(prompt.turnId)) {
            return false;
        }
        prompt.removed = true;
        removed.put(id, new Removed(prompt, position));
        if (removed.size() > MAX_REMOVED) {
            removed.pollFirstEntry();
        }
        return true;
    }

    /** It is held unless it was queued and would still have to wait. */
    boolean restore(long id, boolean waits, boolean open) {
        Removed gone = removed.remove(id);
        if (gone == null) {
            throw new UsageException("That prompt can no longer be put back.");
        }
        PendingPrompt old = gone.prompt();
        State state = old.state == State.QUEUED && !waits ? State.HELD : old.state;
        PendingPrompt prompt = add(old.given, old.queued, false, old.sender, state);
        if (open) {
            handOver();
        }
        return move(prompt.id, gone.position());
    }

    private PromptQueue queue() {
        return requireNonNull(session).queue();
    }
}
