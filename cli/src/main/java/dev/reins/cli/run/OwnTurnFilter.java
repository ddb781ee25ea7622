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
        inPeersTurn |=
                (event instanceof Event.RoomChanged changed && changed.room().driver() != null)
                        || (event instanceof Event.EntryChanged entry
                                && entry.entry() instanceof Entry.Message message
                                && message.author() != null);
        if (!inPeersTurn || event instanceof Event.RoomChanged || !(event instanceof Event.InSession)) {
            listener.accept(event);
        }
        inPeersTurn &= !(event instanceof Event.TurnEnded);
    }
}
