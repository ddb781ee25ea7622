package dev.reins.diagnostics.probe;

import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.json.Json;
import dev.reins.diagnostics.frames.FrameDescriber;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The agent's requests that wait for a person, oldest first, and what a room says of them. Its connection's lock guards it. */
final class WaitingRequests {
    private record UnconfirmedAnswer(WaitingRequest request, Json result) {}

    private final SequencedMap<String, WaitingRequest> open = new LinkedHashMap<>();

    /** In a room, an answer counts only if it is the first. */
    private final Map<String, UnconfirmedAnswer> unconfirmed = new HashMap<>();

    private final Map<String, String> peerNames = new HashMap<>();
    private final Consumer<String> notices;
    private int count;

    WaitingRequests(Consumer<String> notices) {
        this.notices = notices;
    }

    /** A room may send an open request again. It keeps its place and number. */
    void add(Json request) {
        String key = FrameDescriber.key(request.get("id"));
        open.compute(key, (_, known) -> WaitingRequest.of(known == null ? ++count : known.number(), request));
    }

    @Nullable
    WaitingRequest front() {
        return open.isEmpty() ? null : open.firstEntry().getValue();
    }

    boolean has(WaitingRequest request) {
        return request.equals(open.get(FrameDescriber.key(request.id())));
    }

    int size() {
        return open.size();
    }

    List<WaitingRequest> all() {
        return List.copyOf(open.values());
    }

    void answered(Json response, boolean inRoom) {
        String key = FrameDescriber.key(response.get("id"));
        WaitingRequest request = open.remove(key);
        if (request != null && inRoom) {
            unconfirmed.put(key, new UnconfirmedAnswer(request, response.get("result")));
        }
    }

    /** Whether the request was waiting. */
    boolean withdraw(Json id) {
        WaitingRequest request = open.remove(FrameDescriber.key(id));
        if (request != null) {
            notices.accept(request.name() + " withdrawn by the agent");
        }
        return request != null;
    }

    void onRoomNotification(String method, Json params) {
        String name = params.get("peerName").string();
        if (name != null) {
            peerNames.put(params.get("peerId").string(""), name);
        }
        if (RoomMethods.isResolution(method)) {
            resolved(params);
        }
    }

    private void resolved(Json params) {
        String key = FrameDescriber.key(params.get("requestId"));
        WaitingRequest request = open.remove(key);
        UnconfirmedAnswer ours = unconfirmed.remove(key);
        if (request != null) {
            notices.accept(request.name() + " " + describeResolution(request, params));
        } else if (ours != null && !ours.result().equals(params.get("result"))) {
            notices.accept(ours.request().name() + " " + describeResolution(ours.request(), params)
                    + "; your answer came too late");
        }
    }

    private String describeResolution(WaitingRequest request, Json params) {
        String by = params.get("resolvedBy").string("a peer");
        if (by.endsWith(":turn-ended")) {
            return "expired (no reply before turn ended)";
        } else if (by.equals("agent:cancelled")) {
            return "withdrawn by the agent";
        }
        String name = peerNames.getOrDefault(by, by);
        Json error = params.get("error");
        String answer = error.hasValue() ? "error " + error.get("code") : request.spell(params.get("result"));
        return "resolved by " + (name.equals(by) ? by : name + " (" + by + ")")
                + (answer.isEmpty() ? "" : ": " + answer);
    }

    void clear() {
        open.clear();
        unconfirmed.clear();
    }
}
