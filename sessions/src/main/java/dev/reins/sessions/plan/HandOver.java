package dev.reins.sessions.plan;

import static java.util.Objects.requireNonNull;

import dev.reins.client.model.Entry;
import dev.reins.store.history.Briefing;
import dev.reins.store.history.History;
import dev.reins.store.history.SavedSession;
import java.util.List;

/**
 * What a person is shown before a saved session goes to another agent.
 *
 * @param briefed whether that agent gets a briefing
 * @param text the briefing, or else why there is none
 */
public record HandOver(SessionPlan plan, boolean briefed, String text) {
    /** The plan has to name a saved session. */
    public static HandOver of(SessionPlan plan, History history) {
        if (!plan.takesBriefing()) {
            String why =
                    "A program with a terminal profile of your own could run a briefing as commands, so it gets none.";
            return new HandOver(plan, false, why);
        }
        SavedSession saved = requireNonNull(plan.saved());
        List<Entry> entries = history.read(saved).playback().state().entries();
        return new HandOver(plan, true, Briefing.of(saved.id(), entries).strip());
    }
}
