package dev.reins.changes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * The {@link SnapshotNode#isSettledFile settled files} of one folder, still as the bytes of their manifest. They are checked
 * against the disk in that form, so a folder in which nothing has changed never costs a node for each file.
 */
final class EncodedFiles {
    // A file starts with its change time, and ends with the length of its name and that name.
    private static final int SIZE_AT = 8;
    private static final int INODE_AT = 16;
    private static final int MODE_AT = 24;
    private static final int PACK_AT = 26;
    private static final int ID_AT = 28;
    private static final int ID_BYTES = 20;
    private static final int FIXED_BYTES = ID_AT + ID_BYTES + 2;

    private final byte[] bytes;
    private final int start;
    private final int end;
    private final List<String> packs;

    EncodedFiles(byte[] bytes, int start, int end, List<String> packs) {
        this.bytes = bytes;
        this.start = start;
        this.end = end;
        this.packs = packs;
    }

    static byte[] encode(SnapshotNode file, int packNumber) {
        byte[] name = RawPaths.bytes(file.name());
        return ByteBuffer.allocate(FIXED_BYTES + name.length)
                .putLong(file.stat.changed())
                .putLong(file.stat.size())
                .putLong(file.stat.inode())
                .putChar((char) file.stat.mode())
                .putChar((char) packNumber)
                .put(HexFormat.of().parseHex(file.blob))
                .putChar((char) name.length)
                .put(name)
                .array();
    }

    void decode(String folder, List<SnapshotNode> into) {
        for (int at = start; at < end; at += FIXED_BYTES + nameLength(at)) {
            SnapshotNode file = new SnapshotNode(RawPaths.child(folder, name(at)), stat(at), false);
            file.pack = packs.get((int) number(at + PACK_AT, 2));
            file.blob = HexFormat.of().formatHex(bytes, at + ID_AT, at + ID_AT + ID_BYTES);
            into.add(file);
        }
    }

    /** Appends them to another manifest, which numbers its packs in its own way. */
    void copyTo(ByteArrayOutputStream out, ToIntFunction<String> packNumbers) {
        ByteBuffer copy = ByteBuffer.wrap(Arrays.copyOfRange(bytes, start, end));
        for (int at = start; at < end; at += FIXED_BYTES + nameLength(at)) {
            int pack = packNumbers.applyAsInt(packs.get((int) number(at + PACK_AT, 2)));
            copy.putChar(at - start + PACK_AT, (char) pack);
        }
        out.writeBytes(copy.array());
    }

    Selection select() {
        return new Selection();
    }

    /** Takes some of these files, in the order of their names, for the same folder in another work tree. */
    final class Selection {
        private final ByteBuffer taken = ByteBuffer.allocate(end - start);
        private int at = start;

        /** Moves on to the name at this place in a git index, and tells whether there is such a file with that blob and size. */
        boolean advanceTo(byte[] index, int name, int nameEnd, int id, long size) {
            for (; at < end; at += FIXED_BYTES + nameLength(at)) {
                int own = at + FIXED_BYTES;
                int order = Arrays.compareUnsigned(bytes, own, own + nameLength(at), index, name, nameEnd);
                if (order >= 0) {
                    return order == 0
                            && number(at + SIZE_AT, 8) == size
                            && Arrays.equals(bytes, at + ID_AT, at + ID_AT + ID_BYTES, index, id, id + ID_BYTES);
                }
            }
            return false;
        }

        /** Takes the file that was found, with the stat that it has there. */
        void take(long changed, long inode, int mode) {
            int copy = taken.position();
            int length = FIXED_BYTES + nameLength(at);
            taken.put(bytes, at, length).putLong(copy, changed).putLong(copy + INODE_AT, inode);
            taken.putChar(copy + MODE_AT, (char) mode);
            at += length;
        }

        EncodedFiles taken() {
            return new EncodedFiles(taken.array(), taken.arrayOffset(), taken.position(), packs);
        }
    }

    /** Whether all are untouched, in a folder whose entries are known to be the same. */
    boolean stillHold(Path folder) {
        try {
            for (int at = start; at < end; at += FIXED_BYTES + nameLength(at)) {
                long changed = number(at, 8);
                Path file = RawPaths.resolve(folder, name(at));
                if (FileStat.isCoarse(changed) ? !stat(at).stillHolds(file) : FileStat.changeTime(file) != changed) {
                    return false;
                }
            }
            return true;
        } catch (IOException goneOrUnreadable) {
            return false;
        }
    }

    private FileStat stat(int at) {
        return new FileStat(
                (int) number(at + MODE_AT, 2), number(at + SIZE_AT, 8), number(at + INODE_AT, 8), number(at, 8));
    }

    private int nameLength(int at) {
        return (bytes[at + FIXED_BYTES - 2] & 0xff) << 8 | (bytes[at + FIXED_BYTES - 1] & 0xff);
    }

    private String name(int at) {
        return new String(bytes, at + FIXED_BYTES, nameLength(at), ISO_8859_1);
    }

    private long number(int at, int length) {
        long value = 0;
        for (int i = at; i < at + length; i++) {
            value = value << 8 | (bytes[i] & 0xff);
        }
        return value;
    }
}
