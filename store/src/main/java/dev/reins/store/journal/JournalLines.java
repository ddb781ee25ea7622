package dev.reins.store.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.store.home.FileFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes and reads the lines of a journal, each of which is one record. */
public final class JournalLines {
    static final FileFormat FORMAT = new FileFormat("reins-journal", 1);

    private static final byte[] TIME = "{\"time\":".getBytes(UTF_8);
    private static final byte[] END = "}\n".getBytes(UTF_8);

    /** A large frame is encoded in slices, so that it is not in memory once more. */
    private static final int SLICE_CHARS = 32 << 10;

    private enum Shape {
        CLIENT("client", "message"),
        AGENT("agent", "message"),
        NOISE("stdout", "text"),
        STDERR("stderr", "text"),
        REINS("reins", "event");

        final String from;
        final String key;
        final String middle;

        Shape(String from, String key) {
            this.from = from;
            this.key = key;
            this.middle = ",\"from\":\"" + from + "\",\"" + key + "\":";
        }

        static Shape of(Traffic.Source source) {
            return switch (source) {
                case CLIENT -> CLIENT;
                case AGENT -> AGENT;
                case NOISE -> NOISE;
                case STDERR -> STDERR;
                case REINS -> REINS;
            };
        }
    }

    private JournalLines() {}

    /** Writes the first line of a file, and gives it: the format and its version, then the fields given. */
    public static Json writeHeader(Instant time, Json fields, OutputStream out) throws IOException {
        Map<String, Json> header = new LinkedHashMap<>(FORMAT.header()
                .with("time", time.toEpochMilli())
                .with("from", "reins")
                .fields());
        header.putAll(fields.fields());
        out.write((Json.of(header) + "\n").getBytes(UTF_8));
        return Json.of(header);
    }

    /** A frame goes in as it crossed the wire, with its own spacing, escapes and repeated keys. */
    public static void write(Traffic traffic, OutputStream out) throws IOException {
        out.write(TIME);
        out.write((traffic.time().toEpochMilli() + Shape.of(traffic.source()).middle).getBytes(UTF_8));
        String body = traffic.json().isAbsent() ? Json.of(traffic.text()).toString() : traffic.text();
        for (int from = 0; from < body.length(); ) {
            int to = Math.min(body.length(), from + SLICE_CHARS);
            to += to < body.length() && Character.isLowSurrogate(body.charAt(to)) ? 1 : 0;
            out.write(body.substring(from, to).getBytes(UTF_8));
            from = to;
        }
        out.write(END);
    }

    /** The record on a line, or null if the line is damaged or of another kind. */
    static @Nullable Traffic read(String line) {
        Json json = parse(line);
        long millis = requireNonNullElse(json.get("time").integer(), 0L);
        for (Traffic.Source source : Traffic.Source.values()) {
            Shape shape = Shape.of(source);
            Json body = json.get(shape.key);
            if (!shape.from.equals(json.get("from").string())) {
                continue;
            }
            if (shape.key.equals("text")) {
                return body.isString()
                        ? new Traffic(Instant.ofEpochMilli(millis), source, body.string(""), Json.ABSENT)
                        : null;
            }
            String start = "{\"time\":" + millis + shape.middle;
            boolean asWritten = line.startsWith(start)
                    && line.endsWith("}")
                    && json.fields().size() == 3;
            String text = asWritten ? line.substring(start.length(), line.length() - 1) : body.toString();
            return body.isObject() ? new Traffic(Instant.ofEpochMilli(millis), source, text, body) : null;
        }
        return null;
    }

    static Json parse(String line) {
        try {
            return Json.parse(line);
        } catch (IllegalArgumentException damaged) {
            return Json.ABSENT;
        }
    }
}
