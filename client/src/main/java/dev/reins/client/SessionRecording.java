package dev.reins.client;

import static java.util.Objects.requireNonNull;

import dev.reins.client.model.SessionSetup;
import dev.reins.client.model.Traffic;
import dev.reins.client.rpc.HeldFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Passes a session's records to the recorders, and buffers them until the session is open. The client's lock guards it. */
final class SessionRecording {
    /** Keeps a flood on stderr from piling up while the session opens. */
    private static final int MAX_EARLY_LOG_LINES = 1000;

    private final List<Supplier<Traffic>> early = new ArrayList<>();
    private Recorder.@Nullable Sink sink;

    void add(Traffic traffic) {
        if (sink != null) {
            sink.add(traffic);
        } else if (traffic.source() == Traffic.Source.AGENT) {
            early.add(new HeldFrame(traffic)::traffic);
        } else if (traffic.json().hasValue() || early.size() < MAX_EARLY_LOG_LINES) {
            early.add(() -> traffic);
        }
    }

    /** The session is open. Only the first time counts. */
    void begin(Recorders recorders, String sessionId, SessionSetup setup) {
        if (sink == null) {
            sink = recorders.session(sessionId, setup);
            for (Supplier<Traffic> held : early) {
                sink.add(held.get());
            }
            early.clear();
        }
    }

    void close() {
        requireNonNull(sink).close();
        sink = traffic -> {};
    }
}
