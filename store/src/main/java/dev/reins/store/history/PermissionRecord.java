package dev.reins.store.history;

import dev.reins.client.Playback;
import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Traffic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A person's answer to a permission request, with its place in the conversation.
 *
 * @param call the entry of the tool call that it was about, if any
 * @param after that call, or else the entry that was the latest then; empty if there was none
 * @param optionKind the kind of the option that was chosen, if one was
 * @param window where it was answered, if the journal says
 */
public record PermissionRecord(
        @Nullable String call,
        String after,
        String title,
        boolean granted,
        @Nullable String optionKind,
        @Nullable String window) {
    /** Null unless the record is a person's decision. The playback has been given all that came before it. */
    static @Nullable PermissionRecord read(Traffic record, Playback playback) {
        Json event = record.json();
        if (record.source() != Traffic.Source.REINS
                || !"decision".equals(event.get("type").string())
                || !"permission".equals(event.get("subject").string())
                || !"person".equals(event.get("by").string())) {
            return null;
        }
        String call = event.get("entry_id").string();
        List<Entry> entries = call == null ? playback.state().entries() : List.of();
        return new PermissionRecord(
                call,
                call != null ? call : entries.isEmpty() ? "" : entries.getLast().id(),
                event.get("title").string(""),
                event.get("granted").isTrue(),
                event.get("option_kind").string(),
                event.get("window").string());
    }
}
