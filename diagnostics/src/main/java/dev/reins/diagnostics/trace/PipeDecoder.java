package dev.reins.diagnostics.trace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.client.transport.Transport;
import dev.reins.diagnostics.frames.TrafficParser;
import dev.reins.diagnostics.trace.PipeRecorder.AgentPipe;
import dev.reins.store.masking.ClientSecrets;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.util.function.Consumer;

/** Turns the bytes on one of an agent's pipes into records. One thread owns it. */
final class PipeDecoder {
    private static final int MAX_LOG_LINE_BYTES = 16 << 10;

    private final AgentPipe pipe;
    private final Consumer<Traffic> records;
    private final ClientSecrets secrets;

    /** The unfinished line, as far as it is within the limit. Its size goes on counting past that. */
    private ByteArrayOutputStream line = new ByteArrayOutputStream();

    private long size;

    PipeDecoder(AgentPipe pipe, Consumer<Traffic> records, ClientSecrets secrets) {
        this.pipe = pipe;
        this.records = records;
        this.secrets = secrets;
    }

    void feed(byte[] bytes, Instant time) {
        int start = 0;
        for (int i = 0; i < bytes.length; i++) {
            if (bytes[i] == '\n' || bytes[i] == '\r') {
                append(bytes, start, i);
                endLine(time);
                start = i + 1;
            }
        }
        append(bytes, start, bytes.length);
    }

    private void append(byte[] bytes, int from, int to) {
        int limit = pipe == AgentPipe.STDERR ? MAX_LOG_LINE_BYTES : Transport.MAX_FRAME_BYTES;
        line.write(bytes, from, Math.min(to - from, limit - line.size()));
        size += to - from;
    }

    void endLine(Instant time) {
        if (pipe != AgentPipe.STDERR && size > Transport.MAX_FRAME_BYTES) {
            String sender = pipe == AgentPipe.STDIN ? "client" : "agent";
            records.accept(Traffic.event(time, Json.object("type", "oversized", "sender", sender, "bytes", size)));
        } else {
            decode(line.toString(UTF_8), time);
        }
        line = new ByteArrayOutputStream();
        size = 0;
    }

    private void decode(String text, Instant time) {
        if (text.isBlank()) {
            return;
        } else if (pipe == AgentPipe.STDERR) {
            records.accept(new Traffic(time, Traffic.Source.STDERR, text, Json.ABSENT));
            return;
        }
        String frame = (text.startsWith("\uFEFF") ? text.substring(1) : text).strip();
        Json json = frame.startsWith("{") || frame.startsWith("[") ? JsonRpc.parse(frame) : Json.ABSENT;
        if (json.items().stream().anyMatch(PipeDecoder::isMessage)) {
            json.items().forEach(item -> record(item.toString(), item, time));
        } else {
            record(isMessage(json) ? frame : text, json, time);
        }
    }

    private void record(String text, Json json, Instant time) {
        if (isMessage(json)) {
            Traffic.Source source = pipe == AgentPipe.STDIN ? Traffic.Source.CLIENT : Traffic.Source.AGENT;
            Traffic message = new Traffic(time, source, text, json);
            secrets.learn(message);
            records.accept(message);
        } else if (pipe == AgentPipe.STDIN) {
            records.accept(TrafficParser.clientNoise(time, text));
        } else {
            records.accept(new Traffic(time, Traffic.Source.NOISE, text, Json.ABSENT));
        }
    }

    /** Generous, since a faulty message is what the reader of a trace looks for. Only a log line in JSON is left out. */
    private static boolean isMessage(Json json) {
        boolean settles = !json.get("result").isAbsent() || !json.get("error").isAbsent();
        boolean calls = json.get("method").isString();
        boolean shaped = json.get("id").isAbsent() ? calls && json.get("params").isObject() : calls || settles;
        return shaped || !json.get("jsonrpc").isAbsent();
    }
}
