package dev.reins.client;

import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.dialect.Request;
import dev.reins.client.dialect.RoomFrame;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Submission;
import dev.reins.client.model.Submission.State;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A session's prompts between being handed to a room and being announced as a turn. One prompt is out at a time, which keeps
 * the rest in order and open to editing; a steer may be out beside it. The client's lock guards it.
 */
final class RoomPrompts implements SessionSharing.SharedQueue {
    private static final int BUSY = -32001;

    /** How long a refusal counts, where no end of a turn is heard. */
    private static final Duration REFUSAL_TIME = Duration.ofSeconds(5);

    private enum Way {
        CALL,
        QUEUE,
        STEER
    }

    private static final class Offer {
        final Turn turn;
        final Way way;
        boolean withdrawn;

        @Nullable
        String itemId;

        Offer(Turn turn, Way way) {
            this.turn = turn;
            this.way = way;
        }
    }

    private final Core core;
    private final RoomSharing room;
    private final LiveSession session;
    private final Dispatcher dispatcher;
    private final List<Offer> out = new ArrayList<>();
    private @Nullable Offer claimed;

    /** The room has turned a prompt away, and takes no other before a turn has ended. */
    private @Nullable Offer refused;

    RoomPrompts(Core core, RoomSharing room, LiveSession session, Dispatcher dispatcher) {
        this.core = core;
        this.room = room;
        this.session = session;
        this.dispatcher = dispatcher;
    }

    /** Whether a prompt of this session's may be the next that the room announces. */
    boolean isOut() {
        return !out.isEmpty() || dispatcher.isRunning();
    }

    @Override
    public boolean blocks() {
        return !out.isEmpty() || refused != null;
    }

    @Override
    public boolean hasOtherClients() {
        return true;
    }

    @Override
    public List<Submission> waiting() {
        return out.stream()
                .filter(offer -> offer.way == Way.QUEUE)
                .map(offer -> new Submission(offer.turn.id, offer.turn.prompt, State.QUEUED))
                .toList();
    }

    /** Whether the room's controls can take this prompt during the running turn. They take text only. */
    private boolean takes(Turn turn) {
        if (refused != null || !turn.prompt.content().stream().allMatch(Content.Text.class::isInstance)) {
            return false;
        }
        return turn.wantsToSteer
                ? out.stream().allMatch(offer -> offer.way == Way.QUEUE)
                : out.isEmpty() && room.presence.isOthersTurn();
    }

    /** A steer goes first. A prompt that the room cannot take waits here for the turn's end, and so do those behind it. */
    @Override
    public boolean sendDuringTurn() {
        if (!room.hasControls()) {
            return false;
        }
        WaitingPrompts waiting = dispatcher.waiting;
        Turn steer = waiting.next(true);
        Turn next = steer != null ? steer : waiting.next(false);
        // A prompt that the room queued would begin its turn without the client's hooks having seen it.
        if (next == null || !takes(next) || (!next.wantsToSteer && core.hooks != null)) {
            return true;
        }
        Prompt prompt = next.wantsToSteer ? session.hooks.clear(next) : next.prompt;
        if (prompt != null) {
            waiting.take(next);
            String method = room.control(next.wantsToSteer ? RoomMethods.STEER_ACTIVE_TURN : RoomMethods.QUEUE_PROMPT);
            send(
                    new Offer(next, next.wantsToSteer ? Way.STEER : Way.QUEUE),
                    new Request(method, Json.object("text", prompt.text())));
            waiting.announce();
        }
        return true;
    }

    @Override
    public boolean send(Turn turn, Request prompt) {
        if (room.hasControls()) {
            send(new Offer(turn, Way.CALL), prompt);
        }
        return room.hasControls();
    }

    private void send(Offer offer, Request request) {
        out.add(offer);
        offer.turn.state = State.SENT;
        session.call(request, (result, failure) -> answered(offer, result, failure));
    }

