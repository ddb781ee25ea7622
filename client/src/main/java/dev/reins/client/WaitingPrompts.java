package dev.reins.client;

import static java.util.Objects.requireNonNull;

import dev.reins.client.failure.AcpException;
import dev.reins.client.model.Event;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Submission;
import dev.reins.client.model.Submission.State;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A session's prompts that have not gone out, in order, and what listeners are told of them. The client's lock guards it. */
final class WaitingPrompts {
    /** A prompt that waits only for the hooks is not shown as queued, unless they take this long. */
    private static final Duration QUICK_HOOKS = Duration.ofMillis(300);

    private final ClientCore core;
    private final LiveSession session;
    private final SessionSharing.SharedQueue shared;
    private final List<Turn> turns = new ArrayList<>();

    /** The prompt that no listener has been told of. */
    private @Nullable Turn unannounced;

    /** False only if no queued prompt is a steer, which saves a search after each record of a turn. */
    private boolean steerWaits;

    private boolean paused;
    private long nextId = 1;

    WaitingPrompts(ClientCore core, LiveSession session, SessionSharing.SharedQueue shared) {
        this.core = core;
        this.session = session;
        this.shared = shared;
    }

    Turn newTurn(Prompt prompt) {
        return new Turn(core, session, nextId++, prompt);
    }

    /** {@code isNext} if nothing but the hooks can keep it waiting. */
    void add(Turn turn, boolean isNext) {
        steerWaits |= turn.wantsToSteer;
        turns.add(turn);
        if (!isNext) {
            changed();
            return;
        }
        unannounced = turn;
        session.dispatcher.advance();
        if (unannounced == turn) {
            core.after(QUICK_HOOKS, () -> {
                if (unannounced == turn) {
                    announce();
                }
            });
        }
    }

    Turn addHeld(Prompt prompt, State state) {
        Turn turn = newTurn(prompt);
        turn.hold(new AcpException("It was added as a held prompt."));
        turn.state = state;
        turns.add(turn);
        announce();
        return turn;
    }

    /** Puts what was turned away for now at the head of the queue, as a plain prompt and unannounced. */
    void putBack(Turn turn) {
        turn.wantsToSteer = false;
        turn.state = State.QUEUED;
        turns.addFirst(turn);
    }

    /** Keeps the text of a turn that failed at the head of the queue, for the user to send again or drop. */
    void keep(Turn failed, State state, AcpException cause) {
        Turn copy = new Turn(core, session, failed.id, failed.prompt);
        copy.hold(cause);
        copy.state = state;
        turns.addFirst(copy);
    }

    Optional<Turn> find(long id) {
        return turns.stream().filter(turn -> turn.id == id).findFirst();
    }

    boolean isEmpty() {
        return turns.isEmpty();
    }

    boolean contains(Turn turn) {
        return turns.contains(turn);
    }

    /** Whether a prompt may go out, as far as the queue has a say. */
    boolean isOpen() {
        return !paused;
    }

    boolean mayHaveSteer() {
        return steerWaits;
    }

    /** The first prompt that is free to go, or the first such steer. */
    @Nullable
    Turn next(boolean steersOnly) {
        if (paused) {
            return null;
        }
        for (Turn turn : turns) {
            if (turn.state == State.QUEUED && (turn.wantsToSteer || !steersOnly)) {
                return turn;
            }
        }
        steerWaits = false;
        return null;
    }

    /** Takes out a prompt that is about to be sent. Listeners that never heard of it are not told. */
    void takeToSend(Turn turn) {
        turns.remove(turn);
        if (unannounced == turn) {
            unannounced = null;
        } else {
            announce();
        }
    }

    /** Takes a prompt out, unannounced. */
    void take(Turn turn) {
        turns.remove(turn);
    }

    /** Holds the prompts that wait now. */
    void hold(AcpException cause) {
        takeAllBack();
        List<Turn> queued =
                turns.stream().filter(turn -> turn.state == State.QUEUED).toList();
        queued.forEach(turn -> turn.hold(cause));
        if (!queued.isEmpty()) {
            announce();
        }
    }

    void pause() {
        paused = true;
        announce();
    }

    void unpause() {
        paused = false;
        changed();
    }

    void resume() {
        paused = false;
        release(turn -> true);
    }

    void release(Predicate<Turn> which) {
        for (Turn turn : turns) {
            if (turn.state == State.HELD && session.isAttached() && which.test(turn)) {
                turn.release();
                steerWaits |= turn.wantsToSteer;
            }
        }
        changed();
    }

    boolean edit(long id, Prompt prompt) {
        requireNonNull(prompt);
        return change(id, turn -> {
            turn.prompt = prompt;
            turn.state = turn.state == State.UNCONFIRMED ? State.HELD : turn.state;
        });
    }

    boolean move(long id, int position) {
        return change(id, turn -> {
            turns.remove(turn);
            turns.add(Math.clamp(position, 0, turns.size()), turn);
        });
    }

    boolean remove(long id) {
        return change(id, turn -> {
            turns.remove(turn);
            turn.fail(withdrawn());
        });
    }

    /** A prompt that waits in the shared queue comes back here, to be changed. */
    private boolean change(long id, Consumer<Turn> change) {
        takeBack(id);
        Optional<Turn> found = find(id);
        if (found.isPresent()) {
            change.accept(found.get());
            changed();
        }
        return found.isPresent();
    }

    void dropAll(AcpException reason) {
        takeAllBack();
        if (!turns.isEmpty()) {
            turns.forEach(turn -> turn.fail(reason));
            turns.clear();
            announce();
        }
    }

    static AcpException withdrawn() {
        return new AcpException("The prompt was withdrawn from the queue.");
    }

    /** Takes a prompt back out of the shared queue, if it waits there. */
    void takeBack(long id) {
        Turn turn = shared.takeBack(id);
        if (turn != null) {
            turns.addFirst(turn);
        }
    }

    private void takeAllBack() {
        shared.waiting().forEach(queued -> takeBack(queued.id()));
    }

    List<Submission> submissions() {
        return Stream.concat(shared.waiting().stream(), turns.stream().map(Turn::snapshot))
                .toList();
    }

    boolean isPaused() {
        return paused || turns.stream().anyMatch(turn -> turn.state != State.QUEUED);
    }

    void changed() {
        announce();
        session.dispatcher.advance();
    }

    void announce() {
        unannounced = null;
        session.hooks.cancelUnlessNext(next(false), next(true));
        core.emit(session, new Event.QueueChanged(session.id(), submissions(), isPaused()));
    }
}
