package dev.reins.server.room;

import dev.reins.client.Hook;
import dev.reins.client.Session;
import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TurnResult;
import dev.reins.server.line.PeerRequestException;
import dev.reins.sessions.host.LocalSession;
import dev.reins.store.history.Sender;
import java.util.concurrent.CancellationException;

/** Prompt, queue, steer and cancel, as calls of the session. All but {@link #beforePrompt} runs under the room's lock. */
final class Controls implements Hook {
    private static final int MAX_QUEUED = 6;
    private static final String STEERED = "\n\nThat request was interrupted. Go on with it, with this change:\n\n";

    private final Object room;
    private final LocalSession controller;
    private final Session session;
    private final Orders orders;
    private final boolean v2;
    private long items;

    Controls(Object room, LocalSession controller, Orders orders, boolean v2) {
        this.room = room;
        this.controller = controller;
        this.session = controller.open().session();
        this.orders = orders;
        this.v2 = v2;
    }

    void prompt(Peer.Call call, Json params) {
        Prompt prompt = Order.promptOf(params.get("prompt"));
        Orders.Active active = orders.active();
        if (active != null) {
            Amux.record(session, RoomMethods.SESSION_BUSY, Json.object("busy", true, "heldBy", active.driver()));
            throw new PeerRequestException(
                    Amux.BUSY, "The room is in a turn of " + active.driver() + ". Wait, or queue the prompt.");
        }
        Order order = new Order(call.peer(), prompt, call, Json.object());
        call.onCancel(() -> withdraw(order));
        submit(order);
    }

    Json queue(Peer peer, Json params) {
        String text = Order.textOf(params);
        Orders.Active active = orders.active();
        long queued = orders.waiting().stream()
                .filter(order -> order.item().hasValue() && (active == null || !order.equals(active.unsent())))
                .count();
        if (queued >= MAX_QUEUED) {
            throw new PeerRequestException(Amux.QUEUE_FULL, MAX_QUEUED + " prompts are waiting already.");
        }
        Json item = Json.object("queueItemId", "q-" + ++items);
        Amux.record(
                session,
                RoomMethods.QUEUE_ITEM_ADDED,
                peer.ticket
                        .who()
                        .with("queueItemId", item.get("queueItemId"))
                        .with("text", text)
                        .with("status", "queued"));
        submit(new Order(peer, Prompt.of(text), null, item));
        return item.with("status", active == null ? "submitted" : "queued");
    }

    Json unqueue(Peer peer, Json params) {
        Json item = params.get("queueItemId");
        if (!item.isString()) {
            throw PeerRequestException.invalid("Give a queueItemId.");
        }
        for (Order order : orders.waiting()) {
            if (order.item().equals(item) && controller.remove(order.pending().id())) {
                orders.remove(order);
                removed(order, peer.id(), "unqueued");
                return Json.object("queueItemId", item, "status", "removed");
            }
        }
        throw new PeerRequestException(Amux.NO_SUCH_ITEM, "No prompt waits as " + item + ".");
    }

    /** Cancels the turn, and has its prompt sent again with the steer before any that waits. */
    Json steer(Peer peer, Json params) {
        String text = Order.textOf(params);
        if (orders.waiting().stream().anyMatch(Order::isSteer)) {
            throw new PeerRequestException(Amux.NOT_NOW, "Another steer is under way.");
        }
        Orders.Active active = orders.active();
        Json accepted = Json.object("accepted", true, "mode", active == null ? "prompt" : "hard");
        String turn = active == null ? orders.nextTurnId() : active.turnId();
        Amux.record(
                session,
                RoomMethods.CONTROL_SUBMITTED,
                peer.ticket
                        .who()
                        .with("kind", "steer")
                        .with("mode", accepted.get("mode"))
                        .with(Amux.TURN, turn)
                        .with("text", text));
        if (active == null) {
            submit(new Order(peer, Prompt.of(text), null, Json.object()));
            return accepted.with("status", "submitted").with(Amux.TURN, turn);
        }
        Prompt both = active.content().isEmpty()
                ? Prompt.of(text)
                : new Prompt(active.content()).with(new Content.Text(STEERED + text));
        Order order = new Order(peer, both, null, Json.object("supersedesTurnId", turn));
        controller.pauseQueue(true);
        try {
            interrupt(active, peer, Json.of("hard_steer"));
            submit(order);
            controller.move(order.pending().id(), 0);
            releasePeerPrompts();
        } finally {
            controller.pauseQueue(false);
        }
        return accepted.with("supersedesTurnId", turn);
    }

