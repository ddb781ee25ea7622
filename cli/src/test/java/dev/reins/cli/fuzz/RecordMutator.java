package dev.reins.cli.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Makes records by damaging those of {@code records.txt}, which has one of each kind in both dialects. */
final class RecordMutator {
    private static final List<Traffic> MODELS = models();
    private static final List<Json> ODD = Json.parse("""
            [null, true, false, 0, 1, -1, 1.5, 1e999, 2147483648, 9223372036854775807, -99999999999999999999, "", " ", [],
             {}, "\\ud83e", "\\udd8a", "a\\ud83e", "\\u001b[2J", "\\u0000", "a:b", "#1", "\\n", "<b>", "```"]
            """).items();
    private static final List<Json> PARTS =
            MODELS.stream().flatMap(model -> parts(model.json())).distinct().toList();
    private static final List<String> KEYS = keys();

    private RecordMutator() {}

    static Traffic next(FuzzInput fuzz) {
        Traffic model = fuzz.pick(MODELS);
        Json json = model.json();
        for (int left = fuzz.below(4); left > 0 && !json.fields().isEmpty(); left--) {
            json = damaged(json, fuzz);
        }
        return new Traffic(Instant.ofEpochMilli(fuzz.below(9)), model.source(), json.toString(), json);
    }

    static Json value(FuzzInput fuzz, int depth) {
        return switch (fuzz.below(depth > 0 ? 6 : 4)) {
            case 0, 1 -> fuzz.pick(ODD);
            case 2 -> fuzz.pick(PARTS);
            case 3 -> Json.of(fuzz.text(ControlCodeFuzzer.WORDS, 6));
            case 4 -> Json.array(value(fuzz, depth - 1), value(fuzz, depth - 1));
            default -> Json.object(key(fuzz), value(fuzz, depth - 1), key(fuzz), value(fuzz, depth - 1));
        };
    }

    private static String key(FuzzInput fuzz) {
        return fuzz.below(8) > 0 ? fuzz.pick(KEYS) : fuzz.pick(ODD).string("");
    }

    /** With one value somewhere within it changed, added or removed. */
    private static Json damaged(Json json, FuzzInput fuzz) {
        if (!json.items().isEmpty()) {
            List<Json> items = new ArrayList<>(json.items());
            int index = fuzz.below(items.size());
            items.set(index, fuzz.below(4) > 0 ? damaged(items.get(index), fuzz) : value(fuzz, 2));
            return Json.of(items);
        } else if (json.fields().isEmpty()) {
            return value(fuzz, 2);
        }
        Map<String, Json> fields = json.fields();
        String key = fuzz.pick(List.copyOf(fields.keySet()));
        return switch (fuzz.below(8)) {
            case 0 -> json.with(key, null);
            case 1 -> json.with(key(fuzz), value(fuzz, 2));
            case 2 -> json.with(key, value(fuzz, 2));
            default -> {
                // The substance of a frame lies a few envelopes deep.
                String inner = Stream.of("params", "update", "result")
                        .filter(fields::containsKey)
                        .findFirst()
                        .orElse(key);
                yield json.with(inner, damaged(json.get(inner), fuzz));
            }
        };
    }

    private static Stream<Json> parts(Json json) {
        Stream<Json> inner = Stream.concat(json.items().stream(), json.fields().values().stream());
        return Stream.concat(Stream.of(json), inner.flatMap(RecordMutator::parts));
    }

    private static List<String> keys() {
        Set<String> keys = new LinkedHashSet<>();
        PARTS.forEach(part -> keys.addAll(part.fields().keySet()));
        return List.copyOf(keys);
    }

    private static List<Traffic> models() {
        try (InputStream in = RecordMutator.class.getResourceAsStream("records.txt")) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(line -> model(line.split(" ", 2)[0], Json.parse(line.split(" ", 2)[1])))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Traffic model(String start, Json body) {
        if (start.matches("[A-Z]+")) {
            return new Traffic(Instant.EPOCH, Traffic.Source.valueOf(start), "", body);
        }
        String[] kindAndSession = (start + "@s").split("@", -1);
        Json params =
                Json.object("sessionId", kindAndSession[1], "update", body.with("sessionUpdate", kindAndSession[0]));
        return new Traffic(
                Instant.EPOCH, Traffic.Source.AGENT, "", Json.object("method", "session/update", "params", params));
    }
}
