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
    public static @Nullable PermissionRecord read(Traffic record, Playback playback) {
        Json event = record.json();
        if (record.source() != Traffic.Source.REINS
                || !"decision".equals(event.get("type").string())
                || !"permission".equals(event.get("subject").string())
                || !"person".equals(event.get("by").string())) {
            return null;
        }
        String call = event.get("entry_id").string();
        List<Entry> entries = call == null ? playback.state().entries() : List.of();
        String lastEntry = entries.isEmpty() ? "" : entries.getLast().id();
        String after = call != null ? call : lastEntry;
        String title = event.get("title").string("");
        boolean granted = event.get("granted").isTrue();
        String optionKind = event.get("option_kind").string();
        String window = event.get("window").string();
        return new PermissionRecord(call, after, title, granted, optionKind, window);
    }
}
