package dev.reins.changes;

import dev.reins.changes.FolderScan.FoundEntry;
import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The snapshots of one covered folder. The first starts from the manifest that an earlier session left in the pool, and the
 * start of a turn is saved as its differences from that. Guarded by the ledger's lock.
 */
final class FolderSnapshots {
    /** The pool's manifest is replaced once a first snapshot has had to read more than this in spite of it. */
    private static final int STALE_FILES = 200;

    private static final long STALE_BYTES = 4 << 20;

    private static final long LARGE_BYTES = 256 << 10;
    private static final int MAX_LARGE_READS = 4;
    private static final int MAX_SMALL_READS = 50;

    final CoveredFolder folder;
    final SnapshotStore store;
    final LedgerOptions options;
    final Set<String> excluded = new HashSet<>();
    final PackPool pool;

    private final Path baseFile;
    private final Path startFile;
    /** The packs that the latest snapshot may rely on. */
    private final Set<String> packs = new HashSet<>();

    /** How often the running turn has read each file. */
    private final Map<String, Integer> reads = new HashMap<>();

    private @Nullable SnapshotNode base;
    /** During a turn, its start. */
    private @Nullable SnapshotNode latest;
    /** The latest look during a turn, whose files need not be read again. */
    private @Nullable SnapshotNode interim;

    private List<String> repositories = List.of();

    FolderSnapshots(CoveredFolder folder, int number, SnapshotStore store, LedgerOptions options) {
        this.folder = folder;
        this.store = store;
        this.options = options;
        pool = new PackPool(options.sharedFolder(store), folder, store);
        baseFile = store.scratch().resolve("base" + number);
        startFile = store.scratch().resolve("turn/start" + number);
        List<Path> ours = new ArrayList<>(options.excluded());
        ours.add(store.folder());
        ours.add(options.sharedFolder(store));
        for (Path path : ours) {
            Path real = PrivateFiles.realPath(path);
            if (real.startsWith(folder.top())) {
                excluded.add(RawPaths.raw(folder.top().relativize(real)));
            }
        }
    }

    enum Moment {
        BETWEEN_TURNS,
        IN_TURN,
        END_OF_TURN
    }

    /** A snapshot that has been walked, and whose files are still to be read. */
    record Walk(FolderScan scan, SnapshotNode root, boolean first, Moment moment) {
        List<FoundEntry> unread() {
            return scan.unread.stream().filter(file -> file.node().gap == null).toList();
        }
    }

    Walk walk(UntrackedBudget budget, Moment moment) throws IOException {
        boolean duringTurn = moment != Moment.BETWEEN_TURNS;
        boolean first = latest == null;
        if (first) {
            latest = borrow();
        } else if (!duringTurn) {
            verifyPacks();
        }
        FolderScan scan = new FolderScan(this, budget, duringTurn);
        return new Walk(scan, scan.walk(latest), first, moment);
    }

    /** The snapshot that an earlier session left for this folder, or else one made from another worktree's. */
    private @Nullable SnapshotNode borrow() throws IOException {
        SnapshotManifest manifest = null;
        try {
            FileTasks.link(baseFile, pool.manifest(folder.top()));
            manifest = SnapshotManifest.read(baseFile, folder.top(), null);
        } catch (IOException noneOrOnAnotherDisk) {
            FileTasks.checkInterrupt();
        }
        base = manifest == null ? null : manifest.root();
        manifest = manifest != null ? manifest : fromSibling(false);
        if (manifest == null) {
            return null;
        }
        Set<String> lost = new HashSet<>();
        for (String pack : manifest.packs()) {
            (pool.borrow(pack) ? packs : lost).add(pack);
        }
        forgetContent(manifest.root(), lost);
        return manifest.root();
    }

    private @Nullable SnapshotManifest fromSibling(boolean fresh) throws IOException {
        for (Path file : Files.exists(folder.top().resolve(".git")) ? pool.manifests() : List.<Path>of()) {
            SnapshotManifest sibling = SnapshotManifest.read(file, null, null);
            if (sibling != null
                    && sibling.root().decodedChildren().stream().anyMatch(node -> node.path.equals(".git"))) {
                SnapshotNode root = IndexSnapshot.of(folder.top(), sibling.root(), fresh, options);
                return root == null ? null : new SnapshotManifest(root, sibling.packs());
            }
        }
        return null;
    }

