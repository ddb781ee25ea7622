package dev.reins.store.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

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

    private static final byte[] END = "}\n".getBytes(UTF_8);

    /** A large frame is encoded in slices, so that it is not in memory once more. */
    private static final int SLICE_CHARS = 32 << 10;

    private JournalLines() {}

    /** Writes the first line of a file, and gives it: the format and its version, then the fields given. */
    public static Json writeHeader(Instant time, Json fields, OutputStream out) throws IOException {
        Json start = FORMAT.header().with("time", time.toEpochMilli()).with("from", "reins");
        Map<String, Json> header = new LinkedHashMap<>(start.fields());
        header.putAll(fields.fields());
        out.write((Json.of(header) + "\n").getBytes(UTF_8));
        return Json.of(header);
    }

    /** A frame goes in as it crossed the wire, with its own spacing, escapes and repeated keys. */
    public static void write(Traffic traffic, OutputStream out) throws IOException {
        out.write(prefix(traffic.time().toEpochMilli(), traffic.source()).getBytes(UTF_8));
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
        Json json = Json.parseOrAbsent(line);
        Traffic.Source source = switch (json.get("from").string("")) {
            case "client" -> Traffic.Source.CLIENT;
            case "agent" -> Traffic.Source.AGENT;
            case "stdout" -> Traffic.Source.NOISE;
            case "stderr" -> Traffic.Source.STDERR;
            case "reins" -> Traffic.Source.REINS;
            default -> null;
        };
        if (source == null) {
            return null;
        }
        long millis = json.get("time").integer(0);
        if (source == Traffic.Source.NOISE || source == Traffic.Source.STDERR) {
            String text = json.get("text").string();
            return text == null ? null : new Traffic(Instant.ofEpochMilli(millis), source, text, Json.ABSENT);
        }
        Json body = json.get(source == Traffic.Source.REINS ? "event" : "message");
        String start = prefix(millis, source);
        boolean asWritten = json.fields().size() == 3 && line.startsWith(start) && line.endsWith("}");
        String text = asWritten ? line.substring(start.length(), line.length() - 1) : body.toString();
        return body.isObject() ? new Traffic(Instant.ofEpochMilli(millis), source, text, body) : null;
    }

    /** What stands on a line before the record's text. */
    private static String prefix(long millis, Traffic.Source source) {
        String fields = switch (source) {
            case CLIENT -> ",\"from\":\"client\",\"message\":";
            case AGENT -> ",\"from\":\"agent\",\"message\":";
            case NOISE -> ",\"from\":\"stdout\",\"text\":";
            case STDERR -> ",\"from\":\"stderr\",\"text\":";
            case REINS -> ",\"from\":\"reins\",\"event\":";
        };
        return "{\"time\":" + millis + fields;
    }
}