    private void answered(Offer offer, Json result, @Nullable AcpException failure) {
        offer.itemId = result.get("queueItemId").string();
        if (offer.withdrawn) {
            unqueue(offer);
        }
        if (!out.contains(offer) || failure instanceof AgentGoneException) {
            return;
        } else if (failure == null) {
            if (offer.way == Way.CALL && result.get("stopReason").hasValue()) {
                out.remove(offer);
                dispatcher.refuse(offer.turn, new AcpException("The room ran the prompt without announcing it."));
            }
            return;
        }
        out.remove(offer);
        if (offer.way == Way.CALL && !(failure instanceof AgentErrorException error && error.code() == BUSY)) {
            dispatcher.refuse(offer.turn, failure);
            return;
        }
        // An early hub has no queue, and a later one may have a full one.
        refused = offer;
        offer.turn.wantsToSteer = false;
        dispatcher.waiting.putBack(offer.turn);
        dispatcher.waiting.changed();
        if (offer.way == Way.CALL && session.timeline.inTurn()) {
            forgetRefusal(offer);
        } else if (!session.timeline.inTurn()) {
            core.after(offer.way == Way.CALL ? REFUSAL_TIME : Duration.ZERO, () -> forgetRefusal(offer));
        }
    }

    private void forgetRefusal(Offer offer) {
        if (refused == offer) {
            refused = null;
            dispatcher.advance();
        }
    }

    /** A room that stays idle with a prompt of this client's in its queue has lost it, as in a restart. */
    void turnEnded() {
        refused = null;
        List<Offer> queued =
                out.stream().filter(offer -> offer.way == Way.QUEUE).toList();
        int turn = session.timeline.turnNumber();
        for (Offer offer : queued) {
            core.after(REFUSAL_TIME, () -> {
                if (session.isReady() && session.timeline.turnNumber() == turn && out.remove(offer)) {
                    unqueue(offer);
                    dispatcher.unconfirmed(offer.turn, "prompt", "The room did not run it.", null);
                    dispatcher.waiting.changed();
                }
            });
        }
    }

    /** The room announces a turn of this client's. Says whether that is the pending prompt call. */
    boolean claim(RoomFrame started) {
        boolean steered = started.params().get("supersedesTurnId").hasValue();
        claimed = out.stream()
                .filter(offer -> steered ? offer.way == Way.STEER : offer.way != Way.STEER)
                .findFirst()
                .orElse(out.isEmpty() || steered ? null : out.getFirst());
        return claimed != null ? claimed.way == Way.CALL : !steered && dispatcher.isRunning();
    }

    /** The turn before it has ended by now, so the claimed prompt is the running one. */
    void announced() {
        Offer offer = claimed;
        claimed = null;
        if (offer != null && out.remove(offer)) {
            dispatcher.running(offer.turn, offer.way == Way.QUEUE);
            if (offer.withdrawn) {
                session.cancel();
            }
        }
    }

    void removed(String itemId, String who) {
        for (Offer offer : List.copyOf(out)) {
            if (itemId.equals(offer.itemId)) {
                out.remove(offer);
                offer.turn.fail(new AcpException(who + " took the prompt out of the room's queue."));
                dispatcher.waiting.changed();
            }
        }
    }

    @Override
    public @Nullable Turn takeBack(long id) {
        for (Offer offer : out) {
            if (offer.way == Way.QUEUE && offer.turn.id == id) {
                out.remove(offer);
                offer.withdrawn = true;
                offer.turn.state = State.QUEUED;
                unqueue(offer);
                return offer.turn;
            }
        }
        return null;
    }

    @Override
    public void cancel(@Nullable Turn only) {
        for (Offer offer : out) {
            offer.withdrawn |= offer.way != Way.QUEUE && (only == null || offer.turn == only);
        }
    }

    private void unqueue(Offer offer) {
        if (offer.itemId != null && room.hasControls() && core.connection != null && !core.connection.isEnded()) {
            // The session gets no record of it, which would let the next prompt out in the middle of a change.
            core.connection.call(
                    room.control(RoomMethods.UNQUEUE_PROMPT),
                    Json.object("queueItemId", offer.itemId),
                    traffic -> {},
                    (result, failure) -> {});
        }
    }

    /** After a lost connection, what the room has neither announced nor queued may or may not have arrived. */
    @Override
    public void failUnconfirmed(boolean rejoined, AcpException cause) {
        refused = null;
        for (Offer offer : List.copyOf(out)) {
            if (!rejoined || offer.itemId == null || !room.presence.isQueued(offer.itemId)) {
                out.remove(offer);
                dispatcher.unconfirmed(offer.turn, "prompt", cause.reason(), cause);
                dispatcher.waiting.changed();
            }
        }
    }
}
