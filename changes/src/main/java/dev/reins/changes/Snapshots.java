package dev.reins.changes;

import dev.reins.changes.FolderSnapshots.Moment;
import dev.reins.changes.FolderSnapshots.Walk;
import dev.reins.changes.UncoveredPath.Reason;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Takes a snapshot of all that a ledger covers, under one budget. Guarded by the ledger's lock. */
final class Snapshots {
    /** Where more files of one folder are left out than this, the folder is named for them. */
    private static final int NAMED_FILES = 3;

    final PathNames names;
    final List<FolderSnapshots> folders = new ArrayList<>();
    private final LedgerOptions options;

    /** One covered folder at the start of a turn, and later in it. */
    record SnapshotPair(CoveredFolder folder, SnapshotNode start, SnapshotNode end) {}

    Snapshots(SnapshotStore store, Path workspace, List<CoveredFolder> covered, LedgerOptions options) {
        this.options = options;
        names = new PathNames(workspace, covered.getFirst().top());
        covered.forEach(folder -> folders.add(new FolderSnapshots(folder, folders.size(), store, options)));
    }

    List<CoveredFolder> covered() {
        return folders.stream().map(each -> each.folder).toList();
    }

    /** Takes a snapshot between turns, which becomes the latest. */
    void take(SnapshotProgress progress) throws IOException {
        read(walk(Moment.BETWEEN_TURNS), progress);
    }

    /** Takes a snapshot during a turn, or at its end. The latest remains the turn's start. */
    List<SnapshotPair> compareWithStart(boolean last) throws IOException {
        List<Walk> walks = walk(last ? Moment.END_OF_TURN : Moment.IN_TURN);
        read(walks, SnapshotProgress.NONE);
        List<SnapshotPair> pairs = new ArrayList<>();
        for (int i = 0; i < folders.size(); i++) {
            FolderSnapshots folder = folders.get(i);
            pairs.add(new SnapshotPair(
                    folder.folder, folder.latest(), walks.get(i).root()));
        }
        return pairs;
    }

    private List<Walk> walk(Moment moment) throws IOException {
        UntrackedBudget budget = new UntrackedBudget(options.maxUntrackedBytes());
        List<Walk> walks = new ArrayList<>();
        for (FolderSnapshots folder : folders) {
            walks.add(folder.walk(budget, moment));
        }
        budget.decide();
        return walks;
    }

    private void read(List<Walk> walks, SnapshotProgress progress) throws IOException {
        int total = walks.stream().mapToInt(walk -> walk.unread().size()).sum();
        int[] done = {0};
        for (int i = 0; i < folders.size(); i++) {
            folders.get(i).read(walks.get(i), () -> progress.files(++done[0], total));
        }
    }

    /** What the latest snapshot has at a real path; null if it cannot tell. */
    @Nullable
    FileVersion versionAt(Path file) {
        for (FolderSnapshots each : folders) {
            if (file.startsWith(each.folder.top())) {
                String path = RawPaths.raw(each.folder.top().relativize(file));
                SnapshotNode node = each.latest().nearest(path);
                if (node.gap == null) {
                    return node.path.equals(path) ? node.version() : FileVersion.ABSENT;
                }
            }
        }
        return null;
    }

    /** The {@link HeadMoves#position} of each repository in the latest snapshot, by its folder. */
    Map<Path, String> heads() throws InterruptedIOException {
        Map<Path, String> heads = new LinkedHashMap<>();
        for (FolderSnapshots each : folders) {
            for (String path : each.repositories()) {
                Path repository = RawPaths.resolve(each.folder.top(), path);
                try {
                    String head =
                            HeadMoves.position(Git.in(repository, options.env()).offline());
                    if (head != null) {
                        heads.put(repository, head);
                    }
                } catch (IOException broken) {
                    FileTasks.checkInterrupt();
                }
            }
        }
        return heads;
    }

    /** The untracked files and folders that the latest snapshot had no room for. */
    List<UncoveredPath> leftOut() {
        Map<String, List<UncoveredPath>> byFolder = new TreeMap<>();
        for (FolderSnapshots each : folders) {
            if (each.folder.rules() == CoveredFolder.Rules.TRACKED_ONLY) {
                String top = RawPaths.text(RawPaths.raw(each.folder.top()));
                byFolder.put(top, List.of(new UncoveredPath(top, Reason.HOME_FOLDER)));
            }
            addLeftOut(each.folder, each.latest(), null, byFolder);
        }
        List<UncoveredPath> leftOut = new ArrayList<>();
        byFolder.forEach((folder, files) -> {
            if (files.size() > NAMED_FILES) {
                String part = files.size() + " entries of " + folder + "/";
                leftOut.add(new UncoveredPath(part, files.getFirst().reason()));
            } else {
                leftOut.addAll(files);
            }
        });
        return leftOut;
    }

    /** {@code group} is the outermost untracked folder around the node. */
    private void addLeftOut(
            CoveredFolder folder, SnapshotNode node, @Nullable String group, Map<String, List<UncoveredPath>> into) {
        boolean untracked = node.tracking != SnapshotNode.Tracking.TRACKED;
        String outermost = group == null && untracked ? node.path : group;
        if (outermost != null && (node.gap == Reason.OVER_BUDGET || node.gap == Reason.TOO_LARGE)) {
            into.computeIfAbsent(RawPaths.text(names.of(folder, outermost)), key -> new ArrayList<>())
                    .add(new UncoveredPath(RawPaths.text(names.of(folder, node.path)), node.gap));
        }
        for (SnapshotNode child : node.decodedChildren()) {
            addLeftOut(folder, child, outermost, into);
        }
    }
}
