package dev.reins.changes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.reins.changes.UncoveredPath.Reason;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot on disk, as its differences from another one or from nothing.
 *
 * @param packs the files of the store that hold its content
 * @param nodes by path; an empty value removes the path
 */
record SnapshotManifest(String workspace, List<String> packs, Map<String, Optional<SnapshotNode>> nodes) {
    private static final String FORMAT = "reins-manifest 1";
    /** A reason is stored as its place in this list, so the list may only grow at its end. */
    private static final List<Reason> GAPS =
            List.of(Reason.TOO_LARGE, Reason.UNREADABLE, Reason.SPECIAL, Reason.REPOSITORY, Reason.IGNORED);

    static void write(Path file, Path workspace, List<String> packs, @Nullable SnapshotNode base, SnapshotNode snapshot)
            throws IOException {
        Map<String, Optional<SnapshotNode>> nodes = new LinkedHashMap<>();
        SnapshotNode.compare(base, snapshot, (path, before, after) -> {
            if (before == null || after == null || !same(before, after)) {
                nodes.put(path, Optional.ofNullable(after));
            }
            return true;
        });
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        CRC32 checksum = new CRC32();
        DataOutputStream out = new DataOutputStream(bytes);
        write(out, FORMAT);
        write(out, RawPaths.raw(workspace));
        write(out, String.join(" ", packs));
        out.writeInt(nodes.size());
        for (Map.Entry<String, Optional<SnapshotNode>> entry : nodes.entrySet()) {
            write(out, entry.getKey());
            out.writeBoolean(entry.getValue().isPresent());
            if (entry.getValue().isPresent()) {
                SnapshotNode node = entry.getValue().get();
                out.writeInt(node.stat.mode());
                out.writeLong(node.stat.size());
                out.writeLong(node.stat.inode());
                out.writeLong(node.stat.changed());
                out.writeBoolean(node.recent);
                out.writeByte(node.gap == null ? -1 : GAPS.indexOf(node.gap));
                write(out, node.blob);
            }
        }
        checksum.update(bytes.toByteArray());
        out.writeInt((int) checksum.getValue());
        FileTasks.replace(file, bytes.toByteArray());
    }

    private static boolean same(SnapshotNode a, SnapshotNode b) {
        return a.stat.matches(b.stat) && a.recent == b.recent && a.gap == b.gap && a.blob.equals(b.blob);
    }

    private static void write(DataOutputStream out, String raw) throws IOException {
        out.writeInt(raw.length());
        out.write(RawPaths.bytes(raw));
    }

    /** Null if the file is missing, damaged or of another version. */
    static @Nullable SnapshotManifest read(Path file, Path workspace) throws IOException {
        byte[] bytes;
        try {
            bytes = Files.readAllBytes(file);
        } catch (NoSuchFileException missing) {
            return null;
        }
        ByteBuffer in = ByteBuffer.wrap(bytes);
        CRC32 checksum = new CRC32();
        checksum.update(bytes, 0, Math.max(0, bytes.length - 4));
        boolean intact = bytes.length >= 8 && in.getInt(bytes.length - 4) == (int) checksum.getValue();
        if (!intact || !read(in, bytes).equals(FORMAT)) {
            return null;
        }
        String owner = read(in, bytes);
        String packs = read(in, bytes);
        int count = in.getInt();
        Map<String, Optional<SnapshotNode>> nodes = LinkedHashMap.newLinkedHashMap(count);
        for (int i = 0; i < count; i++) {
            String path = read(in, bytes);
            SnapshotNode node = null;
            if (in.get() != 0) {
                FileStat stat = new FileStat(in.getInt(), in.getLong(), in.getLong(), in.getLong());
                node = new SnapshotNode(path, RawPaths.resolve(workspace, path), stat, in.get() != 0);
                int gap = in.get();
                node.gap = gap < 0 ? null : GAPS.get(gap);
                node.blob = read(in, bytes);
            }
            nodes.put(path, Optional.ofNullable(node));
        }
        return new SnapshotManifest(owner, packs.isEmpty() ? List.of() : List.of(packs.split(" ")), nodes);
    }

    private static String read(ByteBuffer in, byte[] bytes) {
        int length = in.getInt();
        in.position(in.position() + length);
        return new String(bytes, in.position() - length, length, ISO_8859_1);
    }

    /** The snapshot that these differences make of the base. It shares the base's untouched files. */
    SnapshotNode applyTo(@Nullable SnapshotNode base) {
        Map<String, SnapshotNode> folders = new HashMap<>();
        Consumer<SnapshotNode> place = node -> {
            SnapshotNode placed = node;
            if (node.isOpenFolder()) {
                placed = new SnapshotNode(node.path, node.file, node.stat, node.recent);
                placed.children = new ArrayList<>();
                folders.put(node.path, placed);
            }
            if (!node.path.isEmpty()) {
                requireNonNull(folders.get(RawPaths.parent(node.path))).children.add(placed);
            }
        };
        Map<String, Optional<SnapshotNode>> rest = new LinkedHashMap<>(nodes);
        if (base != null) {
            base.forEach(node -> Objects.requireNonNullElse(rest.remove(node.path), Optional.of(node))
                    .ifPresent(place));
        }
        rest.values().forEach(node -> node.ifPresent(place));
        folders.values().forEach(folder -> folder.children.sort(Comparator.comparing(node -> node.path)));
        return requireNonNull(folders.get(""));
    }
}
