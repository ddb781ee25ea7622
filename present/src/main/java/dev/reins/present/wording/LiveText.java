package dev.reins.present.wording;

import dev.reins.store.live.LiveEntry;
import java.util.List;

/** Says how a live session stands, for a list or a note. */
public final class LiveText {
    private static final int MAX_NAMED = 3;

    private LiveText() {}

    /** What it is doing or asking, or else its title, on one line. */
    public static String doing(LiveEntry live) {
        return Escapes.oneLine(HiddenText.characters(live.doing().isEmpty() ? live.title() : live.doing()));
    }

    /** Names the sessions that wait for an answer where nobody sees them; empty if there is none. */
    public static String waiting(List<LiveEntry> all) {
        List<String> labels = all.stream()
                .filter(live -> live.state() == LiveEntry.LiveState.WAITING && live.windows() == 0)
                .map(LiveEntry::label)
                .toList();
        if (labels.size() <= 1) {
            return labels.isEmpty() ? "" : "The session " + labels.getFirst() + " waits for your answer.";
        }
        String more = labels.size() > MAX_NAMED ? " and more" : "";
        return labels.size() + " sessions wait for your answer: "
                + String.join(", ", labels.subList(0, Math.min(MAX_NAMED, labels.size()))) + more + ".";
    }
}
