package dev.reins.client.timeline;

import dev.reins.client.conventions.Words;
import dev.reins.client.model.Decision;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TokenUsage;
import dev.reins.client.model.TurnResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects the result of one turn. It goes on collecting after the turn's end, until the next one begins. */
final class TurnLog {
    /** The id of the prompt call that began the turn; null if the agent began it. */
    final @Nullable String callId;

    /** Each message of the answer, with the offset at which this turn's part of it starts. */
    final Map<ContentBuffer, Integer> answer = new LinkedHashMap<>();

    final List<Decision> declined = new ArrayList<>();

    boolean underWay;
    boolean hasContent;
    boolean cancelling;

    /** A v2 agent has answered the prompt call, or echoed the prompt. */
    boolean accepted;

    /** The agent has reported that it is working, so its next report of idleness is about this turn. */
    boolean running;

    /** The agent has reported a failure by a quirk, whatever stop reason it will give. */
    boolean broken;

    @Nullable
    StopReason stopReason;

    @Nullable
    TokenUsage usage;

    @Nullable
    String error;

    TurnLog(@Nullable String callId) {
        this.callId = callId;
    }

    /** Null while the turn is open. */
    @Nullable
    TurnResult result() {
        return stopReason == null
                ? null
                : new TurnResult(stopReason, text(), usage, List.copyOf(declined), !hasContent, error);
    }

    private String text() {
        List<String> parts = new ArrayList<>();
        String before = "";
        for (Map.Entry<ContentBuffer, Integer> message : answer.entrySet()) {
            String text = message.getKey().text().substring(message.getValue());
            if (!text.isEmpty()) {
                parts.add(Words.paragraphBreak(before, text));
                parts.add(text);
                before = text;
            }
        }
        return parts.size() == 2 ? before : String.join("", parts);
    }
}
