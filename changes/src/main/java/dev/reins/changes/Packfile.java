package dev.reins.changes;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32;

/**
 * A git pack with its index, which never change. Its name is git's own followed by a CRC-32 of both files, so that it can be
 * verified at the speed of reading it.
 */
record Packfile(Path folder, String name) {
    static final String DATA = ".pack";
    static final String INDEX = ".idx";

    /** In an index, the ids follow a header and a table of 256 counts. */
    private static final int IDS_AT = 8 + 256 * 4;

    private static final int ID_BYTES = 20;

    Path data() {
        return folder.resolve(name.concat(DATA));
    }

    Path index() {
        return folder.resolve(name.concat(INDEX));
    }

    String checksum() throws IOException {
        CRC32 checksum = new CRC32();
        byte[] buffer = new byte[256 << 10];
        for (Path file : new Path[] {data(), index()}) {
            try (InputStream in = new FileInputStream(file.toFile())) {
                for (int length; (length = in.read(buffer)) >= 0; ) {
                    FileTasks.checkInterrupt();
                    checksum.update(buffer, 0, length);
                }
            }
        }
        return HexFormat.of().toHexDigits((int) checksum.getValue());
    }

    /** Gives the pack a second name in another folder, in place of any that it has there. Git looks for the index first. */
    void linkInto(Path other) throws IOException {
        Packfile copy = new Packfile(other, name);
        FileTasks.link(copy.data(), data());
        FileTasks.link(copy.index(), index());
    }

    void delete() throws IOException {
        Files.deleteIfExists(index());
        Files.deleteIfExists(data());
    }

    /** Whether the bytes of an index list a blob. One that is cut short lists nothing. */
    static boolean lists(byte[] index, byte[] id) {
        int count = index.length < IDS_AT ? 0 : ByteBuffer.wrap(index).getInt(IDS_AT - 4);
        int low = 0;
        int high = count < 0 || count > (index.length - IDS_AT) / ID_BYTES ? 0 : count;
        while (low < high) {
            int middle = (low + high) >>> 1;
            int at = IDS_AT + middle * ID_BYTES;
            int order = Arrays.compareUnsigned(index, at, at + ID_BYTES, id, 0, ID_BYTES);
            if (order == 0) {
                return true;
            }
            low = order < 0 ? middle + 1 : low;
            high = order < 0 ? high : middle;
        }
        return false;
    }
}
