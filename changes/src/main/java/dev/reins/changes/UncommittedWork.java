package dev.reins.changes;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The files that differ from a planned commit before its hooks run. A hook's {@code git add} takes such a file whole, with the user's
 * work in it. Paths are raw.
 *
 * @param working for the plan's files, the entries that {@code git add} would give them
 */
record UncommittedWork(Set<String> paths, Map<String, FileVersion> working) {
    /** {@code planned} is git with an index that holds the planned commit. */
    static UncommittedWork beside(Git planned, Map<String, FileVersion> working) throws IOException {
        Set<String> paths = planned.fields("ls-files", "-z", "--modified", "--others", "--exclude-standard").stream()
                .map(path -> path.replaceFirst("/$", ""))
                .collect(Collectors.toSet());
        return new UncommittedWork(paths, working);
    }

    /**
     * The entries that take this work out of a commit again. What a hook made of the planned lines stays, where it merges.
     *
     * @param byHooks from the planned commit to the one that was made
     */
    Map<String, FileVersion> corrections(List<VersionMove> byHooks, RepositoryBlobs repository) throws IOException {
        Map<String, FileVersion> entries = new TreeMap<>();
        for (VersionMove move : byHooks) {
            if (paths.contains(move.path())) {
                FileVersion before = working.get(move.path());
                FileVersion merged = before == null ? null : repository.restaged(before, move.from(), move.to());
                if (!move.to().equals(merged)) {
                    entries.put(move.path(), merged != null ? merged : move.from());
                }
            }
        }
        return entries;
    }
}
