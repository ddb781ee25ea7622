package dev.reins.changes;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The files that one turn, or a whole session, changed in the workspace. Immutable; the patches are read from the store on demand. */
public final class Changes {
    private final Differ differ;
    private final List<FileChange> files;
    private final List<UncoveredPath> uncovered;
    private final List<RecordedTurn> turns;

    Changes(Differ differ, List<FileChange> files, List<UncoveredPath> uncovered, List<RecordedTurn> turns) {
        this.differ = differ;
        this.files = List.copyOf(files);
        this.uncovered = List.copyOf(uncovered);
        this.turns = List.copyOf(turns);
    }

    /** The changed files, in the order of their paths. */
    public List<FileChange> files() {
        return files;
    }

    /** Paths that changed, appeared or vanished, but that the snapshots do not hold. */
    public List<UncoveredPath> uncovered() {
        return uncovered;
    }

    /** The turns that this is about. */
    public List<RecordedTurn> turns() {
        return turns;
    }

    /** Whether it may hold another session's work too. */
    public boolean shared() {
        return turns.stream().anyMatch(RecordedTurn::shared);
    }

    /** Whether it may hold edits made after a turn whose end was not seen. */
    public boolean interrupted() {
        return turns.stream().anyMatch(RecordedTurn::interrupted);
    }

    public int linesAdded() {
        return files.stream().mapToInt(FileChange::linesAdded).sum();
    }

    public int linesRemoved() {
        return files.stream().mapToInt(FileChange::linesRemoved).sum();
    }

    /** The same, with only some of its {@link #files()}. */
    public Changes only(Collection<FileChange> some) {
        Set<FileChange> kept = new HashSet<>(some);
        return new Changes(differ, files.stream().filter(kept::contains).toList(), uncovered, turns);
    }

    /**
     * Streams a patch that {@code git apply} takes, in the workspace or at the top of its repository. Of the permission
     * bits, a patch carries only the owner's execute bit.
     *
     * @throws IOException only if the stream does
     */
    public void writePatch(OutputStream out) throws IOException {
        differ.write(files, true, out);
    }

    /**
     * Streams the diff for reading: no binary payloads, and paths relative to the workspace. It holds the files' own
     * bytes, control characters included.
     *
     * @throws IOException only if the stream does
     */
    public void writeReadable(OutputStream out) throws IOException {
        differ.write(files, false, out);
    }

    /** The raw paths of the files that these files or folders stand for, with both names of a rename. */
    Set<String> rawPaths(Collection<String> asked) {
        Set<String> places = new LinkedHashSet<>();
        asked.forEach(path -> places.add(RawPaths.fromText(path).replaceAll("^(\\./)+|/+\\z", "")));
        Set<String> unmatched = new LinkedHashSet<>(places);
        Set<String> chosen = new HashSet<>();
        for (FileChange file : files) {
            Stream<String> paths = Stream.of(file.path(), file.oldPath()).filter(Objects::nonNull);
            List<String> names = paths.map(RawPaths::fromText).toList();
            for (String name : names) {
                if (RawPaths.within(name, places)) {
                    chosen.addAll(names);
                    unmatched.remove(name);
                    RawPaths.parents(name).forEach(unmatched::remove);
                }
            }
        }
        if (!unmatched.isEmpty()) {
            throw new ChangesException(
                    "The turn's snapshots show no change to " + String.join(", ", RawPaths.texts(unmatched)), null);
        }
        return chosen;
    }
}
