package dev.reins.automation.audit;

import dev.reins.changes.FileChange;
import dev.reins.client.json.Json;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects the permission decisions of one turn, and tells whether they account for a change to a file. */
final class TurnApprovals {
    /** These write nothing. */
    private static final Set<String> READ_ONLY_KINDS = Set.of("read", "search", "think", "fetch", "switch_mode");

    /** These write only the paths that they name. Any other tool may write anywhere. */
    private static final Set<String> PATH_KINDS = Set.of("edit", "delete", "move");

    private final Set<String> granted = new HashSet<>();
    private final Set<String> refused = new HashSet<>();
    private boolean asked;
    private boolean anyGranted;
    private boolean unbounded;

    /** Takes a decision's record. */
    void add(Json decision) {
        String kind = decision.get("kind").string("other");
        boolean yes = decision.get("granted").isTrue();
        List<String> paths = decision.get("paths").items().stream()
                .map(path -> path.string(""))
                .toList();
        if (!READ_ONLY_KINDS.contains(kind)) {
            asked = true;
            anyGranted |= yes;
            unbounded |= yes && (paths.isEmpty() || !PATH_KINDS.contains(kind));
            (yes ? granted : refused).addAll(paths);
        }
    }

    /** Why the change deserves a look; null if a permission accounts for it. {@code workspace} is a real path. */
    @Nullable
    String flagReason(Path workspace, FileChange file) {
        boolean agents = file.author().isAgent();
        if (names(granted, workspace, file)) {
            return agents ? null : "changed at another time than was granted";
        } else if (names(refused, workspace, file)) {
            return "changed although that was refused";
        } else if (unbounded) {
            return agents ? null : "changed although nothing was asked about it";
        }
        return !asked
                ? "changed although nothing was asked"
                : anyGranted ? "changed although nothing was asked about it" : "changed although nothing was granted";
    }

    private static boolean names(Set<String> paths, Path workspace, FileChange file) {
        return Stream.concat(Stream.of(file.path()), Stream.ofNullable(file.oldPath()))
                .flatMap(name ->
                        Stream.iterate(workspace.resolve(name).normalize(), path -> path != null, Path::getParent))
                .anyMatch(path -> paths.contains(path.toString()));
    }
}
