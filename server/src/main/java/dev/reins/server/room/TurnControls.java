package dev.reins.server.room;

import dev.reins.client.Hook;
import dev.reins.client.Session;
import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.conventions.RpcException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TurnResult;
import dev.reins.server.room.PeerPrompts.ActiveTurn;
import dev.reins.server.room.RoomPeer.PeerCall;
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

    private final AbstractRoom room;
    private final LocalSession controller;
    private final Session session;
    private final PeerPrompts prompts;
    private final boolean v2;
    private long items;

    TurnControls(AbstractRoom room, LocalSession controller, PeerPrompts prompts, boolean v2) {
        this.room = room;
        this.controller = controller;
        this.session = controller.open().session();
        this.prompts = prompts;
        this.v2 = v2;
    }

    void prompt(PeerCall call, Json params) {
        Prompt content = PeerPrompt.promptOf(params.get("prompt"));
        ActiveTurn active = prompts.active();
        if (active != null) {
            record(RoomMethods.SESSION_BUSY, Json.object("busy", true, "heldBy", active.driver()));
            throw new RpcException(
                    RoomMethods.BUSY, "The room is in a turn of " + active.driver() + ". Wait, or queue the prompt.");
        }
        PeerPrompt prompt = new PeerPrompt(call.peer(), content, call, Json.object());
        call.onCancel(() -> withdraw(prompt));
        submit(prompt);
    }

    Json queue(RoomPeer peer, Json params) {
        String text = PeerPrompt.textOf(params);
        ActiveTurn active = prompts.active();
        long queued = prompts.waiting().stream()
                .filter(prompt -> prompt.item().hasValue() && (active == null || !prompt.equals(active.unsent())))
                .count();
        if (queued >= MAX_QUEUED) {
            throw new RpcException(Amux.QUEUE_FULL, MAX_QUEUED + " prompts are waiting already.");
        }
        Json item = Json.object("queueItemId", "q-" + ++items);
        Json added = peer.identity().with("queueItemId", item.get("queueItemId"));
        record(RoomMethods.QUEUE_ITEM_ADDED, added.with("text", text).with("status", "queued"));
        submit(new PeerPrompt(peer, Prompt.of(text), null, item));
        return item.with("status", active == null ? "submitted" : "queued");
    }

    Json unqueue(RoomPeer peer, Json params) {
        Json item = params.get("queueItemId");
        if (!item.isString()) {
            throw RpcException.invalidParams("Give a queueItemId.");
        }
        for (PeerPrompt prompt : prompts.waiting()) {
            if (prompt.item().equals(item)
                    && controller.prompts().remove(prompt.pending().id())) {
                prompts.remove(prompt);
                removed(prompt, peer.id(), "unqueued");
                return Json.object("queueItemId", item, "status", "removed");
            }
        }
        throw new RpcException(Amux.NO_SUCH_ITEM, "No prompt waits as " + item + ".");
    }

    /** Cancels the turn, and has its prompt sent again with the steer before any that waits. */
    Json steer(RoomPeer peer, Json params) {
        String text = PeerPrompt.textOf(params);
        if (prompts.waiting().stream().anyMatch(PeerPrompt::isSteer)) {
            throw new RpcException(Amux.NOT_NOW, "Another steer is under way.");
        }
        ActiveTurn active = prompts.active();
        Json accepted = Json.object("accepted", true, "mode", active == null ? "prompt" : "hard");
        String turn = active == null ? prompts.nextTurnId() : active.turnId();
        Json steer = peer.identity().with("kind", "steer").with("mode", accepted.get("mode"));
        record(RoomMethods.CONTROL_SUBMITTED, steer.with(Amux.TURN, turn).with("text", text));
        if (active == null) {
            submit(new PeerPrompt(peer, Prompt.of(text), null, Json.object()));
            return accepted.with("status", "submitted").with(Amux.TURN, turn);
        }
        Prompt both = active.content().isEmpty()
                ? Prompt.of(text)
                : new Prompt(active.content()).with(new Content.Text(STEERED + text));
        PeerPrompt prompt = new PeerPrompt(peer, both, null, Json.object("supersedesTurnId", turn));
        controller.prompts().pause(true);
        try {
            interrupt(active, peer, Json.of("hard_steer"));
            submit(prompt);
            controller.prompts().move(prompt.pending().id(), 0);
            releasePeerPrompts();
        } finally {
            controller.prompts().pause(false);
        }
        return accepted.with("supersedesTurnId", turn);
    }

    /** The dialect's cancel, which tells everybody. */
    Json cancelActiveTurn(RoomPeer peer, Json params) {
        ActiveTurn active = prompts.active();
        if (active == null) {
            throw new RpcException(Amux.NOT_NOW, "No turn is running.");
        }
        interrupt(active, peer, params.get("reason"));
        releasePeerPrompts();
        return Json.object(Amux.TURN, active.turnId(), "status", "cancelling");
    }

    /** ACP's cancel. */
    void cancel() {
        ActiveTurn active = prompts.active();
        if (active != null) {
            stop(active);
            releasePeerPrompts();
        }
    }

    private void interrupt(ActiveTurn active, RoomPeer by, Json reason) {
        Json turn = Json.object(Amux.TURN, active.turnId(), "cancelledBy", by.id(), "originalDriver", active.driver());
        record(RoomMethods.TURN_CANCELLED, turn.with("reason", reason.string()));
        stop(active);
    }

    private void stop(ActiveTurn active) {
        PeerPrompt unsent = active.unsent();
        if (unsent == null) {
            controller.stop();
        } else {
            unsent.cancelled = true;
            controller.prompts().cancel(unsent.pending());
        }
    }

    private void withdraw(PeerPrompt prompt) {
        prompt.cancelled = true;
        controller.prompts().cancel(prompt.pending());
        releasePeerPrompts();
    }

    /** Its prompts stay in the queue. */
    void orphan(RoomPeer peer) {
        for (PeerPrompt prompt : prompts.waiting()) {
            if (prompt.peer.equals(peer) && prompt.item().hasValue()) {
                record(RoomMethods.QUEUE_ITEM_ORPHANED, Json.object("queueItemId", prompt.item(), "peerId", peer.id()));
            }
        }
    }

    private void submit(PeerPrompt prompt) {
        prompts.add(prompt);
        prompt.pending = controller.prompts().submit(prompt.prompt, false, Sender.PROGRAM);
        var result = prompt.pending().result();
        var _ = result.exceptionallyAsync(
                failure -> {
                    failed(prompt, failure);
                    return null;
                },
                Thread::startVirtualThread);
    }

    private void failed(PeerPrompt prompt, Throwable failure) {
        synchronized (room) {
            boolean unsent = prompts.remove(prompt);
            if (unsent && prompt.item().hasValue()) {
                removed(prompt, Amux.HOST, prompt.cancelled ? "cancelled" : "failed");
            }
            if (prompt.call != null && unsent && prompt.cancelled && !v2) {
                prompt.call.answer(Json.object("stopReason", StopReason.CANCELLED.value()));
            } else if (prompt.call != null) {
                prompt.call.fail(unsent && prompt.cancelled ? new CancellationException() : failure);
            }
            if (unsent) {
                releasePeerPrompts();
            }
        }
    }

    private void removed(PeerPrompt prompt, String by, String reason) {
        Json removal = Json.object("queueItemId", prompt.item(), "removedBy", by, "reason", reason);
        record(RoomMethods.QUEUE_ITEM_REMOVED, removal);
    }

    /**
     * A session holds its queue for a person after a cancel or a failure. The peers' prompts go on, and the owner's
     * stay held.
     */
    private void releasePeerPrompts() {
        var held = prompts.waiting().stream().map(PeerPrompt::pending);
        controller.prompts().release(held.toList());
    }

    @Override
    public Prompt beforePrompt(Session session, int turn, Prompt prompt) {
        PeerPrompt own = prompts.expect(prompt);
        record(Amux.NEXT_TURN, own == null ? Json.object() : own.driver());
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

    private void record(String name, Json fields) {
        Amux.record(session, name, fields);
    }
}
