package dev.reins.sessions.plan;

import static java.util.Objects.requireNonNull;

import dev.reins.store.history.Briefing;
import dev.reins.store.history.History;
import dev.reins.store.history.SavedSession;

/**
 * What a person is shown before a saved session goes to another agent.
 *
 * @param briefed whether that agent gets a briefing
 * @param text the briefing, or else why there is none
 */
public record HandOver(SessionPlan plan, boolean briefed, String text) {
    /** The plan has to name a saved session. */
    public static HandOver of(SessionPlan plan, History history) {
        SavedSession saved = requireNonNull(plan.saved());
        return plan.takesBriefing()
                ? new HandOver(
                        plan,
                        true,
                        Briefing.of(
                                        saved.id(),
                                        history.read(saved).playback().state().entries())
                                .strip())
                : new HandOver(
                        plan,
                        false,
                        "A program with a terminal profile of your own could run a briefing as commands, so it gets none.");
    }
}
