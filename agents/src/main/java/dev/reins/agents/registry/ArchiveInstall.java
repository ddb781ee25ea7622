package dev.reins.agents.registry;

import dev.reins.agents.archive.ArchiveUnpacker;
import dev.reins.agents.web.HttpFetcher;
import dev.reins.client.conventions.Sha256;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;

/** Installs a native agent into an empty folder, in two steps. After a failure the caller removes the folder. */
public record ArchiveInstall(Distribution.Native download, Path folder) {
    private static final long MAX_DOWNLOAD = 512L << 20;
    private static final long MAX_UNPACKED = 2L << 30;

    /** Fetches the archive and checks it. */
    public void fetch(HttpFetcher http, HttpFetcher.ByteProgress meter) throws IOException {
        MessageDigest digest = Sha256.newDigest();
        try (OutputStream out = new DigestOutputStream(Files.newOutputStream(archive()), digest)) {
            http.get(download.archive(), null, MAX_DOWNLOAD, out, meter);
        }
        String found = HexFormat.of().formatHex(digest.digest());
        if (download.sha256() != null && !found.equalsIgnoreCase(download.sha256())) {
            throw new IOException("its SHA-256 checksum is " + found + ", and should be " + download.sha256());
        } else if (Files.size(archive()) == 0) {
            throw new IOException("the download is empty");
        }
    }

    /** Puts the archive's content in its place, and gives the program. */
    public Path unpack() throws IOException {
        Path files = folder.resolve("files");
        new ArchiveUnpacker(files, MAX_UNPACKED).unpack(archive(), download.format(), download.program());
        Files.deleteIfExists(archive());
        Path program = files.resolve(download.program());
        if (!Files.isRegularFile(program)) {
            throw new IOException("the archive holds no file " + download.program());
        }
        ArchiveUnpacker.makeExecutable(program);
        return program;
    }

    private Path archive() {
        return folder.resolve("download");
    }
}
