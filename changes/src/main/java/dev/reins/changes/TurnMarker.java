package dev.reins.changes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.json.Json;
import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/**
 * A file that tells other sessions, in any process, that a turn is running in a folder. Each turn writes its marker and then reads
 * the others, so of two that overlap at least one sees the other, and it leaves a flag for that one.
 */
final class TurnMarker {
    private static final String SUFFIX = ".turn";
    /** Two processes may work out slightly different start times for a third. */
    private static final long START_TOLERANCE_MILLIS = 5000;

    private final Path file;
    private boolean shared;

    private TurnMarker(Path file) {
        this.file = file;
    }

    static TurnMarker place(Path folder, Path workspace) throws IOException {
        PrivateFiles.createFolders(folder);
        ProcessHandle self = ProcessHandle.current();
        String place = RawPaths.raw(workspace);
        TurnMarker marker = new TurnMarker(folder.resolve(
                self.pid() + "-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + SUFFIX));
        Json content = Json.object(
                "version", 1, "pid", self.pid(), "started", started(self), "workspace", RawPaths.text(place));
        FileTasks.replace(marker.file, content.toString().getBytes(UTF_8));
        for (Path other : PrivateFiles.list(folder)) {
            if (other.toString().endsWith(SUFFIX) && !other.equals(marker.file)) {
                marker.checkOverlap(other, workspace);
            } else if (other.toString().endsWith(".shared")
                    && !Files.exists(Path.of(other.toString().replaceFirst("\\.shared$", "")))) {
                Files.deleteIfExists(other);
            }
        }
        return marker;
    }

    private void checkOverlap(Path other, Path workspace) throws IOException {
        Json content;
        try {
            content = Json.parse(Files.readString(other));
        } catch (IOException | RuntimeException endedOrDamaged) {
            content = Json.ABSENT;
        }
        long start = content.get("started").integer(0);
        Optional<ProcessHandle> owner =
                Optional.ofNullable(content.get("pid").integer()).flatMap(ProcessHandle::of);
        if (owner.isEmpty() || Math.abs(started(owner.get()) - start) > START_TOLERANCE_MILLIS) {
            new TurnMarker(other).remove();
            return;
        }
        Path theirs = RawPaths.resolve(
                Path.of("/"), RawPaths.fromText(content.get("workspace").string("")));
        if (theirs.startsWith(workspace) || workspace.startsWith(theirs)) {
            shared = true;
            try {
                PrivateFiles.createFile(flag(other));
            } catch (FileAlreadyExistsException toldByAnother) {
                // One flag is enough.
            }
        }
    }

    private static long started(ProcessHandle process) {
        return process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
    }

    private static Path flag(Path marker) {
        return marker.resolveSibling(marker.getFileName() + ".shared");
    }

    /** Whether another turn has run in an overlapping folder since this was placed. */
    boolean shared() {
        return shared || Files.exists(flag(file));
    }

    void remove() {
        try {
            Files.deleteIfExists(file);
            Files.deleteIfExists(flag(file));
        } catch (IOException e) {
            // The first turn to begin after this process has ended removes it.
        }
    }
}
