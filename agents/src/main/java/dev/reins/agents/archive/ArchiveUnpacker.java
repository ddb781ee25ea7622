package dev.reins.agents.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.UnixStat;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;

/**
 * Unpacks one archive into a new folder. Its links must stay inside that folder. It counts
 * the bytes that come out, not those that the archive declares.
 */
public final class ArchiveUnpacker {
    private static final int MAX_ENTRIES = 200_000;

    /** A tar's long names and extended headers are read into memory, and so get an allowance of their own. */
    private static final long MAX_HEADER = 1 << 20;

    private static final int TYPE = 0170000;
    private static final int EXECUTABLE = 0111;

    private final Path root;
    private final long limit;
    private final SymbolicLinks links;
    private final byte[] buffer = new byte[64 << 10];
    private long written;
    private int entries;

    public ArchiveUnpacker(Path root, long limit) {
        this.root = root;
        this.limit = limit;
        this.links = new SymbolicLinks(root);
    }

    /** A bare executable is moved to {@code program}. After a failure the caller removes the folder. */
    public void unpack(Path archive, ArchiveFormat format, String program) throws IOException {
        try {
            Files.createDirectory(root);
            switch (format) {
                case ZIP -> unzip(archive);
                case TAR_GZ, TAR_BZ2 -> untar(archive, format == ArchiveFormat.TAR_GZ);
                case BARE -> Files.move(archive, place(program));
            }
            links.create();
        } catch (RuntimeException e) {
            // Beside our own refusal of a path, the parsers fail in this way on some damaged headers.
            throw new IOException(e.getMessage(), e);
        }
    }

    private void unzip(Path archive) throws IOException {
        try (ZipFile zip = ZipFile.builder().setPath(archive).get()) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntriesInPhysicalOrder())) {
                int type = entry.getUnixMode() & TYPE;
                if (!List.of(0, UnixStat.FILE_FLAG, UnixStat.DIR_FLAG, UnixStat.LINK_FLAG)
                        .contains(type)) {
                    throw specialFile(entry.getName());
                } else if (entry.isDirectory() || type == UnixStat.DIR_FLAG) {
                    Files.createDirectories(place(entry.getName()));
                } else if (entry.getMethod() != ZipArchiveEntry.STORED
                        && entry.getMethod() != ZipArchiveEntry.DEFLATED) {
                    throw new IOException(entry.getName() + " is compressed in a way that Reins does not read");
                } else {
                    try (CheckedInputStream content = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
                        if (type == UnixStat.LINK_FLAG) {
                            byte[] target = content.readNBytes(SymbolicLinks.MAX_TARGET + 1);
                            links.add(place(entry.getName()), new String(target, UTF_8));
                        } else {
                            write(entry.getName(), content, entry.getUnixMode());
                        }
                        if (content.getChecksum().getValue() != entry.getCrc()) {
                            throw new IOException(entry.getName() + " is damaged");
                        }
                    }
                }
            }
        }
    }

    private void untar(Path archive, boolean gzip) throws IOException {
        try (InputStream file = new BufferedInputStream(Files.newInputStream(archive), buffer.length);
                BudgetedStream data = new BudgetedStream(
                        gzip ? new GZIPInputStream(file, buffer.length) : new BZip2CompressorInputStream(file, true));
                TarArchiveInputStream tar = new TarArchiveInputStream(data, UTF_8.name())) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (entry.isSymbolicLink()) {
                    links.add(place(entry.getName()), entry.getLinkName());
                } else if (entry.isLink()) {
                    hardLink(entry.getName(), entry.getLinkName());
                } else if (entry.isDirectory() && entry.getSize() == 0) {
                    Files.createDirectories(place(entry.getName()));
                } else if (entry.getLinkFlag() == TarConstants.LF_NORMAL
                        || entry.getLinkFlag() == TarConstants.LF_OLDNORM
                        || entry.isGNUSparse()) {
                    data.allowance = Long.MAX_VALUE;
                    write(entry.getName(), tar, entry.getMode());
                } else {
                    throw specialFile(entry.getName());
                }
                data.allowance = MAX_HEADER;
            }
            // The compression's own checksum comes after the last entry.
            data.transferTo(OutputStream.nullOutputStream());
        }
    }

    /** A hard link names an earlier file by its path in the archive, and becomes a copy of it. */
    private void hardLink(String name, String target) throws IOException {
        Path original = root.resolve(InnerPaths.of(target));
        if (!Files.isRegularFile(original)) {
            throw new IOException("the link " + name + " names no earlier file");
        } else if (!original.equals(root.resolve(InnerPaths.of(name)))) {
            try (InputStream content = Files.newInputStream(original)) {
                write(name, content, Files.isExecutable(original) ? EXECUTABLE : 0);
            }
        }
    }

    private void write(String name, InputStream content, int mode) throws IOException {
        Path file = place(name);
        try (OutputStream out = Files.newOutputStream(file)) {
            for (int read = content.read(buffer); read >= 0; read = content.read(buffer)) {
                written += read;
                if (written > limit) {
                    throw new IOException("it unpacks to more than the limit of " + (limit >> 20) + " MiB");
                }
                out.write(buffer, 0, read);
            }
        }
        if ((mode & EXECUTABLE) != 0) {
            makeExecutable(file);
        }
    }

    /** Only this one bit of an entry's mode is kept. */
    public static void makeExecutable(Path file) throws IOException {
        if (!file.toFile().setExecutable(true)) {
            throw new IOException(file + " cannot be made executable");
        }
    }

    private Path place(String name) throws IOException {
        if (++entries > MAX_ENTRIES) {
            throw new IOException("it holds more than " + MAX_ENTRIES + " files");
        } else if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("it was interrupted");
        }
        Path path = root.resolve(InnerPaths.of(name));
        Files.createDirectories(requireNonNull(path.getParent()));
        return path;
    }

    private static IOException specialFile(String name) {
        return new IOException(name + " is a special file, which Reins does not install");
    }

    /** Fails once more than its allowance is read. */
    private static final class BudgetedStream extends InputStream {
        private final InputStream in;
        long allowance = MAX_HEADER;

        BudgetedStream(InputStream in) {
            this.in = in;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            int read = in.read(bytes, offset, length);
            allowance -= Math.max(read, 0);
            if (allowance < 0) {
                throw new IOException("it holds more than 1 MiB that belongs to no file");
            }
            return read;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
