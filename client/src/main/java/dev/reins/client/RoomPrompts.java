package dev.reins.client;

import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.dialect.RpcRequest;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Submission;
import dev.reins.client.model.Submission.State;
import dev.reins.client.room.RoomFrame;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sends a session's prompts to a room, and tracks each until its turn is announced. One prompt is out at a time, which keeps
 * the rest in order and open to editing; a steer may be out beside it. The client's lock guards it.
 */
final class RoomPrompts implements SessionSharing.SharedQueue {

    /** How long a refusal counts, where no end of a turn is heard. */
    private static final Duration REFUSAL_TIME = Duration.ofSeconds(5);

    private enum SentAs {
        CALL,
        QUEUE,
        STEER
    }

    private static final class SentPrompt {
        final Turn turn;
        final SentAs way;
        boolean withdrawn;

        @Nullable
        String itemId;

        SentPrompt(Turn turn, SentAs way) {
            this.turn = turn;
            this.way = way;
        }
    }

    private final ClientCore core;
    private final RoomSharing room;
    private final LiveSession session;
    private final Dispatcher dispatcher;
    private final List<SentPrompt> sent = new ArrayList<>();
    private @Nullable SentPrompt claimed;

    /** The room has turned a prompt away, and takes no other before a turn has ended. */
    private @Nullable SentPrompt refused;

    RoomPrompts(ClientCore core, RoomSharing room, LiveSession session, Dispatcher dispatcher) {
        this.core = core;
        this.room = room;
        this.session = session;
        this.dispatcher = dispatcher;
    }

    /** Whether a prompt of this session's may be the next that the room announces. */
    boolean awaitsAnnouncement() {
        return !sent.isEmpty() || dispatcher.isRunning();
    }

    @Override
    public boolean blocks() {
        return !sent.isEmpty() || refused != null;
    }

    @Override
    public List<Submission> waiting() {
        return queued().map(offer -> new Submission(offer.turn.id, offer.turn.prompt, State.QUEUED))
                .toList();
    }

    private Stream<SentPrompt> queued() {
        return sent.stream().filter(offer -> offer.way == SentAs.QUEUE);
    }

    /** Whether the room's controls can take this prompt during the running turn. They take text only. */
    private boolean takes(Turn turn) {
        if (refused != null || !turn.prompt.content().stream().allMatch(Content.Text.class::isInstance)) {
            return false;
        }
        return turn.wantsToSteer
                ? sent.stream().allMatch(offer -> offer.way == SentAs.QUEUE)
                : sent.isEmpty() && room.state.isOthersTurn();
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
        Prompt prompt = next.wantsToSteer ? session.hooks.prepare(next) : next.prompt;
        if (prompt != null) {
            waiting.take(next);
            String method = room.control(next.wantsToSteer ? RoomMethods.STEER_ACTIVE_TURN : RoomMethods.QUEUE_PROMPT);
            SentAs way = next.wantsToSteer ? SentAs.STEER : SentAs.QUEUE;
            send(new SentPrompt(next, way), new RpcRequest(method, Json.object("text", prompt.text())));
            waiting.announce();
        }
        return true;
    }

    @Override
    public boolean send(Turn turn, RpcRequest prompt) {
        if (room.hasControls()) {
            send(new SentPrompt(turn, SentAs.CALL), prompt);
        }
        return room.hasControls();
    }

    private void send(SentPrompt offer, RpcRequest request) {
        sent.add(offer);
        offer.turn.state = State.SENT;
        session.call(request, (result, failure) -> answered(offer, result, failure));
    }

