package dev.reins.changes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The packs of one project, from which its sessions' stores take hard links. So content is on the disk once, and yet each
 * store is whole by itself. The pool is only a way to find content: whatever goes missing from it is stored again.
 *
 * <p>This is one store's use of the pool, by one thread at a time. Other processes use the same folder.
 */
public final class PackPool {
    private static final String STAMP = ".verified";
    private static final String MANIFEST = ".manifest";

    /** Beyond this many packs the smaller half leaves the pool, and what is still needed of it goes into one new pack. */
    private static final int MAX_PACKS = 128;

    /** A smaller pack is read whole each time, which costs no more than a stamp. */
    private static final long STAMPED_BYTES = 64 << 10;

    /** A disk can damage a file and leave its change time. */
    private static final Duration STAMP_LIFE = Duration.ofDays(7);

    private final Path folder;
    private final SnapshotStore store;
    /** The indexes of the pool's packs by name, from the first search until {@link #endSearch}. */
    private @Nullable Map<String, byte[]> indexes;

    private final Map<String, Boolean> borrowed = new HashMap<>();

    /** The stamps of the store's packs when they were last found intact. */
    private final Map<String, String> verified = new HashMap<>();

    PackPool(Path shared, CoveredFolder covered, SnapshotStore store) {
        this.folder = shared.resolve("packs").resolve(key(covered.project()));
        this.store = store;
    }

    /** Two paths may get the same key: content goes by its hash, and a manifest names its folder. */
    private static String key(Path path) {
        CRC32 checksum = new CRC32();
        checksum.update(RawPaths.bytes(RawPaths.raw(path)));
        return HexFormat.of().toHexDigits((int) checksum.getValue());
    }

    /** Where the first snapshot of a folder's latest session is kept, for the next to start from. */
    Path manifest(Path covered) {
        return folder.resolve(key(covered).concat(MANIFEST));
    }

    /** The manifests of all the project's folders, the latest first. */
    List<Path> manifests() throws IOException {
        List<Path> found = new ArrayList<>(list(MANIFEST));
        Map<Path, Long> times = new HashMap<>();
        found.forEach(file -> times.put(file, file.toFile().lastModified()));
        found.sort(Comparator.comparing((Path file) -> times.getOrDefault(file, 0L))
                .reversed());
        return found;
    }

    void offerManifest(Path covered, Path file) {
        try {
            PrivateFiles.createFolders(folder);
            FileTasks.link(manifest(covered), file);
        } catch (IOException e) {
            // The next session's first snapshot only takes longer.
        }
    }

    /** Keeps other sessions from storing a project's files at the same moment, and so a second time. */
    LockFile lock() throws IOException {
        return LockFile.acquire(PrivateFiles.createFolders(folder).resolve("lock"));
    }

    /** The name of an intact pack with this blob, which the store then has too; null if there is none. */
    @Nullable
    String find(String blob) throws IOException {
        if (indexes == null) {
            indexes = new LinkedHashMap<>();
            for (Path index : list(Packfile.INDEX)) {
                try {
                    indexes.put(nameOf(index), Files.readAllBytes(index));
                } catch (IOException removedMeanwhile) {
                    FileTasks.checkInterrupt();
                }
            }
        }
        byte[] id = HexFormat.of().parseHex(blob);
        for (Map.Entry<String, byte[]> index : indexes.entrySet()) {
            if (Packfile.lists(index.getValue(), id) && borrow(index.getKey())) {
                return index.getKey();
            }
        }
        return null;
    }

    /** Forgets what was read and verified, so that the next snapshot looks afresh. */
    void endSearch() {
        indexes = null;
        borrowed.clear();
    }

    /** Links a pack into the store, and tells whether it is there and intact. A damaged one leaves the pool. */
    boolean borrow(String name) throws InterruptedIOException {
        Boolean known = borrowed.get(name);
        if (known == null) {
            known = link(new Packfile(folder, name));
            borrowed.put(name, known);
        }
        return known;
    }

    private boolean link(Packfile pack) throws InterruptedIOException {
        try {
            if (!isIntact(pack)) {
                pack.delete();
                return false;
            }
            pack.linkInto(store.packs());
            stamp(pack);
            return true;
        } catch (IOException goneOrOnAnotherDisk) {
            FileTasks.checkInterrupt();
            return false;
        }
    }

