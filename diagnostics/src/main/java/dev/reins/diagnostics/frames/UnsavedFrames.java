package dev.reins.diagnostics.frames;

import dev.reins.client.Recorder;
import dev.reins.client.model.SessionSetup;
import dev.reins.client.model.Traffic;
import dev.reins.store.masking.Masker;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps in memory the latest frames of sessions that have no journal. Any thread may use it. */
public final class UnsavedFrames implements Recorder {
    private static final int MAX_FRAMES = 20_000;
    private static final long MAX_CHARS = 16L << 20;

    private final Masker masker;
    private final Map<String, FrameLog> logs = new ConcurrentHashMap<>();
    private volatile Runnable listener = () -> {};

    public UnsavedFrames(Masker masker) {
        this.masker = masker;
    }

    /** By the agent's id for the session; null if that is not open. */
    public @Nullable FrameLog of(String sessionId) {
        return logs.get(sessionId);
    }

    /** Runs after each frame, in place of any earlier listener. It must not block. */
    public void onFrame(Runnable next) {
        listener = next;
    }

    @Override
    public Sink session(String sessionId, SessionSetup setup) {
        FrameLog log = new FrameLog(MAX_FRAMES, MAX_CHARS);
        FrameCapture capture = new FrameCapture(masker, frame -> {
            log.add(frame);
            listener.run();
        });
        logs.put(sessionId, log);
        return new Sink() {
            @Override
            public void add(Traffic traffic) {
                capture.accept(traffic);
            }

            @Override
            public void close() {
                logs.remove(sessionId, log);
            }
        };
    }
}
