package dev.reins.agents;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** Makes archives, sound and unsound. */
final class TestArchives {
    /** {@code type} is a tar's flag. */
    record Item(String name, String content, byte type, int mode) {}

    private TestArchives() {}

    static Item file(String name, String content) {
        return new Item(name, content, TarConstants.LF_NORMAL, 0100644);
    }

    static Item link(String name, String target) {
        return new Item(name, target, TarConstants.LF_SYMLINK, 0120777);
    }

    static byte[] pack(String ending, Item... items) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        switch (ending) {
            case ".zip" -> zip(bytes, items);
            case ".tar.gz", ".tgz" -> tar(new GZIPOutputStream(bytes), items);
            case ".tar.bz2", ".tbz2" -> tar(new BZip2CompressorOutputStream(bytes), items);
            default -> bytes.write(items[0].content().getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    private static void zip(OutputStream out, Item... items) throws IOException {
        try (var zip = new ZipArchiveOutputStream(out)) {
            for (Item item : items) {
                ZipArchiveEntry entry = new ZipArchiveEntry(item.name());
                entry.setUnixMode(item.mode());
                zip.putArchiveEntry(entry);
                zip.write(item.content().getBytes(UTF_8));
                zip.closeArchiveEntry();
            }
        }
    }

    private static void tar(OutputStream out, Item... items) throws IOException {
        try (var tar = new TarArchiveOutputStream(out, "UTF-8")) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            for (Item item : items) {
                TarArchiveEntry entry = new TarArchiveEntry(item.name(), item.type(), true);
                byte[] content =
                        item.type() == TarConstants.LF_NORMAL || item.type() == TarConstants.LF_GNUTYPE_LONGNAME
                                ? item.content().getBytes(UTF_8)
                                : new byte[0];
                entry.setMode(item.mode());
                entry.setSize(content.length);
                entry.setLinkName(content.length == 0 ? item.content() : "");
                tar.putArchiveEntry(entry);
                tar.write(content);
                tar.closeArchiveEntry();
            }
        }
    }
}
