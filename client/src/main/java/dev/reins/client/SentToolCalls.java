package dev.reins.client;

import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Traffic;
import dev.reins.client.timeline.Timeline;
import dev.reins.client.timeline.ToolCallEntries;
import org.jspecify.annotations.Nullable;

/**
 * A session's tool calls as the agent sent them, where an interceptor may have changed those that it shows. The client's
 * lock guards it.
 */
final class SentToolCalls {
    private final OutputChain output;
    private final Timeline unchanged = new Timeline();

    SentToolCalls(OutputChain output) {
        this.output = output;
    }

    void accept(Traffic traffic) {
        Traffic original = output.forTools(traffic);
        if (original != null) {
            unchanged.accept(original);
        }
    }

    /** The call that a request for permission is about, under the id of the entry that is shown for it. */
    Entry.@Nullable ToolCall find(Json params, Entry.@Nullable ToolCall shown) {
        Entry.ToolCall sent = unchanged.toolCallOf(params);
        return shown == null || sent == null
                ? sent
                : ToolCallEntries.copy(sent, shown.id(), sent.status(), sent.content());
    }
}
