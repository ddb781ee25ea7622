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

/**
 * Carries out the peers' prompt, queue, steer and cancel on a room's session. All but {@link #beforePrompt} runs under
 * the room's lock.
 */
final class TurnControls implements Hook {
    private static final int MAX_QUEUED = 6;
    private static final String STEERED = "\n\nThat request was interrupted. Go on with it, with this change:\n\n";

    private final Object room;
    private final LocalSession controller;
    private final Session session;
    private final PeerPrompts prompts;
    private final boolean v2;
    private long items;

    TurnControls(Object room, LocalSession controller, PeerPrompts prompts, boolean v2) {
        this.room = room;
        this.controller = controller;
        this.session = controller.open().session();
        this.prompts = prompts;
        this.v2 = v2;
    }

    void prompt(RoomPeer.PeerCall call, Json params) {
        Prompt prompt = PeerPrompt.promptOf(params.get("prompt"));
        PeerPrompts.ActiveTurn active = prompts.active();
        if (active != null) {
            Amux.record(session, RoomMethods.SESSION_BUSY, Json.object("busy", true, "heldBy", active.driver()));
            throw new PeerRequestException(
                    Amux.BUSY, "The room is in a turn of " + active.driver() + ". Wait, or queue the prompt.");
        }
        PeerPrompt peerPrompt = new PeerPrompt(call.peer(), prompt, call, Json.object());
        call.onCancel(() -> withdraw(peerPrompt));
        submit(peerPrompt);
    }

    Json queue(RoomPeer peer, Json params) {
        String text = PeerPrompt.textOf(params);
        PeerPrompts.ActiveTurn active = prompts.active();
        long queued = prompts.waiting().stream()
                .filter(peerPrompt ->
                        peerPrompt.item().hasValue() && (active == null || !peerPrompt.equals(active.unsent())))
                .count();
        if (queued >= MAX_QUEUED) {
            throw new PeerRequestException(Amux.QUEUE_FULL, MAX_QUEUED + " prompts are waiting already.");
        }
        Json item = Json.object("queueItemId", "q-" + ++items);
        Amux.record(
                session,
                RoomMethods.QUEUE_ITEM_ADDED,
                peer.join
                        .identity()
                        .with("queueItemId", item.get("queueItemId"))
                        .with("text", text)
                        .with("status", "queued"));
        submit(new PeerPrompt(peer, Prompt.of(text), null, item));
        return item.with("status", active == null ? "submitted" : "queued");
    }

    Json unqueue(RoomPeer peer, Json params) {
        Json item = params.get("queueItemId");
        if (!item.isString()) {
            throw PeerRequestException.invalid("Give a queueItemId.");
        }
        for (PeerPrompt peerPrompt : prompts.waiting()) {
            if (peerPrompt.item().equals(item)
                    && controller.prompts().remove(peerPrompt.pending().id())) {
                prompts.remove(peerPrompt);
                removed(peerPrompt, peer.id(), "unqueued");
                return Json.object("queueItemId", item, "status", "removed");
            }
        }
        throw new PeerRequestException(Amux.NO_SUCH_ITEM, "No prompt waits as " + item + ".");
    }

    /** Cancels the turn, and has its prompt sent again with the steer before any that waits. */
    Json steer(RoomPeer peer, Json params) {
        String text = PeerPrompt.textOf(params);
        if (prompts.waiting().stream().anyMatch(PeerPrompt::isSteer)) {
            throw new PeerRequestException(Amux.NOT_NOW, "Another steer is under way.");
        }
        PeerPrompts.ActiveTurn active = prompts.active();
        Json accepted = Json.object("accepted", true, "mode", active == null ? "prompt" : "hard");
        String turn = active == null ? prompts.nextTurnId() : active.turnId();
        Amux.record(
                session,
                RoomMethods.CONTROL_SUBMITTED,
                peer.join
                        .identity()
                        .with("kind", "steer")
                        .with("mode", accepted.get("mode"))
                        .with(Amux.TURN, turn)
                        .with("text", text));
        if (active == null) {
            submit(new PeerPrompt(peer, Prompt.of(text), null, Json.object()));
            return accepted.with("status", "submitted").with(Amux.TURN, turn);
        }
        Prompt both = active.content().isEmpty()
                ? Prompt.of(text)
                : new Prompt(active.content()).with(new Content.Text(STEERED + text));
        PeerPrompt peerPrompt = new PeerPrompt(peer, both, null, Json.object("supersedesTurnId", turn));
        controller.prompts().pause(true);
        try {
            interrupt(active, peer, Json.of("hard_steer"));
            submit(peerPrompt);
            controller.prompts().move(peerPrompt.pending().id(), 0);
            releasePeerPrompts();
        } finally {
            controller.prompts().pause(false);
        }
        return accepted.with("supersedesTurnId", turn);
    }

