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

    private final Store store;
    private final Path workspace;
    private final Ledger.Options options;
    private final @Nullable Path seed;
    private final Set<String> excluded = new HashSet<>();
    private final Map<String, Listing> listings = new HashMap<>();
    private @Nullable Node base;
    private @Nullable Node latest;

    Snapshots(Store store, Path workspace, Ledger.Options options, @Nullable Path seed) {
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
            Path real = Disk.real(path);
            if (real.startsWith(workspace)) {
                excluded.add(Names.raw(workspace.relativize(real)));
            }
        }
    }

    /** The snapshot that was last saved, or null if there is none or it is damaged. */
    @Nullable
    Node saved() throws IOException {
        if (latest == null) {
            Manifest first = Manifest.read(file("base"), workspace);
            Manifest since = Manifest.read(file("latest"), workspace);
            if (first != null && since != null && first.workspace().equals(Names.raw(workspace))) {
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
    Node take(boolean endsTurn, Progress progress) throws IOException {
        Node previous = saved();
        if (previous == null) {
            return first(progress);
        }
        Scan scan = scan(endsTurn);
        Node snapshot = scan.walk(previous);
        scan.read(progress);
        return snapshot;
    }

    void save(Node snapshot) throws IOException {
        Manifest.write(file("latest"), workspace, List.of(), base, snapshot);
        latest = snapshot;
    }

    private Node first(Progress progress) throws IOException {
        store.create();
        store.tidy();
        Files.deleteIfExists(file("latest"));
        Files.deleteIfExists(file("base"));
        Node seeded = seed == null ? null : fromSeed(seed, progress);
        if (seeded != null) {
            return seeded;
        }
        Scan scan = scan(false);
        Node snapshot = scan.walk(null);
        scan.read(progress);
        List<String> packs = PrivateFiles.list(store.packs()).stream()
                .map(pack -> pack.getFileName().toString())
                .toList();
        Manifest.write(file("base"), workspace, packs, null, snapshot);
        base = snapshot;
        return snapshot;
    }

    /** Null if the seed is of no use. Only its first snapshot is shared, never what its session did. */
    private @Nullable Node fromSeed(Path other, Progress progress) throws IOException {
        Manifest manifest =
                Files.isReadable(other.resolve("base")) ? Manifest.read(other.resolve("base"), workspace) : null;
        if (manifest == null || !manifest.workspace().equals(Names.raw(workspace))) {
            return null;
        }
        Node theirs = manifest.applyTo(null);
        Scan scan = scan(false);
        Node snapshot = scan.walk(theirs);
        if (scan.changed() * STALE_SEED > manifest.nodes().size()) {
            return null;
        }
        try {
            for (String pack : manifest.packs()) {
                if (!Files.exists(store.packs().resolve(pack))) {
                    Files.createLink(
                            store.packs().resolve(pack),
                            new Store(other, store.env()).packs().resolve(pack));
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

    private Scan scan(boolean endsTurn) {
        return new Scan(workspace, options, excluded, store, listings, endsTurn);
    }

    private Path file(String name) {
        return store.folder().resolve(name);
    }
}
