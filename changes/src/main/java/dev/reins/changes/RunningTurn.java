package dev.reins.changes;

import dev.reins.changes.Attribution.PathHistory;
import dev.reins.changes.HeadMoves.CheckedOut;
import dev.reins.changes.Snapshots.SnapshotPair;
import dev.reins.changes.TurnEvidence.Sighting;
import dev.reins.changes.UncoveredPath.Reason;
import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One turn from its first snapshot to its last, which gathers evidence and makes the turn's outcome of it. Scans need the
 * ledger's lock; the evidence and the watch do not.
 */
final class RunningTurn {
    private static final String EVIDENCE = "evidence.jsonl";

    final TurnEvidence evidence;
    final FileWatch watch;

    private final SnapshotStore store;
    private final Snapshots snapshots;
    private final LedgerOptions options;
    private final @Nullable TurnMarker marker;
    private final @Nullable TurnHeartbeat heartbeat;

    private final Set<String> withheld = new HashSet<>();
    /** The names that any scan has found changed. */
    private final Set<String> scanned = new HashSet<>();

    /** The changed files that a scan did not read. */
    private final Set<String> passedOver = new HashSet<>();

    // Of the latest scan.
    private List<SnapshotPair> pairs = List.of();
    private @Nullable SnapshotDelta delta;

    private RunningTurn(
            SnapshotStore store,
            Snapshots snapshots,
            LedgerOptions options,
            TurnEvidence evidence,
            @Nullable TurnMarker marker)
            throws IOException {
        this.store = store;
        this.snapshots = snapshots;
        this.options = options;
        this.evidence = evidence;
        this.marker = marker;
        watch = new FileWatch(snapshots, evidence, loose(), options);
        heartbeat = marker == null ? null : TurnHeartbeat.start(store);
    }

    /** Begins with the snapshot that was just taken, at {@code began}. */
    static RunningTurn begin(
            SnapshotStore store, Snapshots snapshots, long began, Map<Path, String> heads, LedgerOptions options)
            throws IOException {
        clear(store);
        PrivateFiles.createFolders(folder(store));
        for (FolderSnapshots each : snapshots.folders) {
            each.saveStart();
        }
        List<Path> tops = snapshots.covered().stream().map(CoveredFolder::top).toList();
        TurnMarker marker =
                new TurnMarker(options.sharedFolder(store), folder(store).resolve(EVIDENCE), began, tops, heads);
        try {
            return new RunningTurn(store, snapshots, options, marker.evidence, marker);
        } catch (IOException e) {
            marker.end();
            throw e;
        }
    }

    /** The outcome of a turn that was begun and never ended, as far as the store tells. */
    static TurnOutcome recover(SnapshotStore store, Snapshots snapshots, LedgerOptions options) throws IOException {
        for (FolderSnapshots each : snapshots.folders) {
            if (!each.loadStart()) {
                return TurnOutcome.unknown();
            }
        }
        TurnEvidence evidence = TurnEvidence.read(folder(store).resolve(EVIDENCE));
        return new RunningTurn(store, snapshots, options, evidence == null ? new TurnEvidence() : evidence, null)
                .finish(TurnHeartbeat.last(store));
    }

    private static Path folder(SnapshotStore store) {
        return store.scratch().resolve("turn");
    }

    private LooseBlobs loose() {
        return new LooseBlobs(folder(store).resolve("blobs"), store);
    }

    /** Looks at all that is covered, and notes what differs from the last look. */
    void scan() throws IOException {
        scan(false);
    }

    private void scan(boolean last) throws IOException {
        long began = FileStat.now();
        pairs = snapshots.compareWithStart(last);
        long ended = FileStat.now();
        SnapshotDelta now = new SnapshotDelta(pairs, snapshots.names, evidence.began());
        delta = now;
        if (options.purpose() == LedgerOptions.Purpose.PATCH) {
            return;
        }
        withheld.addAll(now.withheld);
        scanned.addAll(now.moves.keySet());
        now.moves.forEach((name, move) -> {
            long changed = now.changeTimes.getOrDefault(name, ended);
            long unseenSince = passedOver.remove(name) ? evidence.began() : began;
            note(name, new Sighting(move.to(), changed, unseenSince, ended, now.movedIn.contains(name)));
        });
        for (String name : evidence.sightedNames()) {
            Found found = now.moves.containsKey(name) ? null : find(name);
            if (found != null) {
                note(name, new Sighting(found.version, found.nearest.stat.changed(), began, ended, false));
            }
        }
        passedOver.addAll(now.uncovered.keySet());
        evidence.scanned(began);
    }

    private void note(String name, Sighting sighting) {
        List<Sighting> earlier = evidence.sightings(name);
        if (earlier.isEmpty()
                || (sighting.movedIn() && !earlier.getLast().movedIn())
                || !earlier.getLast().version().equals(sighting.version())) {
            evidence.saw(name, sighting);
        }
    }

    /** What a scan found at a path. */
    private record Found(FileVersion version, SnapshotNode nearest) {}

    /** Null if the latest scan does not cover the path. */
    private @Nullable Found find(String name) {
        Path file = snapshots.names.file(name);
        for (SnapshotPair pair : pairs) {
            if (file.startsWith(pair.folder().top())) {
                String path = RawPaths.raw(pair.folder().top().relativize(file));
                SnapshotNode node = pair.end().nearest(path);
                if (node.gap == null) {
                    return new Found(node.path.equals(path) ? node.version() : FileVersion.ABSENT, node);
                }
            }
        }
        return null;
    }

