package dev.reins.diagnostics.frames;

import dev.reins.diagnostics.frames.RecordedFrame.RecordKind;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** Words the parts of a frame for a person. Each is empty if the frame has no such part. */
public final class FrameLabels {
    private static final DateTimeFormatter CLOCK =
            DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneId.systemDefault());

    private FrameLabels() {}

    /** On this machine's clock. */
    public static String time(RecordedFrame frame) {
        Instant time = frame.time();
        return time == null ? "" : CLOCK.format(time);
    }

    /** The client is on the left. */
    public static String arrow(RecordedFrame frame) {
        return switch (frame.from()) {
            case CLIENT -> "→";
            case AGENT -> "←";
            case REINS -> "·";
        };
    }

    public static String latency(RecordedFrame frame) {
        Duration latency = frame.latency();
        if (latency == null) {
            return "";
        }
        long millis = latency.toMillis();
        return millis < 1000 ? millis + " ms" : String.format(Locale.ROOT, "%.2f s", millis / 1000.0);
    }

    /** What is amiss with it. */
    public static List<String> remarks(RecordedFrame frame) {
        boolean refusal = frame.kind() == RecordKind.ERROR && !frame.id().equals("null");
        boolean response = refusal || frame.kind() == RecordKind.RESPONSE;
        return response && frame.request() == 0 ? List.of("it answers no open request") : frame.forgiven();
    }
}