    /** The dialect's cancel, which tells everybody. */
    Json cancelActiveTurn(Peer peer, Json params) {
        Orders.Active active = orders.active();
        if (active == null) {
            throw new PeerRequestException(Amux.NOT_NOW, "No turn is running.");
        }
        interrupt(active, peer, params.get("reason"));
        releasePeerPrompts();
        return Json.object(Amux.TURN, active.turnId(), "status", "cancelling");
    }

    /** ACP's cancel. */
    void cancel() {
        Orders.Active active = orders.active();
        if (active != null) {
            stop(active);
            releasePeerPrompts();
        }
    }

    private void interrupt(Orders.Active active, Peer by, Json reason) {
        Amux.record(
                session,
                RoomMethods.TURN_CANCELLED,
                Json.object(Amux.TURN, active.turnId(), "cancelledBy", by.id(), "originalDriver", active.driver())
                        .with("reason", reason.string()));
        stop(active);
    }

    private void stop(Orders.Active active) {
        Order unsent = active.unsent();
        if (unsent == null) {
            controller.stop();
        } else {
            unsent.cancelled = true;
            controller.cancel(unsent.pending());
        }
    }

    private void withdraw(Order order) {
        order.cancelled = true;
        controller.cancel(order.pending());
        releasePeerPrompts();
    }

    /** Its prompts stay in the queue. */
    void orphan(Peer peer) {
        for (Order order : orders.waiting()) {
            if (order.peer.equals(peer) && order.item().hasValue()) {
                Amux.record(
                        session,
                        RoomMethods.QUEUE_ITEM_ORPHANED,
                        Json.object("queueItemId", order.item(), "peerId", peer.id()));
            }
        }
    }

    private void submit(Order order) {
        orders.add(order);
        order.pending = controller.submit(order.prompt, false, Sender.PROGRAM);
        var _ = order.pending()
                .result()
                .whenCompleteAsync(
                        (_, failure) -> {
                            if (failure != null) {
                                failed(order, failure);
                            }
                        },
                        Thread::startVirtualThread);
    }

    private void failed(Order order, Throwable failure) {
        synchronized (room) {
            boolean unsent = orders.remove(order);
            if (unsent && order.item().hasValue()) {
                removed(order, Amux.HOST, order.cancelled ? "cancelled" : "failed");
            }
            if (order.call != null && unsent && order.cancelled && !v2) {
                order.call.answer(Json.object("stopReason", StopReason.CANCELLED.value()));
            } else if (order.call != null) {
                order.call.fail(unsent && order.cancelled ? new CancellationException() : failure);
            }
            if (unsent) {
                releasePeerPrompts();
            }
        }
    }

    private void removed(Order order, String by, String reason) {
        Amux.record(
                session,
                RoomMethods.QUEUE_ITEM_REMOVED,
                Json.object("queueItemId", order.item(), "removedBy", by, "reason", reason));
    }

    /** A session holds its queue for a person after a cancel or a failure. The peers' prompts go on, and the owner's stay held. */
    private void releasePeerPrompts() {
        controller.release(orders.waiting().stream().map(Order::pending).toList());
    }

    @Override
    public Prompt beforePrompt(Session session, int turn, Prompt prompt) {
        Order order = orders.expect(prompt);
        Json driver = order == null ? Json.object() : order.peer.ticket.who();
        if (order != null) {
            driver = driver.with("queueItemId", order.item())
                    .with("supersedesTurnId", order.labels.get("supersedesTurnId"));
        }
        Amux.record(session, Amux.NEXT_TURN, driver);
        return prompt;
    }

    @Override
    public void afterPrompt(Session session, int turn, TurnResult result) {
        if (!result.stopReason().equals(StopReason.END_TURN)) {
            synchronized (room) {
                Order ran = orders.latest();
                if (ran != null) {
                    // The session keeps a prompt that wants a sign-in. Here its peer has the error, and sends it again.
                    controller.remove(ran.pending().id());
                }
                releasePeerPrompts();
            }
        }
    }
}