    /** Leaves a manifest in the pool for a worktree that git has just checked out, if it has one of another. */
    void offerCheckout() throws IOException {
        SnapshotManifest manifest = fromSibling(true);
        if (manifest != null) {
            PrivateFiles.replace(
                    pool.manifest(folder.top()), SnapshotManifest.encode(folder.top(), null, manifest.root()), false);
        }
    }

    private void verifyPacks() throws IOException {
        Set<String> lost = new HashSet<>();
        for (String pack : packs) {
            if (!pool.holdsIntact(pack)) {
                lost.add(pack);
            }
        }
        packs.removeAll(lost);
        forgetContent(Objects.requireNonNull(latest), lost);
    }

    /** Has the files read again whose packs are lost. No folder that holds one is then shared with the base. */
    private static void forgetContent(SnapshotNode snapshot, Set<String> lost) {
        if (!lost.isEmpty()) {
            snapshot.forEach(node -> {
                if (lost.contains(node.pack)) {
                    node.blob = "";
                    node.pack = "";
                    node.recent = true;
                }
            });
        }
    }

    /** Puts the content of every new or changed file into the store, and calls {@code afterEach} for each. */
    void read(Walk walk, Runnable afterEach) throws IOException {
        List<FoundEntry> unread = walk.unread();
        boolean much = unread.size() > STALE_FILES
                || unread.stream().mapToLong(file -> file.node().stat.size()).sum() > STALE_BYTES;
        try (LockFile ignored = walk.first && much ? pool.lock() : null;
                ContentWriter writer = new ContentWriter(store, pool)) {
            for (FoundEntry file : unread) {
                FileTasks.checkInterrupt();
                if (!reuse(file.node()) && !(walk.moment == Moment.IN_TURN && passOver(file.node()))) {
                    Path place = RawPaths.resolve(folder.top(), file.node().path);
                    writer.read(file, place, walk.scan.began, options.maxFileBytes());
                }
                afterEach.run();
            }
            writer.commit();
            if (walk.first && (base == null || much || base.listing != walk.root.listing)) {
                FileTasks.replace(baseFile, SnapshotManifest.encode(folder.top(), null, walk.root));
                pool.offerManifest(folder.top(), baseFile);
                base = walk.root;
            }
        }
        unread.forEach(file -> packs.add(file.node().pack));
        packs.remove("");
        if (walk.moment != Moment.BETWEEN_TURNS) {
            interim = walk.root;
        } else {
            latest = walk.root;
            interim = null;
            reads.clear();
            repositories = walk.scan.repositories;
        }
    }

    /** Gives a file the content that an earlier look in the same turn has read, if it is untouched since. */
    private boolean reuse(SnapshotNode node) {
        SnapshotNode known = interim == null ? null : interim.nearest(node.path);
        if (known == null || known.recent || known.blob.isEmpty() || !known.stat.matches(node.stat)) {
            return false;
        }
        node.blob = known.blob;
        node.pack = known.pack;
        return true;
    }

    /** Leaves a file that keeps changing to the turn's end, or a database would be stored at each scan. */
    private boolean passOver(SnapshotNode node) {
        int most = node.stat.size() > LARGE_BYTES ? MAX_LARGE_READS : MAX_SMALL_READS;
        if (reads.merge(node.path, 1, Integer::sum) > most) {
            node.gap = UncoveredPath.Reason.TOO_LARGE;
        }
        return node.gap != null;
    }

    SnapshotNode latest() {
        return Objects.requireNonNull(latest);
    }

    /** The repositories in the latest snapshot, by their raw paths. */
    List<String> repositories() {
        return repositories;
    }

    /** Saves the latest snapshot as the start of a turn, in case the process dies. */
    void saveStart() throws IOException {
        base = Files.exists(baseFile) ? base : null;
        FileTasks.replace(startFile, SnapshotManifest.encode(folder.top(), base, latest()));
    }

    /** Reads the start of a turn that another process began, and tells whether it is whole. */
    boolean loadStart() throws IOException {
        SnapshotManifest first = SnapshotManifest.read(baseFile, folder.top(), null);
        SnapshotManifest start = first == null && Files.exists(baseFile)
                ? null
                : SnapshotManifest.read(startFile, folder.top(), first == null ? null : first.root());
        latest = start != null ? start.root() : FormatOneManifest.read(store.folder());
        return latest != null;
    }

    /** The look that ended a turn is what the next snapshot starts from. */
    void endTurn() {
        latest = interim != null ? interim : latest;
        interim = null;
    }
}
