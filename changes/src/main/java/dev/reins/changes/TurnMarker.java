package dev.reins.changes;

import dev.reins.client.json.Json;
import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A turn's or an undo's {@link TurnEvidence} in the folder that all sessions share, where the others find what it wrote. A marker
 * stays after its turn for as long as an earlier turn is still running.
 */
final class TurnMarker {
    private static final String SUFFIX = ".turn";
    /** Two processes may work out slightly different start times for a third. */
    private static final long START_TOLERANCE_MILLIS = 5000;

    private final Path file;
    final TurnEvidence evidence;
    private final Path folder;

    /** @param kept where else the evidence is to be, if it has to outlive the marker */
    TurnMarker(Path shared, @Nullable Path kept, long began, List<Path> covered, Map<Path, String> heads)
            throws IOException {
        folder = PrivateFiles.createFolders(shared.resolve("turns"));
        ProcessHandle self = ProcessHandle.current();
        file = PrivateFiles.createFile(
                folder.resolve(Long.toHexString(ThreadLocalRandom.current().nextLong()) + SUFFIX));
        evidence = kept == null ? new TurnEvidence(file) : new TurnEvidence(file, PrivateFiles.createFile(kept));
        evidence.begin(began, covered, heads, Json.object("pid", self.pid(), "started", started(self)));
    }

    /** The evidence of the other turns that have run since this one began, in folders that overlap with its own. */
    static List<TurnEvidence> overlapping(Path shared, TurnEvidence own) {
        List<TurnEvidence> others = new ArrayList<>();
        markers(shared.resolve("turns")).forEach((file, other) -> {
            boolean same = other.began() == own.began()
                    && other.process().get("pid").integer(0)
                            == own.process().get("pid").integer(0);
            if (other.ended() == 0 && !isRunning(other)) {
                other.end(file.toFile().lastModified() * 1_000_000);
            }
            if (!same && (other.ended() == 0 || other.ended() > own.began()) && overlap(own, other)) {
                others.add(other);
            }
        });
        return others;
    }

    private static boolean overlap(TurnEvidence one, TurnEvidence other) {
        List<Path> theirs = new ArrayList<>(other.folders());
        other.spans().forEach(span -> Optional.ofNullable(span.path()).ifPresent(theirs::add));
        return one.folders().stream()
                .anyMatch(mine -> theirs.stream().anyMatch(their -> mine.startsWith(their) || their.startsWith(mine)));
    }

    private static Map<Path, TurnEvidence> markers(Path folder) {
        Map<Path, TurnEvidence> markers = new HashMap<>();
        try {
            for (Path file : PrivateFiles.list(folder)) {
                TurnEvidence evidence = file.toString().endsWith(SUFFIX) ? TurnEvidence.read(file) : null;
                if (evidence != null) {
                    markers.put(file, evidence);
                }
            }
        } catch (IOException noFolder) {
            // Then no other turn has left word.
        }
        return markers;
    }

    private static boolean isRunning(TurnEvidence turn) {
        Optional<ProcessHandle> owner =
                Optional.ofNullable(turn.process().get("pid").integer()).flatMap(ProcessHandle::of);
        return turn.ended() == 0
                && owner.isPresent()
                && Math.abs(started(owner.get()) - turn.process().get("started").integer(0)) <= START_TOLERANCE_MILLIS;
    }

    private static long started(ProcessHandle process) {
        return process.info().startInstant().map(Instant::toEpochMilli).orElse(0L);
    }

    /** Ends it, and removes the markers that no running turn will ask for. */
    void end() {
        evidence.end(FileStat.now());
        Map<Path, TurnEvidence> markers = markers(folder);
        markers.put(file, evidence);
        List<TurnEvidence> running =
                markers.values().stream().filter(TurnMarker::isRunning).toList();
        markers.forEach((each, turn) -> {
            if (running.stream()
                    .noneMatch(other -> (turn.ended() == 0 || other.began() < turn.ended()) && overlap(other, turn))) {
                try {
                    Files.deleteIfExists(each);
                } catch (IOException e) {
                    // The next turn to end removes it.
                }
            }
        });
    }
}
