package dev.reins.changes;

import dev.reins.client.system.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Touches a file of the store while a turn runs. If the turn's end is never seen, that file's time tells the turn's
 * changes from those that somebody may have made afterwards.
 */
final class TurnHeartbeat {
    private static final Duration INTERVAL = Duration.ofMillis(200);

    /** How long after its last beat a process may still have been alive. */
    static final Duration LONGEST_GAP = INTERVAL.multipliedBy(2);

    private final Path file;
    private final CountDownLatch stopped = new CountDownLatch(1);

    private TurnHeartbeat(SnapshotStore store) {
        file = store.folder().resolve("pulse");
    }

    static TurnHeartbeat start(SnapshotStore store) throws IOException {
        TurnHeartbeat heartbeat = new TurnHeartbeat(store);
        FileTasks.replace(heartbeat.file, new byte[0]);
        Threads.repeat("reins-heartbeat", INTERVAL, heartbeat.stopped, heartbeat::beat);
        return heartbeat;
    }

    /** The system stamps the file, so that its time is from the same clock as the workspace's. */
    private void beat() {
        try {
            Files.write(file, new byte[1], StandardOpenOption.WRITE);
        } catch (IOException e) {
            // An earlier time only makes undo more careful.
            stopped.countDown();
        }
    }

    void stop() {
        stopped.countDown();
        beat();
    }

    /** The time of the last beat, in nanoseconds; 0 if there was none. */
    static long last(SnapshotStore store) throws IOException {
        try {
            return Files.getLastModifiedTime(new TurnHeartbeat(store).file).to(TimeUnit.NANOSECONDS);
        } catch (NoSuchFileException missing) {
            return 0;
        }
    }
}
