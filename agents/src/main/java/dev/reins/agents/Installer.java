package dev.reins.agents;

import static java.util.Objects.requireNonNull;

import dev.reins.agents.archive.Unpacker;
import dev.reins.agents.machine.Causes;
import dev.reins.agents.registry.Distribution;
import dev.reins.agents.registry.Shelf;
import dev.reins.agents.web.Addresses;
import dev.reins.agents.web.Web;
import dev.reins.client.failure.AcpException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Installs native agents, each version in a folder of its own that appears in one rename, complete or not at all.
 *
 * <p>An agent's folder has one staging area, guarded by a file lock. The system frees that lock when its owner dies, and
 * the next owner clears what was left.
 */
record Installer(Path root, Web web, boolean offline, Consumer<Download> progress) {
    private static final String STAGING = ".staging";
    private static final long MAX_DOWNLOAD = 512L << 20;
    private static final long MAX_UNPACKED = 2L << 30;

    boolean has(String id, Distribution.Native download) {
        return Files.isRegularFile(program(id, download));
    }

    /** Where the program is, or will be. */
    Path program(String id, Distribution.Native download) {
        return folder(id, download).resolve(download.program());
    }

    private Path folder(String id, Distribution.Native download) {
        String content = download.archive() + " " + download.sha256() + " " + download.program();
        return root.resolve(id).resolve(download.version() + "-" + Shelf.tag(content));
    }

    /** Makes sure that this version is there, and deletes those that nothing needs. */
    void install(String id, Distribution.Native download) {
        if (!has(id, download)) {
            fetch(id, download);
        }
        try {
            prune(id, folder(id, download));
        } catch (IOException ignored) {
            // An old version only takes room, and the next start tries again.
        }
    }

    /** A version leaves in one rename, as it came. This never waits for another Reins. */
    private void prune(String id, Path wanted) throws IOException {
        List<Path> old = OldVersions.beside(wanted, Instant.now());
        if (old.isEmpty()) {
            return;
        }
        Path home = root.resolve(id).toRealPath();
        synchronized (home.toString().intern()) {
            try (FileChannel lock = openLock(home)) {
                Path staging = home.resolve(STAGING);
                for (Path version : lock.tryLock() == null ? List.<Path>of() : old) {
                    remove(staging);
                    remove(Files.move(version, staging, StandardCopyOption.ATOMIC_MOVE));
                }
            }
        }
    }

    private static FileChannel openLock(Path home) throws IOException {
        return FileChannel.open(home.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    private void fetch(String id, Distribution.Native download) {
        try {
            Shelf.createPrivate(root.resolve(id));
            Path home = root.resolve(id).toRealPath();
            // A file lock belongs to the whole process, so threads take turns on the one string that names it.
            synchronized (home.toString().intern()) {
                installLocked(id, download, home);
            }
        } catch (IOException e) {
            throw new AcpException(
                    "Cannot install " + id + " " + download.version() + " from " + Addresses.shown(download.archive())
                            + ": " + Causes.of(e) + ". Nothing was installed. Try again, or install it by other means.",
                    e);
        } finally {
            report(id, download, Download.Stage.ENDED);
        }
    }

    private void installLocked(String id, Distribution.Native download, Path home) throws IOException {
        try (FileChannel lock = openLock(home)) {
            if (lock.tryLock() == null) {
                report(id, download, Download.Stage.WAITING);
                lock.lock();
            }
            if (has(id, download)) {
                return;
            }
            Path staging = home.resolve(STAGING);
            remove(staging);
            try {
                Path files = stage(id, download, Files.createDirectory(staging));
                // A folder that has lost its program would be in the way.
                remove(folder(id, download));
                Files.move(files, folder(id, download), StandardCopyOption.ATOMIC_MOVE);
            } finally {
                remove(staging);
            }
        }
    }

    private Path stage(String id, Distribution.Native download, Path staging) throws IOException {
        Path archive = staging.resolve("download");
        Web.Meter meter = (bytes, total) ->
                progress.accept(new Download(id, download.version(), Download.Stage.DOWNLOADING, bytes, total));
        meter.at(0, -1);
        MessageDigest digest = sha256();
        try (OutputStream out = new DigestOutputStream(Files.newOutputStream(archive), digest)) {
            web.get(download.archive(), null, MAX_DOWNLOAD, out, meter);
        }
        String found = HexFormat.of().formatHex(digest.digest());
        if (download.sha256() != null && !found.equalsIgnoreCase(download.sha256())) {
            throw new IOException("its SHA-256 checksum is " + found + ", and should be " + download.sha256());
        } else if (Files.size(archive) == 0) {
            throw new IOException("the download is empty");
        }
        report(id, download, Download.Stage.UNPACKING);
        Path files = staging.resolve("files");
        new Unpacker(files, MAX_UNPACKED).unpack(archive, download.packing(), download.program());
        if (!Files.isRegularFile(files.resolve(download.program()))) {
            throw new IOException("the archive holds no file " + download.program());
        }
        Unpacker.makeExecutable(files.resolve(download.program()));
        return files;
    }

    private void report(String id, Distribution.Native download, Download.Stage stage) {
        progress.accept(new Download(id, download.version(), stage, 0, -1));
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }

    private static void remove(Path folder) throws IOException {
        if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            try (Stream<Path> paths = Files.walk(folder)) {
                for (Path path : paths.toList().reversed()) {
                    Files.delete(path);
                }
            } catch (UncheckedIOException e) {
                throw new IOException(Causes.of(requireNonNull(e.getCause())), e);
            }
        }
    }
}
