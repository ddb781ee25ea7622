package dev.reins.diagnostics.frames;

import dev.reins.client.Playback;
import dev.reins.client.conventions.FrameKind;
import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.json.Json;
import dev.reins.client.model.Event;
import dev.reins.client.model.Traffic;
import dev.reins.diagnostics.frames.Frame.From;
import dev.reins.diagnostics.frames.Frame.Kind;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the records of a connection or a session, in order, into frames. It keeps no frame. One thread uses it at a time. */
public final class Framer {
    /** Each direction has ids of its own. */
    private record Key(From asker, String id) {}

    private record Asked(int number, @Nullable Instant time, String method, String session) {}

    private final Map<Key, Asked> open = new HashMap<>();
    private final Set<String> forgiven = new LinkedHashSet<>();
    private final Playback playback = new Playback(this::noticed);

    /** One copy of each method, update kind and session id serves all frames. */
    private final Map<String, String> names = new HashMap<>();

    private int count;

    public Frame next(Traffic traffic) {
        forgiven.clear();
        playback.add(traffic);
        boolean clientNoise = traffic.source() == Traffic.Source.REINS
                && Heard.STDIN.equals(traffic.json().get("type").string());
        return describe(
                clientNoise
                        ? new Traffic(
                                traffic.time(),
                                Traffic.Source.CLIENT,
                                traffic.json().get("text").string(""),
                                Json.ABSENT)
                        : traffic);
    }

    private Frame describe(Traffic traffic) {
        Json json = traffic.json();
        Json params = json.get("params");
        From from = From.of(traffic.source());
        Kind kind = kindOf(traffic);
        Instant time = traffic.time().equals(Instant.EPOCH) ? null : traffic.time();
        String method = name(json.get(kind == Kind.EVENT ? "type" : "method"));
        String update = name((kind == Kind.EVENT ? json : params).at("update", "sessionUpdate"));
        String session = name(params.get("sessionId"));
        Json id = kind == Kind.EVENT ? Json.ABSENT : json.get("id");
        Asked asked = null;
        count++;
        if (kind == Kind.REQUEST) {
            open.put(new Key(from, key(id)), new Asked(count, time, method, session));
        } else if (kind == Kind.RESPONSE || kind == Kind.ERROR) {
            asked = open.remove(new Key(from == From.CLIENT ? From.AGENT : From.CLIENT, key(id)));
            method = asked == null ? "" : asked.method();
            session =
                    asked == null || asked.session().isEmpty() ? name(json.at("result", "sessionId")) : asked.session();
        } else if (from == From.AGENT && RoomMethods.isResolution(method)) {
            asked = open.remove(new Key(From.AGENT, key(params.get("requestId"))));
        }
        return new Frame(
                count,
                time,
                from,
                kind,
                method,
                update,
                id.isAbsent() ? "" : id.toString(),
                session,
                asked == null ? 0 : asked.number(),
                asked == null || asked.time() == null || time == null ? null : Duration.between(asked.time(), time),
                Summaries.of(kind, method, traffic),
                List.copyOf(forgiven),
                traffic.text());
    }

    private static Kind kindOf(Traffic traffic) {
        Json json = traffic.json();
        return switch (traffic.source()) {
            case STDERR -> Kind.STDERR;
            case NOISE -> Kind.NOISE;
            case REINS -> Kind.EVENT;
            case CLIENT, AGENT ->
                switch (FrameKind.of(json)) {
                    case REQUEST -> Kind.REQUEST;
                    case NOTIFICATION -> Kind.NOTIFICATION;
                    case RESPONSE -> json.get("error").hasValue() ? Kind.ERROR : Kind.RESPONSE;
                    case NOISE -> Heard.isComplaint(json) ? Kind.ERROR : Kind.NOISE;
                };
        };
    }

    /** An id as it is compared: a whole number may come back in another spelling, such as {@code 1.0}. */
    public static String key(Json id) {
        Long whole = id.integer();
        return whole == null || whole == Long.MAX_VALUE || whole == Long.MIN_VALUE ? id.toString() : whole.toString();
    }

    private String name(Json value) {
        return names.computeIfAbsent(value.string(""), first -> first);
    }

    private void noticed(Event.InSession event) {
        switch (event) {
            case Event.Forgiven fault -> forgiven.add(fault.what());
            case Event.UnknownUpdate unknown -> forgiven.add("the kind of update is unknown");
            case Event.FromSubagent inner -> noticed(inner.event());
            default -> {}
        }
    }
}
