package dev.reins.client.timeline;

import dev.reins.client.dialect.Quirks;
import dev.reins.client.model.Event;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The state that a session's conversation shares with those of its subagents. */
final class SharedState {
    Consumer<Event.InSession> events = event -> {};
    Consumer<Timeline.TurnEnding> endings = ending -> {};

    /** Every subagent, at any depth. */
    final Map<@Nullable String, Conversation> subagents = new LinkedHashMap<>();

    String rootId = "";
    boolean v2;
    Quirks quirks = Quirks.NONE;

    /** A stored session is being opened, so what arrives is history and not new output. */
    boolean replaying;

    /** What arrives is a room's history, which is not new output either, but has turns as if it were. */
    boolean catchingUp;

    /** Counts the connections after the first. An agent that numbers its messages starts again on each. */
    int reconnections;
}
