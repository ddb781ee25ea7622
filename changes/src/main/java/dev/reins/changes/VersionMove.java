package dev.reins.changes;

import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** The change of one path from one version to another, which is no rename. The path is raw. */
record VersionMove(String path, FileVersion from, FileVersion to) {
    VersionMove reversed() {
        return new VersionMove(path, to, from);
    }

    Stream<FileVersion> versions() {
        return Stream.of(from, to);
    }

    /** Whether a file or a link is concerned, and not only a folder. */
    boolean hasContent() {
        return from.hasContent() || to.hasContent();
    }

    /** Whether just one of its sides is a folder. */
    boolean changesFolder() {
        return from.isFolder() != to.isFolder();
    }

    static List<String> files(Collection<VersionMove> moves) {
        return moves.stream()
                .filter(VersionMove::hasContent)
                .map(VersionMove::path)
                .toList();
    }
}
