package dev.reins.server.room;

import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.Traffic;
import dev.reins.server.line.EncodedMessage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Whose prompt is whose. The session queues and sends them, and this follows it, to name each turn's peer and to give that
 * peer the agent's response. Its lock guards it, and is never held while the session is called.
 */
final class Orders {
    /**
     * The turn that runs, or is about to.
     *
     * @param unsent its order, if that has not gone out yet
     */
    record Active(
            String turnId,
            String driver,
            List<Content> content,
            @Nullable Order unsent) {}

    private final boolean acknowledges;
    private final List<Order> waiting = new ArrayList<>();

    /** By the id that the session gave each prompt. */
    private final Map<Json, Peer.Call> sent = new HashMap<>();

    private @Nullable Order due;
    private @Nullable Order latest;
    private List<Content> content = List.of();
    private String driver = Amux.HOST;
    private Runnable atTheEnd = () -> {};
    private int turn;
    private boolean running;

    /** {@code acknowledges} where the response to a prompt does not end its turn, as on v2. */
    Orders(int latestTurn, boolean acknowledges) {
        this.turn = latestTurn;
        this.acknowledges = acknowledges;
    }

    synchronized void add(Order order) {
        waiting.add(order.isSteer() ? 0 : waiting.size(), order);
    }

    /** Whether it was still waiting. */
    synchronized boolean remove(Order order) {
        return waiting.remove(order);
    }

    synchronized List<Order> waiting() {
        return List.copyOf(waiting);
    }

    /** The order of the latest turn, if it was a peer's. */
    synchronized @Nullable Order latest() {
        return latest;
    }

    synchronized @Nullable Active active() {
        if (running) {
            return new Active(Amux.turnId(turn), driver, content, null);
        } else if (waiting.isEmpty()) {
            return null;
        }
        Order first = waiting.getFirst();
        return new Active(nextTurnId(), first.peer.id(), first.prompt.content(), first);
    }

    synchronized String nextTurnId() {
        return Amux.turnId(turn + 1);
    }

    /** A prompt is about to go out. Gives its order, if it is a peer's. */
    synchronized @Nullable Order expect(Prompt prompt) {
        due = waiting.stream().filter(order -> order.isIn(prompt)).findFirst().orElse(null);
        return due;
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
        Order order = due;
        due = null;
        latest = order;
        waiting.remove(order);
        driver = order == null ? Amux.HOST : order.peer.id();
        content = (order == null ? Order.promptOf(request.at("params", "prompt")) : order.prompt).content();
        if (order != null && order.call != null) {
            sent.put(request.get("id"), order.call);
        }
    }

    private synchronized void answered(Json response) {
        Peer.Call call = sent.remove(Exchanges.idOf(response));
        if (call == null) {
            return;
        }
        boolean ends = !acknowledges
                || response.get("error").hasValue()
                || response.at("result", "stopReason").hasValue();
        if (ends && running && latest != null && call.equals(latest.call)) {
            atTheEnd = () -> call.relay(response);
        } else {
            call.relay(response);
        }
    }

    /** Gives what is left to do once the peers have heard of the end. */
    synchronized Runnable turnEnded() {
        Runnable left = atTheEnd;
        running = false;
        content = List.of();
        atTheEnd = () -> {};
        return left;
    }
}
