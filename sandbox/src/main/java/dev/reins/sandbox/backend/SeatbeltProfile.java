package dev.reins.sandbox.backend;

import dev.reins.client.confinement.FileAccess;
import dev.reins.sandbox.files.FileRules;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Writes the profile for macOS's {@code sandbox-exec}. It is a pure function. Of the rules that match, the last one holds. */
final class SeatbeltProfile {
    /** What programs need to run at all. It leaves out Launch Services and Apple events, which would start programs outside. */
    private static final String BASE = """
            (version 1)
            (deny default)
            (allow process-exec process-fork)
            (allow signal process-info* (target same-sandbox))
            (allow sysctl-read ipc-posix-sem ipc-posix-shm pseudo-tty user-preference-read)
            (allow file-read-metadata)
            (allow file-read-data (literal "/"))
            (allow file-read* (literal "/dev/random") (literal "/dev/urandom") (literal "/dev/autofs_nowait"))
            (allow file-read* file-write-data file-ioctl
              (literal "/dev/null") (literal "/dev/zero") (literal "/dev/tty") (literal "/dev/ptmx") (literal "/dev/dtracehelper")
              (subpath "/dev/fd") (regex #"^/dev/ttys[0-9]+$"))
            (allow mach-lookup
              (global-name "com.apple.system.opendirectoryd.libinfo") (global-name "com.apple.system.opendirectoryd.membership")
              (global-name "com.apple.system.logger") (global-name "com.apple.logd") (global-name "com.apple.system.notification_center")
              (global-name "com.apple.bsd.dirhelper") (global-name "com.apple.trustd.agent") (global-name "com.apple.SecurityServer"))
            """;

    private SeatbeltProfile() {}

    /**
     * @param reachable the ports of the loopback that can be connected to: the proxy's, and those that are allowed by number
     * @param own those that can be listened on too
     */
    static String of(FileRules files, Path temporary, Set<Integer> reachable, Set<Integer> own) {
        StringBuilder profile = new StringBuilder(BASE);
        files.emptyFolders()
                .forEach(folder -> profile.append("(allow file-read-data (literal " + quoted(folder) + "))\n"));
        files.rules().forEach((path, access) -> {
            String where = " (subpath " + quoted(path) + "))\n";
            profile.append((access == FileAccess.NONE ? "(deny" : "(allow") + " file-read*" + where);
            profile.append((access == FileAccess.WRITE ? "(allow" : "(deny") + " file-write*" + where);
        });
        profile.append(
                "(allow file-read* file-write* network-bind network-outbound (subpath " + quoted(temporary) + "))\n");
        Set<Path> pinned = new TreeSet<>(files.pinnedFolders());
        pinned.addAll(files.pinnedLinks());
        files.rules().keySet().stream()
                .filter(path -> files.access(path) == FileAccess.WRITE)
                .forEach(pinned::add);
        pinned.forEach(path -> profile.append("(deny file-write-unlink (literal " + quoted(path) + "))\n"));
        for (int port : new TreeSet<>(own)) {
            profile.append("(allow network-bind network-inbound (local ip \"localhost:" + port + "\"))\n");
        }
        Stream.concat(reachable.stream(), own.stream())
                .distinct()
                .sorted()
                .forEach(port -> profile.append("(allow network-outbound (remote ip \"localhost:" + port + "\"))\n"));
        return profile.toString();
    }

    private static String quoted(Path path) {
        return '"' + path.toString().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
