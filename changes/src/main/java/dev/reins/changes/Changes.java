package dev.reins.changes;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The files that the agent changed in one turn, or a whole session. Immutable; the patches are read from the store on demand. */
public final class Changes {
    /** Some changed files, and the way to their diff. */
    record Part(Differ differ, List<FileChange> files) {
        Part only(Set<FileChange> kept) {
            return new Part(differ, files.stream().filter(kept::contains).toList());
        }
    }

    private final Part own;
    private final Part others;
    private final List<UncoveredPath> uncovered;
    private final List<RecordedTurn> turns;

    Changes(Part own, Part others, List<UncoveredPath> uncovered, List<RecordedTurn> turns) {
        this.own = own;
        this.others = others;
        this.uncovered = List.copyOf(uncovered);
        this.turns = List.copyOf(turns);
    }

    /** The changed files, in the order of their paths. */
    public List<FileChange> files() {
        return own.files;
    }

    /** The files that changed meanwhile and are not known to be the agent's. One that both changed is in both lists. */
    public List<FileChange> others() {
        return others.files;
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
        return files().stream().mapToInt(FileChange::linesAdded).sum();
    }

    public int linesRemoved() {
        return files().stream().mapToInt(FileChange::linesRemoved).sum();
    }

    /** The same, with only some of its {@link #files} and {@link #others}. */
    public Changes only(Collection<FileChange> some) {
        Set<FileChange> kept = new HashSet<>(some);
        return new Changes(own.only(kept), others.only(kept), uncovered, turns);
    }

    /** The {@link #others} as changes of their own, to show their diff. */
    public Changes ofOthers() {
        return new Changes(others, own.only(Set.of()), uncovered, turns);
    }

    /**
     * Streams a patch that {@code git apply} takes, in the workspace or at the top of its repository. Of the permission
     * bits, a patch carries only the owner's execute bit. It lacks the files that are withheld or {@link FileChange#isOutside outside}.
     *
     * @throws IOException only if the stream does
     */
    public void writePatch(OutputStream out) throws IOException {
        own.differ.write(own.files, true, out);
    }

    /**
     * Streams the diff for reading: no binary payloads, and paths relative to the workspace. It holds the files' own
     * bytes, control characters included.
     *
     * @throws IOException only if the stream does
     */
    public void writeReadable(OutputStream out) throws IOException {
        own.differ.write(own.files, false, out);
    }

    Differ differOf(FileChange file) {
        return file.author().isAgent() ? own.differ : others.differ;
    }

    /** The same, with each of the agent's files described anew. */
    Changes describing(UnaryOperator<FileChange> anew) {
        return new Changes(new Part(own.differ, own.files.stream().map(anew).toList()), others, uncovered, turns);
    }

    static Set<String> rawPaths(Collection<String> typed) {
        Set<String> places = new LinkedHashSet<>();
        typed.forEach(path -> places.add(RawPaths.fromText(path).replaceAll("^(\\./)+|/+\\z", "")));
        return places;
    }

    /**
     * The raw paths of the files that these raw files or folders stand for, with both names of a rename. A folder stands for those
     * files that an undo of the whole turn would take, and those that have been reverted.
     */
    Set<String> rawPathsIn(Set<String> places) {
        Set<String> unmatched = new LinkedHashSet<>(places);
        Set<String> chosen = new HashSet<>();
        for (FileChange file :
                Stream.concat(files().stream(), others().stream()).toList()) {
            Stream<String> paths = Stream.of(file.path(), file.oldPath()).filter(Objects::nonNull);
            List<String> names = paths.map(RawPaths::fromText).toList();
            boolean byFolder = (file.author().isAgent() && !file.movedIn()) || file.reverted();
            for (String name : names) {
                if (byFolder ? RawPaths.within(name, places) : places.contains(name)) {
                    chosen.addAll(names);
                    unmatched.remove(name);
                    RawPaths.parents(name).forEach(unmatched::remove);
                }
            }
        }
        if (!unmatched.isEmpty()) {
            throw new ChangesException(
                    "The turn's snapshots show no change of the agent's to "
                            + String.join(", ", RawPaths.texts(unmatched)),
                    null);
        }
        return chosen;
    }
}
