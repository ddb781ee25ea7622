package dev.reins.diagnostics.frames;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** The parts of a frame as a person reads them. Each is empty if the frame has no such part. */
public final class Labels {
    private static final DateTimeFormatter CLOCK =
            DateTimeFormatter.ofPattern("HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneId.systemDefault());

    private Labels() {}

    /** On this machine's clock. */
    public static String time(Frame frame) {
        Instant time = frame.time();
        return time == null ? "" : CLOCK.format(time);
    }

    /** The client is on the left. */
    public static String arrow(Frame frame) {
        return switch (frame.from()) {
            case CLIENT -> "→";
            case AGENT -> "←";
            case REINS -> "·";
        };
    }

    public static String latency(Frame frame) {
        Duration latency = frame.latency();
        if (latency == null) {
            return "";
        }
        long millis = latency.toMillis();
        return millis < 1000 ? millis + " ms" : String.format(Locale.ROOT, "%.2f s", millis / 1000.0);
    }

    /** What is amiss with it. */
    public static List<String> remarks(Frame frame) {
        boolean response = frame.kind() == Frame.Kind.RESPONSE
                || (frame.kind() == Frame.Kind.ERROR && !frame.id().equals("null"));
        return response && frame.request() == 0 ? List.of("it answers no open request") : frame.forgiven();
    }
}
