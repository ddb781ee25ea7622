package dev.reins.automation.report;

import dev.reins.changes.Changes;
import dev.reins.changes.FileChange;
import dev.reins.changes.RecordedTurn;
import dev.reins.client.json.Json;

/** Writes file changes as the JSON that programs get. */
public final class ChangeJson {
    private ChangeJson() {}

    public static Json of(Changes changes) {
        return Json.object(
                "turns", changes.turns().stream().map(RecordedTurn::number).toList(),
                "files", changes.files().stream().map(ChangeJson::of).toList(),
                "others", changes.others().stream().map(ChangeJson::of).toList(),
                "uncovered", ModelJson.of(changes.uncovered()),
                "shared", changes.shared(),
                "interrupted", changes.interrupted());
    }

    private static Json of(FileChange file) {
        return Json.object(
                "path", file.path(),
                "kind", ModelJson.of(file.kind()),
                "old_path", Json.of(file.oldPath()),
                "old_mode", mode(file.oldMode()),
                "new_mode", mode(file.newMode()),
                "binary", file.binary(),
                "lines_added", file.linesAdded(),
                "lines_removed", file.linesRemoved(),
                "reverted", file.reverted(),
                "author", ModelJson.of(file.author()),
                "withheld", file.withheld(),
                "moved_in", file.movedIn());
    }

    private static Json mode(int mode) {
        return mode == 0 ? Json.NULL : Json.of(Integer.toOctalString(mode));
    }
}
