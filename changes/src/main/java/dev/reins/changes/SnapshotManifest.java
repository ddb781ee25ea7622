package dev.reins.changes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.reins.changes.SnapshotNode.Tracking;
import dev.reins.changes.UncoveredPath.Reason;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot as a file: its tree of nodes, and a checksum. A node that it shares with another snapshot, its base, may be
 * given by name alone.
 *
 * @param packs the packs that hold its content, apart from the base's
 */
record SnapshotManifest(SnapshotNode root, List<String> packs) {
    private static final String FORMAT = "reins-manifest 2";

    // A value is stored as its place in its list, so these may only grow at their ends.
    static final List<Reason> GAPS = List.of(
            Reason.TOO_LARGE,
            Reason.UNREADABLE,
            Reason.SPECIAL,
            Reason.REPOSITORY,
            Reason.IGNORED,
            Reason.OVER_BUDGET,
            Reason.HOME_FOLDER);
    private static final List<Tracking> TRACKINGS =
            List.of(Tracking.TRACKED, Tracking.UNTRACKED, Tracking.IGNORED, Tracking.EXCLUDED);

    static byte[] encode(Path folder, @Nullable SnapshotNode base, SnapshotNode snapshot) throws IOException {
        Map<String, Integer> packs = new LinkedHashMap<>();
        ByteArrayOutputStream tree = new ByteArrayOutputStream();
        write(new DataOutputStream(tree), snapshot, base, packs);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(tree.size() + 1024);
        DataOutputStream out = new DataOutputStream(bytes);
        write(out, FORMAT);
        write(out, RawPaths.raw(folder));
        write(out, String.join(" ", packs.keySet()));
        tree.writeTo(out);
        out.writeInt(0);
        byte[] all = bytes.toByteArray();
        return ByteBuffer.wrap(all).putInt(all.length - 4, checksum(all)).array();
    }

    @SuppressWarnings("ReferenceEquality")
    private static void write(
            DataOutputStream out, SnapshotNode node, @Nullable SnapshotNode base, Map<String, Integer> packs)
            throws IOException {
        write(out, node.name());
        out.writeBoolean(node == base);
        if (node == base) {
            return;
        }
        out.writeInt(node.stat.mode());
        out.writeLong(node.stat.size());
        out.writeLong(node.stat.inode());
        out.writeLong(node.stat.changed());
        out.writeBoolean(node.recent);
        out.writeByte(TRACKINGS.indexOf(node.tracking));
        out.writeByte(node.gap == null ? -1 : GAPS.indexOf(node.gap));
        out.writeLong(node.listing);
        write(out, node.blob);
        out.writeShort(node.pack.isEmpty() ? -1 : number(node.pack, packs));
        ByteArrayOutputStream settled = new ByteArrayOutputStream();
        List<SnapshotNode> others = new ArrayList<>();
        EncodedFiles encoded = node.encoded();
        if (encoded != null) {
            encoded.copyTo(settled, pack -> number(pack, packs));
        }
        for (SnapshotNode child : encoded != null ? node.decodedChildren() : node.children()) {
            if (child.isSettledFile()) {
                settled.writeBytes(EncodedFiles.encode(child, number(child.pack, packs)));
            } else {
                others.add(child);
            }
        }
        out.writeInt(settled.size());
        settled.writeTo(out);
        out.writeInt(others.size());
        for (SnapshotNode child : others) {
            write(out, child, base == null ? null : base.child(child.path), packs);
        }
    }

    private static int number(String pack, Map<String, Integer> packs) {
        Integer known = packs.putIfAbsent(pack, packs.size());
        return known != null ? known : packs.size() - 1;
    }

    private static void write(DataOutputStream out, String raw) throws IOException {
        out.writeInt(raw.length());
        out.write(RawPaths.bytes(raw));
    }

    /** Null if the file is missing, damaged, of another version or of another folder than one that is given. */
    static @Nullable SnapshotManifest read(Path file, @Nullable Path folder, @Nullable SnapshotNode base)
            throws IOException {
        ByteBuffer in = open(file, FORMAT);
        String owner = in == null ? "" : text(in);
        if (in == null || (folder != null && !owner.equals(RawPaths.raw(folder)))) {
            return null;
        }
        String names = text(in);
        List<String> packs = names.isEmpty() ? List.of() : List.of(names.split(" "));
        return new SnapshotManifest(read(in, text(in), base, packs), packs);
    }

    /** The folder that a manifest is of; null as for {@link #read}. */
    static @Nullable Path folderOf(Path file) throws IOException {
        ByteBuffer in = open(file, FORMAT);
        return in == null ? null : RawPaths.locate(file, text(in));
    }

    /** What follows the format's name, in a file that is whole and has this format; else null. */
    static @Nullable ByteBuffer open(Path file, String format) throws IOException {
        byte[] bytes;
        try {
            bytes = Files.readAllBytes(file);
        } catch (NoSuchFileException missing) {
            return null;
        }
        ByteBuffer in = ByteBuffer.wrap(bytes);
        boolean intact = bytes.length >= 8 && in.getInt(bytes.length - 4) == checksum(bytes);
        return intact && text(in).equals(format) ? in : null;
    }

    private static int checksum(byte[] file) {
        CRC32 checksum = new CRC32();
        checksum.update(file, 0, file.length - 4);
        return (int) checksum.getValue();
    }

    private static SnapshotNode read(ByteBuffer in, String path, @Nullable SnapshotNode base, List<String> packs) {
        if (in.get() != 0) {
            return Objects.requireNonNull(base);
        }
        FileStat stat = new FileStat(in.getInt(), in.getLong(), in.getLong(), in.getLong());
        SnapshotNode node = new SnapshotNode(path, stat, in.get() != 0);
        node.tracking = TRACKINGS.get(in.get());
        int gap = in.get();
        node.gap = gap < 0 ? null : GAPS.get(gap);
        node.listing = in.getLong();
        node.blob = text(in);
        int pack = in.getShort();
        node.pack = pack < 0 ? "" : packs.get(pack);
        int length = in.getInt();
        int start = in.arrayOffset() + in.position();
        in.position(in.position() + length);
        int count = in.getInt();
        List<SnapshotNode> others = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
            String child = RawPaths.child(path, text(in));
            others.add(read(in, child, base == null ? null : base.child(child), packs));
        }
        node.setChildren(others, length == 0 ? null : new EncodedFiles(in.array(), start, start + length, packs));
        return node;
    }

    static String text(ByteBuffer in) {
        int length = in.getInt();
        in.position(in.position() + length);
        return new String(in.array(), in.arrayOffset() + in.position() - length, length, ISO_8859_1);
    }
}
