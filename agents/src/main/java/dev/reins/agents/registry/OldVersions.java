package dev.reins.agents.registry;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the installed versions of an agent that nothing needs. A version's folder has the time at which it was last wanted,
 * since another Reins on the same cache may have another registry.
 */
final class OldVersions {
    private static final Duration KEPT = Duration.ofDays(7);

    private OldVersions() {}

    /** Notes that this version is wanted, and gives those beside it that have not been for a week and are not running. */
    static List<Path> beside(Path wanted, Instant now) throws IOException {
        Files.setLastModifiedTime(wanted, FileTime.from(now));
        List<Path> old = new ArrayList<>();
        try (DirectoryStream<Path> versions =
                Files.newDirectoryStream(wanted.resolve("..").normalize())) {
            for (Path version : versions) {
                if (!String.valueOf(version.getFileName()).startsWith(".")
                        && Files.getLastModifiedTime(version).toInstant().isBefore(now.minus(KEPT))
                        && !isRunning(version)) {
                    old.add(version);
                }
            }
        }
        return old;
    }

    /** Whether a process runs from below a folder of this name. A script shows as an argument of its interpreter, and links above the folder may or may not be resolved. */
    static boolean isRunning(Path version) {
        String part = "/" + version.getFileName() + "/";
        return ProcessHandle.allProcesses()
                .map(ProcessHandle::info)
                .anyMatch(info -> info.command().orElse("").contains(part)
                        || info.commandLine().orElse("").contains(part));
    }
}
