package dev.reins.diagnostics.frames;

import dev.reins.client.conventions.FrameKind;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.store.masking.ClientSecrets;
import java.time.Instant;
import java.util.List;

/** Parses the raw lines of a transport into {@link Traffic} records, for tools that do not use the client. */
public final class TrafficParser {
    /** The type of the local event that holds the client's noise. */
    static final String STDIN = "stdin";

    private TrafficParser() {}

    /** A line from the agent: one message, one line of noise, or each item of a batch. */
    public static List<Traffic> fromAgent(Instant time, String line) {
        // A program that also has a terminal interface may print a window title with no line break after it.
        int start = line.startsWith("\033") ? line.indexOf("{\"") : -1;
        if (start > 0 && FrameKind.of(Json.parseOrAbsent(line.substring(start))) != FrameKind.NOISE) {
            String message = line.substring(start);
            Traffic title = record(time, line.substring(0, start), Json.ABSENT);
            return List.of(title, record(time, message, Json.parseOrAbsent(message)));
        }
        Json json = Json.parseOrAbsent(line);
        List<Json> batch = json.items();
        if (batch.stream().anyMatch(item -> FrameKind.of(item) != FrameKind.NOISE)) {
            return batch.stream()
                    .map(item -> record(time, item.toString(), item))
                    .toList();
        }
        return List.of(record(time, line, json));
    }

    /** A line from the client. One that is no message is a local event, as in a trace of {@code reins tee}. */
    public static List<Traffic> fromClient(Instant time, String line) {
        return fromAgent(time, line).stream()
                .map(heard -> heard.json().isAbsent()
                        ? clientNoise(time, heard.text())
                        : new Traffic(time, Traffic.Source.CLIENT, heard.text(), heard.json()))
                .toList();
    }

    /** The local event for a line of the client's that is no message. */
    public static Traffic clientNoise(Instant time, String line) {
        return Traffic.event(time, Json.object("type", STDIN, "text", ClientSecrets.withoutValues(line)));
    }

    private static Traffic record(Instant time, String text, Json json) {
        return FrameKind.of(json) == FrameKind.NOISE && !isComplaint(json)
                ? new Traffic(time, Traffic.Source.NOISE, text, Json.ABSENT)
                : new Traffic(time, Traffic.Source.AGENT, text.strip(), json);
    }

    /** An error with no id, which is how JSON-RPC answers a line that could not be read. The client has no use for it. */
    static boolean isComplaint(Json json) {
        Json error = json.get("error");
        return json.get("jsonrpc").isString() && json.get("id").isNull() && error.isObject();
    }
}