    /** Takes the last snapshot. {@code lastSeenAlive} is the greatest long unless the turn's end was missed. */
    TurnOutcome finish(long lastSeenAlive) throws IOException {
        scan(true);
        SnapshotDelta last = Objects.requireNonNull(delta);
        List<TurnEvidence> overlapping = TurnMarker.overlapping(options.sharedFolder(store), evidence);
        Map<String, UncoveredPath> uncovered = new TreeMap<>(last.uncovered);
        List<TurnMove> moves = new ArrayList<>();
        Set<String> doubted = new HashSet<>();
        if (options.purpose() == LedgerOptions.Purpose.PATCH) {
            last.moves.forEach((name, move) -> {
                moves.add(new TurnMove(move, ChangeAuthor.AGENT, false, last.movedIn.contains(name)));
                if (move.hasContent() && last.changeTimes.getOrDefault(name, 0L) >= lastSeenAlive) {
                    doubted.add(name);
                }
            });
        } else if (!evidence.sightedNames().isEmpty() || !watch.missed().isEmpty()) {
            try (LooseBlobs loose = loose()) {
                Attribution attribution = new Attribution(evidence, overlapping, loose, lastSeenAlive);
                for (PathHistory path : histories(attribution, loose, uncovered).reversed()) {
                    attribution.add(path);
                }
                attribution.settleRenames();
                moves.addAll(attribution.moves.reversed());
                doubted.addAll(attribution.doubted);
                keep(moves, loose);
            }
        }
        snapshots.folders.forEach(FolderSnapshots::endTurn);
        return new TurnOutcome(
                moves,
                List.copyOf(uncovered.values()),
                doubted,
                marker == null,
                !overlapping.isEmpty(),
                !Files.isDirectory(snapshots.names.workspace()));
    }

    /** Of every path that was seen to change, in the order of their names. It settles which are {@code uncovered}. */
    private List<PathHistory> histories(Attribution attribution, LooseBlobs loose, Map<String, UncoveredPath> uncovered)
            throws IOException {
        Map<String, PathHistory> histories = new TreeMap<>();
        for (String name : evidence.sightedNames()) {
            Path file = snapshots.names.file(name);
            Found found = find(name);
            VersionMove scannedMove = Objects.requireNonNull(delta).moves.get(name);
            FileVersion start = scannedMove != null ? scannedMove.from() : snapshots.versionAt(file);
            if (found == null && attribution.isNamed(file)) {
                watch.look(file);
            }
            UncoveredPath gap = uncovered.get(name);
            boolean movedIn = gap != null && gap.reason() == Reason.MOVED_IN;
            if (movedIn
                    || (found == null
                            && (!attribution.isNamed(file) || watch.missed().containsKey(name)))) {
                continue;
            }
            List<Sighting> sightings = evidence.sightings(name);
            boolean ignored = found == null
                    || start == null
                    || withheld.contains(name)
                    || found.nearest.tracking == SnapshotNode.Tracking.IGNORED
                    || (found.version.isAbsent() && !scanned.contains(name));
            PathHistory history = new PathHistory(
                    name, file, start != null ? start : sightings.getFirst().version(), sightings, List.of(), ignored);
            if (history.firstChange() != null) {
                histories.put(name, history);
                uncovered.remove(name);
            }
            if (start == null && attribution.wasNamedLate(file, sightings.getFirst())) {
                uncovered.put(name, new UncoveredPath(RawPaths.text(name), Reason.NAMED_LATE));
            }
        }
        watch.missed().forEach((name, path) -> {
            if (find(name) == null && attribution.isNamed(snapshots.names.file(name))) {
                uncovered.putIfAbsent(name, path);
            }
        });
        followers(histories.values(), loose)
                .forEach((name, written) -> histories.computeIfPresent(name, (key, path) -> path.following(written)));
        return List.copyOf(histories.values());
    }

    private Map<String, List<CheckedOut>> followers(Collection<PathHistory> histories, LooseBlobs loose)
            throws IOException {
        Map<String, VersionMove> changed = new HashMap<>();
        histories.forEach(path -> changed.put(path.name(), Objects.requireNonNull(path.firstChange())));
        Map<String, List<CheckedOut>> followers = new HashMap<>();
        for (Map.Entry<Path, String> head : evidence.heads().entrySet()) {
            if (histories.stream().anyMatch(path -> path.file().startsWith(head.getKey()))) {
                try {
                    followers.putAll(new HeadMoves(head.getKey(), snapshots.names, loose, options.env())
                            .followers(head.getValue(), evidence.began(), changed));
                } catch (IOException brokenRepository) {
                    // Its files go by the times at which they changed.
                    FileTasks.checkInterrupt();
                }
            }
        }
        return followers;
    }

    /** Moves the loose contents that the outcome names into the store. */
    private void keep(List<TurnMove> moves, LooseBlobs loose) throws IOException {
        try (ContentWriter writer = new ContentWriter(store, snapshots.folders.getFirst().pool)) {
            for (TurnMove each : moves) {
                for (FileVersion version :
                        List.of(each.move().from(), each.move().to())) {
                    Path file = loose.file(version);
                    if (file != null) {
                        SnapshotNode node = new SnapshotNode(each.path(), FileStat.require(file), false);
                        node.blob = version.blob();
                        writer.store(node, file);
                    }
                }
            }
            writer.commit();
        }
    }

    /** Stops telling anyone that the turn is running. What it has gathered stays, for {@link #recover}. */
    void stop() {
        if (heartbeat != null && marker != null) {
            heartbeat.stop();
            marker.end();
        }
    }

    /** Removes what it has gathered, once the outcome is recorded. */
    static void clear(SnapshotStore store) throws IOException {
        PrivateFiles.deleteTree(folder(store));
    }
}
