package dev.reins.changes;

import dev.reins.changes.TurnEvidence.Sighting;
import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Looks at single files during a turn, before and after a tool that names them, and keeps what it sees. It never waits for a
 * scan. Any thread may use it.
 */
final class FileWatch {
    private final Snapshots snapshots;
    private final TurnEvidence evidence;
    private final LooseBlobs loose;
    private final LedgerOptions options;
    private final List<Path> excluded;
    private final Map<Path, FileStat> settled = new HashMap<>();
    private final Map<String, UncoveredPath> missed = new HashMap<>();
    private long bytesLeft;

    FileWatch(Snapshots snapshots, TurnEvidence evidence, LooseBlobs loose, LedgerOptions options) {
        this.snapshots = snapshots;
        this.evidence = evidence;
        this.loose = loose;
        this.options = options;
        excluded = options.excluded().stream()
                .map(PrivateFiles::realPath)
                // A worktree lies in Reins's own folder.
                .filter(own -> !snapshots.names.top().startsWith(own))
                .toList();
        bytesLeft = Math.max(options.maxUntrackedBytes(), 2 * options.maxFileBytes());
    }

    /** Takes a real path. What cannot be kept is passed over, and is {@link #missed}. */
    synchronized void look(Path file) {
        if (excluded.stream().anyMatch(file::startsWith)) {
            return;
        }
        String name = snapshots.names.of(file);
        long began = FileStat.now();
        try {
            FileStat stat = FileStat.of(file);
            if (stat == null) {
                long gone = FileStat.nearestChangeTime(file);
                evidence.saw(name, new Sighting(FileVersion.ABSENT, gone, began, FileStat.now(), false));
            } else if (stat.hasContent() && (stat.size() > options.maxFileBytes() || stat.size() > bytesLeft)) {
                boolean large = stat.size() > options.maxFileBytes();
                miss(name, large ? UncoveredPath.Reason.TOO_LARGE : UncoveredPath.Reason.OVER_BUDGET);
            } else if (stat.hasContent() && !stat.matches(settled.get(file))) {
                FileVersion version = loose.add(file, stat);
                // A file that is being written has no version yet.
                if (stat.matches(FileStat.of(file))) {
                    bytesLeft -= stat.size();
                    evidence.saw(name, new Sighting(version, stat.changed(), began, FileStat.now(), false));
                }
                if (!stat.isRecent(began)) {
                    settled.put(file, stat);
                }
            }
        } catch (IOException e) {
            miss(name, UncoveredPath.Reason.UNREADABLE);
        }
    }

    private void miss(String name, UncoveredPath.Reason reason) {
        missed.put(name, new UncoveredPath(RawPaths.text(name), reason));
    }

    /** The files that a tool named and that could not be kept, by name. */
    synchronized Map<String, UncoveredPath> missed() {
        return Map.copyOf(missed);
    }
}