    private void answered(SentPrompt offer, Json result, @Nullable AcpException failure) {
        offer.itemId = result.get("queueItemId").string();
        if (offer.withdrawn) {
            unqueue(offer);
        }
        if (!sent.contains(offer) || failure instanceof AgentGoneException) {
            return;
        } else if (failure == null) {
            if (offer.way == SentAs.CALL && result.get("stopReason").hasValue()) {
                sent.remove(offer);
                dispatcher.refuse(offer.turn, new AcpException("The room ran the prompt without announcing it."));
            }
            return;
        }
        sent.remove(offer);
        if (offer.way == SentAs.CALL
                && !(failure instanceof AgentErrorException error && error.code() == RoomMethods.BUSY)) {
            dispatcher.refuse(offer.turn, failure);
            return;
        }
        // An early hub has no queue, and a later one may have a full one.
        refused = offer;
        dispatcher.waiting.putBack(offer.turn);
        dispatcher.waiting.changed();
        if (offer.way == SentAs.CALL && session.timeline.inTurn()) {
            forgetRefusal(offer);
        } else if (!session.timeline.inTurn()) {
            core.after(offer.way == SentAs.CALL ? REFUSAL_TIME : Duration.ZERO, () -> forgetRefusal(offer));
        }
    }

    private void forgetRefusal(SentPrompt offer) {
        if (refused == offer) {
            refused = null;
            dispatcher.advance();
        }
    }

    /** A room that stays idle with a prompt of this client's in its queue has lost it, as in a restart. */
    void turnEnded() {
        refused = null;
        int turn = session.timeline.turnNumber();
        for (SentPrompt offer : queued().toList()) {
            core.after(REFUSAL_TIME, () -> {
                if (session.isReady() && session.timeline.turnNumber() == turn && sent.remove(offer)) {
                    unqueue(offer);
                    dispatcher.failUnconfirmed(offer.turn, "prompt", "The room did not run it.", null);
                    dispatcher.waiting.changed();
                }
            });
        }
    }

    /** The room announces a turn of this client's. Says whether that is the pending prompt call. */
    boolean claim(RoomFrame started) {
        boolean steered = started.params().get("supersedesTurnId").hasValue();
        Stream<SentPrompt> alike = sent.stream().filter(offer -> steered == (offer.way == SentAs.STEER));
        claimed = alike.findFirst().orElse(sent.isEmpty() || steered ? null : sent.getFirst());
        return claimed != null ? claimed.way == SentAs.CALL : !steered && dispatcher.isRunning();
    }

    /** The turn before it has ended by now, so the claimed prompt is the running one. */
    void announced() {
        SentPrompt offer = claimed;
        claimed = null;
        if (offer != null && sent.remove(offer)) {
            dispatcher.running(offer.turn, offer.way == SentAs.QUEUE);
            if (offer.withdrawn) {
                session.cancel();
            }
        }
    }

    void removed(String itemId, String who) {
        for (SentPrompt offer : List.copyOf(sent)) {
            if (itemId.equals(offer.itemId)) {
                sent.remove(offer);
                offer.turn.fail(new AcpException(who + " took the prompt out of the room's queue."));
                dispatcher.waiting.changed();
            }
        }
    }

    @Override
    public @Nullable Turn takeBack(long id) {
        for (SentPrompt offer : sent) {
            if (offer.way == SentAs.QUEUE && offer.turn.id == id) {
                sent.remove(offer);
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
        for (SentPrompt offer : sent) {
            offer.withdrawn |= offer.way != SentAs.QUEUE && (only == null || offer.turn == only);
        }
    }

    private void unqueue(SentPrompt offer) {
        if (offer.itemId != null && room.hasControls() && core.connection != null && !core.connection.isEnded()) {
            // The session gets no record of it, which would let the next prompt out in the middle of a change.
            Json params = Json.object("queueItemId", offer.itemId);
            core.connection.call(room.control(RoomMethods.UNQUEUE_PROMPT), params, traffic -> {}, (done, error) -> {});
        }
    }

    /** After a lost connection, what the room has neither announced nor queued may or may not have arrived. */
    @Override
    public void failUnconfirmed(boolean rejoined, AcpException cause) {
        refused = null;
        for (SentPrompt offer : List.copyOf(sent)) {
            if (!rejoined || offer.itemId == null || !room.state.isQueued(offer.itemId)) {
                sent.remove(offer);
                dispatcher.failUnconfirmed(offer.turn, "prompt", cause.reason(), cause);
                dispatcher.waiting.changed();
            }
        }
    }
}
