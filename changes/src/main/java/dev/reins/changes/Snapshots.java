package dev.reins.changes;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The latest snapshot of a workspace, in memory and in the store. The first one is kept whole in {@code base}, which other
 * stores may link to, and the latest as its differences from that in {@code latest}. Guarded by the ledger's lock.
 */
final class Snapshots {
    /** A seed is given up once more than one file in this many has to be read anyway. */
    private static final int STALE_SEED = 4;

    final SnapshotStore store;
    final Path workspace;
    final Ledger.LedgerOptions options;
    final Set<String> excluded = new HashSet<>();

    /** The latest listing of each repository, which each scan updates. */
    final Map<String, GitListing> listings = new HashMap<>();

    private final @Nullable Path seed;
    private @Nullable SnapshotNode base;
    private @Nullable SnapshotNode latest;

    Snapshots(SnapshotStore store, Path workspace, Ledger.LedgerOptions options, @Nullable Path seed) {
        this.store = store;
        this.workspace = workspace;
        this.options = options;
        this.seed = seed;
        List<Path> ours = new ArrayList<>(options.excluded());
        ours.add(store.folder());
        if (options.markers() != null) {
            ours.add(options.markers());
        }
        for (Path path : ours) {
            Path real = PrivateFiles.realPath(path);
            if (real.startsWith(workspace)) {
                excluded.add(RawPaths.raw(workspace.relativize(real)));
            }
        }
    }

    /** The snapshot that was last saved, or null if there is none or it is damaged. */
    @Nullable
    SnapshotNode saved() throws IOException {
        if (latest == null) {
            SnapshotManifest first = SnapshotManifest.read(file("base"), workspace);
            SnapshotManifest since = SnapshotManifest.read(file("latest"), workspace);
            if (first != null && since != null && first.workspace().equals(RawPaths.raw(workspace))) {
                base = first.applyTo(null);
                latest = since.applyTo(base);
            }
        }
        return latest;
    }

    /** Has the next use read the store, which another process may have written since. */
    void forget() {
        latest = null;
    }

    /** Takes a snapshot, which becomes the latest only with {@link #save}. */
    SnapshotNode take(boolean endsTurn, SnapshotProgress progress) throws IOException {
        SnapshotNode previous = saved();
        if (previous == null) {
            return first(progress);
        }
        WorkspaceScan scan = new WorkspaceScan(this, endsTurn);
        SnapshotNode snapshot = scan.walk(previous);
        scan.read(progress);
        return snapshot;
    }

    void save(SnapshotNode snapshot) throws IOException {
        SnapshotManifest.write(file("latest"), workspace, List.of(), base, snapshot);
        latest = snapshot;
    }

    private SnapshotNode first(SnapshotProgress progress) throws IOException {
        store.create();
        store.tidy();
        Files.deleteIfExists(file("latest"));
        Files.deleteIfExists(file("base"));
        SnapshotNode seeded = seed == null ? null : fromSeed(seed, progress);
        if (seeded != null) {
            return seeded;
        }
        WorkspaceScan scan = new WorkspaceScan(this, false);
        SnapshotNode snapshot = scan.walk(null);
        scan.read(progress);
        List<String> packs = PrivateFiles.list(store.packs()).stream()
                .map(pack -> pack.getFileName().toString())
                .toList();
        SnapshotManifest.write(file("base"), workspace, packs, null, snapshot);
        base = snapshot;
        return snapshot;
    }

    /** Null if the seed is of no use. Only its first snapshot is shared, never what its session did. */
    private @Nullable SnapshotNode fromSeed(Path other, SnapshotProgress progress) throws IOException {
        Path file = other.resolve("base");
        SnapshotManifest manifest = Files.isReadable(file) ? SnapshotManifest.read(file, workspace) : null;
        if (manifest == null || !manifest.workspace().equals(RawPaths.raw(workspace))) {
            return null;
        }
        SnapshotNode theirs = manifest.applyTo(null);
        WorkspaceScan scan = new WorkspaceScan(this, false);
        SnapshotNode snapshot = scan.walk(theirs);
        if (scan.changed() * STALE_SEED > manifest.nodes().size()) {
            return null;
        }
        Path theirPacks = new SnapshotStore(other, store.env()).packs();
        try {
            for (String pack : manifest.packs()) {
                if (!Files.exists(store.packs().resolve(pack))) {
                    Files.createLink(store.packs().resolve(pack), theirPacks.resolve(pack));
                }
            }
            Files.createLink(file("base"), other.resolve("base"));
        } catch (IOException deletedOrOnAnotherDisk) {
            return null;
        }
        scan.read(progress);
        base = theirs;
        return snapshot;
    }

    private Path file(String name) {
        return store.folder().resolve(name);
    }
}
