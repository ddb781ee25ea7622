package dev.reins.changes;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds how a working tree differs from a commit. Neither the repository nor the store is written to. */
record WorkingTreeChanges(ChangeReader reader, long maxFileBytes) {
    /** Ignored files and submodules are left out. {@code revise} may put other moves in place of those that are found. */
    Changes since(String base, UnaryOperator<List<TurnMove>> revise) throws IOException {
        Path workspace = reader.latestWorkspace();
        Path top = CoveredFolder.repositoryTop(workspace);
        if (top == null) {
            throw new IOException(workspace + " is not in a git repository");
        }
        SnapshotStore store = reader.store();
        Git git = Git.in(top, store.env()).offline();
        try (TextComparer scratch = new TextComparer(store.env());
                LooseBlobs loose = new LooseBlobs(scratch.file("loose"), store)) {
            List<VersionMove> found = new WorktreeIndex(git, top, scratch.file("index"), base)
                    .changesSince(base).stream()
                            .filter(move -> move.versions().noneMatch(WorktreeIndex::isSubmodule))
                            .toList();
            Path before = checkOut(git, base, found, scratch);
            List<TurnMove> moves = new ArrayList<>();
            List<UncoveredPath> uncovered = new ArrayList<>();
            for (VersionMove move : found) {
                Path file = RawPaths.resolve(top, move.path());
                Path old = RawPaths.resolve(before, move.path());
                String path = RawPaths.raw(workspace.relativize(file));
                FileStat was = move.from().isAbsent() ? null : FileStat.of(old);
                FileStat is = move.to().isAbsent() ? null : FileStat.of(file);
                if (Stream.of(was, is).anyMatch(stat -> stat != null && stat.size() > maxFileBytes)) {
                    uncovered.add(new UncoveredPath(RawPaths.text(path), UncoveredPath.Reason.TOO_LARGE));
                    continue;
                }
                FileVersion from = was == null ? FileVersion.ABSENT : loose.add(old, was);
                FileVersion to = is == null ? FileVersion.ABSENT : loose.add(file, is);
                // Git keeps no other permission than the owner's to execute.
                from = move.from().mode() == move.to().mode() ? new FileVersion(to.mode(), from.blob()) : from;
                if (!from.equals(to)) {
                    moves.add(new TurnMove(new VersionMove(path, from, to), ChangeAuthor.AGENT, false, false));
                }
            }
            String prefix = RawPaths.raw(top.relativize(workspace));
            Map<String, byte[]> contents =
                    loose.contents(moves.stream().flatMap(each -> each.move().versions()));
            Differ differ = new Differ(store, prefix, revise.apply(moves), Set.of(), contents);
            Changes.Part files = new Changes.Part(
                    differ, Differ.files(store, List.of(differ)).getFirst());
            return new Changes(files, files.only(Set.of()), uncovered, List.of());
        }
    }

    /** Writes the commit's side of the moves into a folder, with the line ends and the filters of a checkout. */
    private static Path checkOut(Git git, String base, List<VersionMove> moves, TextComparer scratch)
            throws IOException {
        Path folder = scratch.file("commit");
        Git index = git.with("GIT_INDEX_FILE", scratch.file("commit-index").toString())
                .config("core.splitIndex=false", "core.sparseCheckout=false");
        index.run("read-tree", base);
        String paths = moves.stream()
                .filter(move -> !move.from().isAbsent())
                .map(move -> move.path() + "\0")
                .collect(Collectors.joining());
        index.feed(paths, "checkout-index", "--prefix=" + folder + "/", "-z", "--stdin");
        return folder;
    }
}
