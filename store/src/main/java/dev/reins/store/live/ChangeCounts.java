package dev.reins.store.live;

import dev.reins.changes.Changes;
import dev.reins.client.json.Json;
import org.jspecify.annotations.Nullable;

/** How many files have changed, and how many lines were added to them and removed. */
public record ChangeCounts(int files, int added, int removed) {
    public static ChangeCounts of(Changes changes) {
        return new ChangeCounts(changes.files().size(), changes.linesAdded(), changes.linesRemoved());
    }

    public Json toJson() {
        return Json.object("files", files, "added", added, "removed", removed);
    }

    static @Nullable ChangeCounts read(Json json) {
        return json.isObject()
                ? new ChangeCounts(
                        (int) json.get("files").integer(0),
                        (int) json.get("added").integer(0),
                        (int) json.get("removed").integer(0))
                : null;
    }
}
