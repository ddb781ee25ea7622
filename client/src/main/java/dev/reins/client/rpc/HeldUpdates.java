package dev.reins.client.rpc;

import static java.util.Objects.requireNonNull;

import dev.reins.client.model.Traffic;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Updates for sessions that no reply or announcement has named yet. Past its limit, the oldest session's go. */
public final class HeldUpdates {
    private static final int MAX_SESSIONS = 1024;

    private final Map<String, List<HeldFrame>> bySession = new LinkedHashMap<>();
    private long chars;

    public boolean isEmpty() {
        return bySession.isEmpty();
    }

    public void add(String sessionId, Traffic update) {
        bySession.computeIfAbsent(sessionId, id -> new ArrayList<>()).add(new HeldFrame(update));
        chars += update.text().length();
        while (chars > HeldFrame.MAX_CHARS || bySession.size() > MAX_SESSIONS) {
            take(id -> true);
        }
    }

    /** Removes and gives the updates of the first session that matches; none if there is no such session. */
    public List<HeldFrame> take(Predicate<String> wanted) {
        for (String id : bySession.keySet()) {
            if (wanted.test(id)) {
                List<HeldFrame> updates = requireNonNull(bySession.remove(id));
                updates.forEach(update -> chars -= update.text().length());
                return updates;
            }
        }
        return List.of();
    }

    public void drop(Predicate<String> unwanted) {
        for (String id : List.copyOf(bySession.keySet())) {
            if (unwanted.test(id)) {
                take(id::equals);
            }
        }
    }

    public void clear() {
        bySession.clear();
        chars = 0;
    }
}
