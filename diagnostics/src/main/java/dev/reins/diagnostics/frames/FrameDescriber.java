package dev.reins.diagnostics.frames;

import dev.reins.client.Playback;
import dev.reins.client.conventions.FrameKind;
import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.json.Json;
import dev.reins.client.model.Event;
import dev.reins.client.model.Traffic;
import dev.reins.diagnostics.frames.RecordedFrame.FrameSender;
import dev.reins.diagnostics.frames.RecordedFrame.RecordKind;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the records of a connection or a session, in order, into frames. It keeps no frame. One thread uses it at a time. */
public final class FrameDescriber {
    /** Each direction has ids of its own. */
    private record RequestKey(FrameSender asker, String id) {}

    private record UnansweredRequest(int number, @Nullable Instant time, String method, String session) {}

    private final Map<RequestKey, UnansweredRequest> open = new HashMap<>();
    private final Set<String> forgiven = new LinkedHashSet<>();
    private final Playback playback = new Playback(this::noticed);

    /** One copy of each method, update kind and session id serves all frames. */
    private final Map<String, String> names = new HashMap<>();

    private int count;

    public RecordedFrame next(Traffic traffic) {
        forgiven.clear();
        playback.add(traffic);
        Json json = traffic.json();
        if (traffic.source() == Traffic.Source.REINS
                && TrafficParser.STDIN.equals(json.get("type").string())) {
            String clientNoise = json.get("text").string("");
            return describe(new Traffic(traffic.time(), Traffic.Source.CLIENT, clientNoise, Json.ABSENT));
        }
        return describe(traffic);
    }

    private RecordedFrame describe(Traffic traffic) {
        Json json = traffic.json();
        Json params = json.get("params");
        FrameSender from = FrameSender.of(traffic.source());
        RecordKind kind = kindOf(traffic);
        Instant time = traffic.time().equals(Instant.EPOCH) ? null : traffic.time();
        String method = name(json.get(kind == RecordKind.EVENT ? "type" : "method"));
        String update = name((kind == RecordKind.EVENT ? json : params).at("update", "sessionUpdate"));
        String session = name(params.get("sessionId"));
        Json id = kind == RecordKind.EVENT ? Json.ABSENT : json.get("id");
        UnansweredRequest asked = null;
        count++;
        if (kind == RecordKind.REQUEST) {
            open.put(new RequestKey(from, key(id)), new UnansweredRequest(count, time, method, session));
        } else if (kind == RecordKind.RESPONSE || kind == RecordKind.ERROR) {
            FrameSender asker = from == FrameSender.CLIENT ? FrameSender.AGENT : FrameSender.CLIENT;
            asked = open.remove(new RequestKey(asker, key(id)));
            method = asked == null ? "" : asked.method();
            session =
                    asked == null || asked.session().isEmpty() ? name(json.at("result", "sessionId")) : asked.session();
        } else if (from == FrameSender.AGENT && RoomMethods.isResolution(method)) {
            asked = open.remove(new RequestKey(FrameSender.AGENT, key(params.get("requestId"))));
        }
        String idText = id.isAbsent() ? "" : id.toString();
        int request = asked == null ? 0 : asked.number();
        Instant askedAt = asked == null ? null : asked.time();
        Duration latency = askedAt == null || time == null ? null : Duration.between(askedAt, time);
        String summary = FrameSummaries.of(kind, method, traffic);
        List<String> faults = List.copyOf(forgiven);
        String text = traffic.text();
        return new RecordedFrame(
                count, time, from, kind, method, update, idText, session, request, latency, summary, faults, text);
    }

    private static RecordKind kindOf(Traffic traffic) {
        Json json = traffic.json();
        return switch (traffic.source()) {
            case STDERR -> RecordKind.STDERR;
            case NOISE -> RecordKind.NOISE;
            case REINS -> RecordKind.EVENT;
            case CLIENT, AGENT ->
                switch (FrameKind.of(json)) {
                    case REQUEST -> RecordKind.REQUEST;
                    case NOTIFICATION -> RecordKind.NOTIFICATION;
                    case RESPONSE -> json.get("error").hasValue() ? RecordKind.ERROR : RecordKind.RESPONSE;
                    case NOISE -> TrafficParser.isComplaint(json) ? RecordKind.ERROR : RecordKind.NOISE;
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
