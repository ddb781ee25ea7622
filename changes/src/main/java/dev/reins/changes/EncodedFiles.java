package dev.reins.changes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;

/**
 * The {@link SnapshotNode#isSettledFile settled files} of one folder, still as the bytes of their manifest. They are checked
 * against the disk in that form, so a folder in which nothing has changed never costs a node for each file.
 */
final class EncodedFiles {
    /** A file's change time, size, inode, mode, pack number, blob id and the length of the name that follows. */
    private static final int FIXED_BYTES = 8 + 8 + 8 + 2 + 2 + 20 + 2;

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
            file.pack = packs.get((int) number(at + 26, 2));
            file.blob = HexFormat.of().formatHex(bytes, at + 28, at + 48);
            into.add(file);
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
        return new FileStat((int) number(at + 24, 2), number(at + 8, 8), number(at + 16, 8), number(at, 8));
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