    /** The dialect's cancel, which tells everybody. */
    Json cancelActiveTurn(RoomPeer peer, Json params) {
        PeerPrompts.ActiveTurn active = prompts.active();
        if (active == null) {
            throw new PeerRequestException(Amux.NOT_NOW, "No turn is running.");
        }
        interrupt(active, peer, params.get("reason"));
        releasePeerPrompts();
        return Json.object(Amux.TURN, active.turnId(), "status", "cancelling");
    }

    /** ACP's cancel. */
    void cancel() {
        PeerPrompts.ActiveTurn active = prompts.active();
        if (active != null) {
            stop(active);
            releasePeerPrompts();
        }
    }

    private void interrupt(PeerPrompts.ActiveTurn active, RoomPeer by, Json reason) {
        Amux.record(
                session,
                RoomMethods.TURN_CANCELLED,
                Json.object(Amux.TURN, active.turnId(), "cancelledBy", by.id(), "originalDriver", active.driver())
                        .with("reason", reason.string()));
        stop(active);
    }

    private void stop(PeerPrompts.ActiveTurn active) {
        PeerPrompt unsent = active.unsent();
        if (unsent == null) {
            controller.stop();
        } else {
            unsent.cancelled = true;
            controller.prompts().cancel(unsent.pending());
        }
    }

    private void withdraw(PeerPrompt peerPrompt) {
        peerPrompt.cancelled = true;
        controller.prompts().cancel(peerPrompt.pending());
        releasePeerPrompts();
    }

    /** Its prompts stay in the queue. */
    void orphan(RoomPeer peer) {
        for (PeerPrompt peerPrompt : prompts.waiting()) {
            if (peerPrompt.peer.equals(peer) && peerPrompt.item().hasValue()) {
                Amux.record(
                        session,
                        RoomMethods.QUEUE_ITEM_ORPHANED,
                        Json.object("queueItemId", peerPrompt.item(), "peerId", peer.id()));
            }
        }
    }

    private void submit(PeerPrompt peerPrompt) {
        prompts.add(peerPrompt);
        peerPrompt.pending = controller.prompts().submit(peerPrompt.prompt, false, Sender.PROGRAM);
        var _ = peerPrompt
                .pending()
                .result()
                .whenCompleteAsync(
                        (_, failure) -> {
                            if (failure != null) {
                                failed(peerPrompt, failure);
                            }
                        },
                        Thread::startVirtualThread);
    }

    private void failed(PeerPrompt peerPrompt, Throwable failure) {
        synchronized (room) {
            boolean unsent = prompts.remove(peerPrompt);
            if (unsent && peerPrompt.item().hasValue()) {
                removed(peerPrompt, Amux.HOST, peerPrompt.cancelled ? "cancelled" : "failed");
            }
            if (peerPrompt.call != null && unsent && peerPrompt.cancelled && !v2) {
                peerPrompt.call.answer(Json.object("stopReason", StopReason.CANCELLED.value()));
            } else if (peerPrompt.call != null) {
                peerPrompt.call.fail(unsent && peerPrompt.cancelled ? new CancellationException() : failure);
            }
            if (unsent) {
                releasePeerPrompts();
            }
        }
    }

    private void removed(PeerPrompt peerPrompt, String by, String reason) {
        Amux.record(
                session,
                RoomMethods.QUEUE_ITEM_REMOVED,
                Json.object("queueItemId", peerPrompt.item(), "removedBy", by, "reason", reason));
    }

    /**
     * A session holds its queue for a person after a cancel or a failure. The peers' prompts go on, and the owner's
     * stay held.
     */
    private void releasePeerPrompts() {
        controller
                .prompts()
                .release(prompts.waiting().stream().map(PeerPrompt::pending).toList());
    }

    @Override
    public Prompt beforePrompt(Session session, int turn, Prompt prompt) {
        PeerPrompt peerPrompt = prompts.expect(prompt);
        Json driver = peerPrompt == null ? Json.object() : peerPrompt.peer.join.identity();
        if (peerPrompt != null) {
            driver = driver.with("queueItemId", peerPrompt.item())
                    .with("supersedesTurnId", peerPrompt.labels.get("supersedesTurnId"));
        }
        Amux.record(session, Amux.NEXT_TURN, driver);
        return prompt;
    }

    @Override
    public void afterPrompt(Session session, int turn, TurnResult result) {
        if (!result.stopReason().equals(StopReason.END_TURN)) {
            synchronized (room) {
                PeerPrompt ran = prompts.latest();
                if (ran != null) {
                    // The session keeps a prompt that wants a sign-in. Here its peer has the error, and sends it again.
                    controller.prompts().remove(ran.pending().id());
                }
                releasePeerPrompts();
            }
        }
    }
}
