package dev.reins.cli.run;

import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import java.util.function.Consumer;

/** Passes events on, but for what happens in the turns of a room's other peers, which is no part of this run. */
final class OwnTurnFilter implements Consumer<Event> {
    private final Consumer<Event> listener;
    private boolean inPeersTurn;

    OwnTurnFilter(Consumer<Event> listener) {
        this.listener = listener;
    }

    @Override
    public void accept(Event event) {
        if (event instanceof Event.RoomChanged changed) {
            inPeersTurn |= changed.room().driver() != null;
        } else if (event instanceof Event.EntryChanged changed && changed.entry() instanceof Entry.Message message) {
            inPeersTurn |= message.author() != null;
        }
        if (!inPeersTurn || event instanceof Event.RoomChanged || !(event instanceof Event.InSession)) {
            listener.accept(event);
        }
        inPeersTurn &= !(event instanceof Event.TurnEnded);
    }
}
