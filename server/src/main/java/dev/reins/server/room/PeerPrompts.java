package dev.reins.server.room;

import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Traffic;
import dev.reins.server.peer.EncodedMessage;
import dev.reins.server.room.RoomPeer.PeerCall;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tracks which peer sent which of the session's prompts. The session queues and sends them, and this follows it, to
 * name each turn's peer and to give that peer the agent's response. Its lock guards it, and is never held while the
 * session is called.
 */
final class PeerPrompts {
    /**
     * The turn that runs, or is about to.
     *
     * @param unsent its own, if that has not gone out yet
     */
    record ActiveTurn(
            String turnId,
            String driver,
            List<Content> content,
            @Nullable PeerPrompt unsent) {}

    private final boolean acknowledges;
    private final List<PeerPrompt> waiting = new ArrayList<>();

    /** By the id that the session gave each prompt. */
    private final Map<Json, PeerCall> sent = new HashMap<>();

    private @Nullable PeerPrompt outgoing;
    private @Nullable PeerPrompt latest;
    private List<Content> content = List.of();
    private String driver = Amux.HOST;
    private Runnable afterTurn = () -> {};
    private int turn;
    private boolean running;

    /** {@code acknowledges} where the response to a prompt does not end its turn, as on v2. */
    PeerPrompts(int latestTurn, boolean acknowledges) {
        this.turn = latestTurn;
        this.acknowledges = acknowledges;
    }

    synchronized void add(PeerPrompt own) {
        waiting.add(own.isSteer() ? 0 : waiting.size(), own);
    }

    /** Whether it was still waiting. */
    synchronized boolean remove(PeerPrompt own) {
        return waiting.remove(own);
    }

    synchronized List<PeerPrompt> waiting() {
        return List.copyOf(waiting);
    }

    /** The prompt of the latest turn, if it was a peer's. */
    synchronized @Nullable PeerPrompt latest() {
        return latest;
    }

    synchronized @Nullable ActiveTurn active() {
        if (running) {
            return new ActiveTurn(Amux.turnId(turn), driver, content, null);
        } else if (waiting.isEmpty()) {
            return null;
        }
        PeerPrompt first = waiting.getFirst();
        return new ActiveTurn(nextTurnId(), first.peer.id(), first.prompt.content(), first);
    }

    synchronized String nextTurnId() {
        return Amux.turnId(turn + 1);
    }

    /** A prompt is about to go out. Gives its own, if it is a peer's. */
    synchronized @Nullable PeerPrompt expect(Prompt prompt) {
        outgoing = waiting.stream().filter(own -> own.isIn(prompt)).findFirst().orElse(null);
        return outgoing;
    }

    synchronized void turnBegan(int number) {
        turn = number;
        running = true;
        latest = null;
        driver = Amux.AGENT;
        content = List.of();
    }

    void record(Traffic traffic) {
        if (Amux.isPrompt(traffic)) {
            prompted(traffic.json());
        } else if (traffic.source() == Traffic.Source.AGENT && EncodedMessage.isResponse(traffic.json())) {
            answered(traffic.json());
        }
    }

    private synchronized void prompted(Json request) {
        PeerPrompt own = outgoing;
        outgoing = null;
        latest = own;
        waiting.remove(own);
        driver = own == null ? Amux.HOST : own.peer.id();
        content = (own == null ? PeerPrompt.promptOf(request.at("params", "prompt")) : own.prompt).content();
        if (own != null && own.call != null) {
            sent.put(request.get("id"), own.call);
        }
    }

    private synchronized void answered(Json response) {
        PeerCall call = sent.remove(RequestPairing.idOf(response));
        if (call == null) {
            return;
        }
        boolean ends = !acknowledges
                || response.get("error").hasValue()
                || response.at("result", "stopReason").hasValue();
        if (ends && running && latest != null && call.equals(latest.call)) {
            afterTurn = () -> call.relay(response);
        } else {
            call.relay(response);
        }
    }

    /** Gives what is left to do once the peers have heard of the end. */
    synchronized Runnable turnEnded() {
        Runnable left = afterTurn;
        running = false;
        content = List.of();
        afterTurn = () -> {};
        return left;
    }
}
