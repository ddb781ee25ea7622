package dev.reins.diagnostics.tap;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.client.transport.Transport;
import dev.reins.store.masking.ClientSecrets;
import dev.reins.store.masking.Masker;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;

/** Turns the bytes on an agent's pipes into records. One thread owns it. */
final class PipeDecoder {
    private static final int MAX_DEPTH = 1000;
    private static final int MAX_LOG_LINE_BYTES = 16 << 10;

    /** The unfinished line of a pipe. Its size goes on counting past the limit. */
    private static final class PartialLine {
        final ByteArrayOutputStream kept = new ByteArrayOutputStream();
        long size;
    }

    private final Map<PipeRecorder.AgentPipe, PartialLine> lines = new EnumMap<>(PipeRecorder.AgentPipe.class);
    private final Consumer<Traffic> records;
    private final ClientSecrets secrets;

    PipeDecoder(Consumer<Traffic> records, Masker masker) {
        this.records = records;
        this.secrets = new ClientSecrets(masker);
    }

    void feed(PipeRecorder.AgentPipe pipe, byte[] bytes, Instant time) {
        int start = 0;
        for (int i = 0; i < bytes.length; i++) {
            if (bytes[i] == '\n' || bytes[i] == '\r') {
                append(pipe, bytes, start, i);
                endLine(pipe, time);
                start = i + 1;
            }
        }
        append(pipe, bytes, start, bytes.length);
    }

    private void append(PipeRecorder.AgentPipe pipe, byte[] bytes, int from, int to) {
        PartialLine line = lines.computeIfAbsent(pipe, _ -> new PartialLine());
        int limit = pipe == PipeRecorder.AgentPipe.STDERR ? MAX_LOG_LINE_BYTES : Transport.MAX_FRAME_BYTES;
        line.kept.write(bytes, from, Math.min(to - from, limit - line.kept.size()));
        line.size += to - from;
    }

    void endLine(PipeRecorder.AgentPipe pipe, Instant time) {
        PartialLine line = lines.remove(pipe);
        if (line == null) {
            return;
        } else if (pipe != PipeRecorder.AgentPipe.STDERR && line.size > Transport.MAX_FRAME_BYTES) {
            String sender = pipe == PipeRecorder.AgentPipe.STDIN ? "client" : "agent";
            event(Json.object("type", "oversized", "sender", sender, "bytes", line.size), time);
            return;
        }
        String text = line.kept.toString(UTF_8);
        if (text.isBlank()) {
            return;
        } else if (pipe == PipeRecorder.AgentPipe.STDERR) {
            records.accept(new Traffic(time, Traffic.Source.STDERR, text, Json.ABSENT));
            return;
        }
        String frame = (text.startsWith("\uFEFF") ? text.substring(1) : text).strip();
        Json json = parse(frame);
        if (isMessage(json)) {
            message(pipe, frame, json, time);
        } else if (json.items().stream().anyMatch(PipeDecoder::isMessage)) {
            json.items().forEach(item -> take(pipe, item, time));
        } else {
            noise(pipe, text, time);
        }
    }

    void exited(int status, Instant time) {
        for (PipeRecorder.AgentPipe pipe : PipeRecorder.AgentPipe.values()) {
            endLine(pipe, time);
        }
        event(Json.object("type", "exited", "exit_status", status), time);
    }

    private void take(PipeRecorder.AgentPipe pipe, Json item, Instant time) {
        if (isMessage(item)) {
            message(pipe, item.toString(), item, time);
        } else {
            noise(pipe, item.toString(), time);
        }
    }

    private void message(PipeRecorder.AgentPipe pipe, String text, Json json, Instant time) {
        Traffic traffic = new Traffic(
                time, pipe == PipeRecorder.AgentPipe.STDIN ? Traffic.Source.CLIENT : Traffic.Source.AGENT, text, json);
        secrets.learn(traffic);
        records.accept(traffic);
    }

    private void noise(PipeRecorder.AgentPipe pipe, String text, Instant time) {
        if (pipe == PipeRecorder.AgentPipe.STDIN) {
            event(Json.object("type", "stdin", "text", ClientSecrets.withoutValues(text)), time);
        } else {
            records.accept(new Traffic(time, Traffic.Source.NOISE, text, Json.ABSENT));
        }
    }

    private void event(Json event, Instant time) {
        records.accept(Traffic.event(time, event));
    }

    private static Json parse(String text) {
        try {
            return text.startsWith("{") || text.startsWith("[") ? Json.parse(text, MAX_DEPTH) : Json.ABSENT;
        } catch (IllegalArgumentException notJson) {
            return Json.ABSENT;
        }
    }

    /** Generous, since a faulty message is what the reader of a trace looks for. Only a log line in JSON is left out. */
    private static boolean isMessage(Json json) {
        boolean settles = !json.get("result").isAbsent() || !json.get("error").isAbsent();
        return !json.get("jsonrpc").isAbsent()
                || (json.get("id").isAbsent()
                        ? json.get("method").isString() && json.get("params").isObject()
                        : json.get("method").isString() || settles);
    }
}
