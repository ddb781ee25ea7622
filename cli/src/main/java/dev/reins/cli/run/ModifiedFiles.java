package dev.reins.cli.run;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.List;

/** Looks in a workspace that has no snapshots for anything that was modified since a given time. */
final class ModifiedFiles extends SimpleFileVisitor<Path> {
    /** The kernel stamps files by a clock that may be one tick behind. */
    private static final long TICK_MILLIS = 10;

    private final Instant since;
    private final List<Path> skipped;
    private boolean found;

    private ModifiedFiles(Instant since, List<Path> skipped) {
        this.since = since.minusMillis(TICK_MILLIS);
        this.skipped = skipped.stream().map(PrivateFiles::realPath).toList();
    }

    /** A folder's time counts too, since only that shows a file that was deleted or moved. */
    static boolean anyIn(Path workspace, Instant since, List<Path> skipped) {
        ModifiedFiles search = new ModifiedFiles(since, skipped);
        try {
            Files.walkFileTree(PrivateFiles.realPath(workspace), search);
        } catch (IOException e) {
            // What could be read decides.
        }
        return search.found;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
        return folder.endsWith(".git") || skipped.contains(folder)
                ? FileVisitResult.SKIP_SUBTREE
                : visitFile(folder, attributes);
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        found = attributes.lastModifiedTime().toInstant().isAfter(since) && !skipped.contains(file);
        return found ? FileVisitResult.TERMINATE : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
        return FileVisitResult.CONTINUE;
    }
}
