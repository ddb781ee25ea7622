package dev.reins.store.history;

import dev.reins.client.Playback;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.Traffic;
import dev.reins.store.journal.JournalReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds where each turn of a journal starts. A turn that no message of the user's began is left out. */
final class TurnStartReader implements JournalReader.Visitor {
    private final Playback playback = new Playback(this::heard);
    private final TurnCursors cursors = new TurnCursors();
    private final Map<Integer, Long> offsets = new HashMap<>();

    /** The turn of each of the user's messages, by its entry's id, but for those that the agent replayed. */
    private final Map<String, Integer> turnOfMessage = new HashMap<>();

    private final List<String> newMessages = new ArrayList<>();
    private final Deque<Integer> replayedTurns = new ArrayDeque<>();
    private long offset;

    private void heard(Event.InSession event) {
        if (event instanceof Event.EntryChanged changed && isPrompt(changed.entry())) {
            newMessages.add(changed.entry().id());
        }
    }

    private static boolean isPrompt(Entry entry) {
        return entry instanceof Entry.Message message && message.role() == Entry.Message.Role.USER;
    }

    @Override
    public void lineAt(long start) {
        offset = start;
    }

    @Override
    public void record(Traffic traffic) {
        int before = playback.turnNumber();
        playback.add(traffic);
        int turn = playback.turnNumber();
        if (turn > before && !traffic.json().get("type").string("").equals("last_turn")) {
            offsets.put(turn, offset);
            cursors.turnBegan(turn, traffic);
            if (newMessages.isEmpty() && !JournalSummary.beginsTurn(traffic)) {
                replayedTurns.add(turn);
            }
        }
        cursors.add(traffic);
        newMessages.forEach(id -> turnOfMessage.putIfAbsent(id, turn));
        newMessages.clear();
    }

    List<TurnStart> starts() {
        List<TurnStart> starts = new ArrayList<>();
        boolean hasPast = false;
        for (Entry entry : playback.state().entries()) {
            if (entry instanceof Entry.Message prompt && isPrompt(entry)) {
                Integer turn =
                        turnOfMessage.containsKey(entry.id()) ? turnOfMessage.get(entry.id()) : replayedTurns.poll();
                Long start = turn == null ? null : offsets.remove(turn);
                if (turn != null && start != null) {
                    starts.add(new TurnStart(
                            turn, start, prompt, hasPast, cursors.before(turn), cursors.agentVersionIn(turn)));
                }
            }
            hasPast |= !(entry instanceof Entry.Notice);
        }
        return starts;
    }
}
