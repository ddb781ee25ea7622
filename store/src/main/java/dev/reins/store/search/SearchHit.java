package dev.reins.store.search;

import dev.reins.store.history.SavedSession;
import java.util.List;

/**
 * A session that a search has found.
 *
 * @param snippet a line from it, as pieces of which every second is a match
 */
public record SearchHit(SavedSession session, List<String> snippet) {}