    /** Whether the store's own link to a pack is intact. */
    boolean holdsIntact(String name) throws InterruptedIOException {
        Packfile pack = new Packfile(store.packs(), name);
        try {
            String stamp = stampOf(pack);
            boolean intact = stamp.equals(verified.get(name)) || isIntact(pack);
            verified.put(name, intact ? stamp : "");
            return intact;
        } catch (IOException missing) {
            FileTasks.checkInterrupt();
            return false;
        }
    }

    /** A large pack is read only if its files have been touched since it last was, or a week has passed. */
    private boolean isIntact(Packfile pack) throws InterruptedIOException {
        try {
            Path stamp = folder.resolve(pack.name().concat(STAMP));
            if (Files.exists(stamp) && new String(Files.readAllBytes(stamp), UTF_8).equals(stampOf(pack))) {
                return true;
            }
            boolean intact = pack.name().endsWith(pack.checksum());
            if (intact) {
                stamp(pack);
            }
            return intact;
        } catch (IOException missingOrUnreadable) {
            FileTasks.checkInterrupt();
            return false;
        }
    }

    /** Linking a file moves its change time too, so a pack is stamped again after each link. */
    private void stamp(Packfile pack) {
        try {
            if (Files.size(pack.data()) >= STAMPED_BYTES) {
                PrivateFiles.replace(
                        folder.resolve(pack.name().concat(STAMP)), stampOf(pack).getBytes(UTF_8), false);
            }
        } catch (IOException e) {
            // It is read again next time.
        }
    }

    private static String stampOf(Packfile pack) throws IOException {
        StringBuilder stamp = new StringBuilder().append(System.currentTimeMillis() / STAMP_LIFE.toMillis());
        for (Path file : new Path[] {pack.data(), pack.index()}) {
            FileStat stat = FileStat.require(file);
            stamp.append(' ').append(stat.inode()).append(' ').append(stat.size());
            stamp.append(' ').append(stat.changed());
        }
        return stamp.toString();
    }

    /** Offers a pack that the store has just got. */
    void add(String name) {
        try {
            Packfile own = new Packfile(store.packs(), name);
            own.linkInto(PrivateFiles.createFolders(folder));
            stamp(own);
            List<Path> packs = new ArrayList<>(list(Packfile.DATA));
            if (packs.size() > MAX_PACKS) {
                Map<Path, Long> sizes = new HashMap<>();
                packs.forEach(file -> sizes.put(file, file.toFile().length()));
                packs.sort(Comparator.comparing(file -> sizes.getOrDefault(file, 0L)));
                for (Path small : packs.subList(0, packs.size() / 2)) {
                    remove(folder, nameOf(small));
                }
            }
        } catch (IOException e) {
            // Another session stores its own copy.
        }
    }

    private List<Path> list(String ending) throws IOException {
        return !Files.isDirectory(folder)
                ? List.of()
                : PrivateFiles.list(folder).stream()
                        .filter(file -> file.toString().endsWith(ending))
                        .toList();
    }

    private static String nameOf(Path file) {
        String name = String.valueOf(file.getFileName());
        return name.substring(0, name.lastIndexOf('.'));
    }

    private static void remove(Path pool, String name) throws IOException {
        new Packfile(pool, name).delete();
        Files.deleteIfExists(pool.resolve(name.concat(STAMP)));
    }

    /**
     * Deletes what no store holds any longer, and the manifests of folders that are gone. Call it after deleting stores, so that
     * their content leaves the disk.
     */
    public static void removeUnused(Path shared) {
        try {
            for (Path pool : PrivateFiles.list(shared.resolve("packs"))) {
                removeUnusedIn(pool);
            }
        } catch (IOException noneOrChangedMeanwhile) {
            // The next call takes the rest.
        }
    }

    private static void removeUnusedIn(Path pool) throws IOException {
        List<Path> files = PrivateFiles.list(pool);
        boolean used = false;
        for (Path file : files) {
            if (file.toString().endsWith(Packfile.DATA)) {
                if ((Integer) Files.getAttribute(file, "unix:nlink") > 1) {
                    used = true;
                } else {
                    remove(pool, nameOf(file));
                }
            }
        }
        for (Path file : files) {
            if (file.toString().endsWith(MANIFEST)) {
                Path covered = used ? SnapshotManifest.folderOf(file) : null;
                if (covered == null || !Files.isDirectory(covered)) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }
}
