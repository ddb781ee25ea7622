package dev.reins.diagnostics.probe;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.json.Json;
import dev.reins.diagnostics.frames.FrameDescriber;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;

/**
 * The requests that were sent on one connection, by the probe or by hand, and what their answers have told: the agent's name,
 * the session, and whether a turn runs. Its connection's lock guards it.
 */
final class SentRequests {
    /** @param sessionId that its params name, or empty */
    record SentRequest(String method, String sessionId, Instant since) {}

    private final SequencedMap<String, SentRequest> open = new LinkedHashMap<>();
    private long lastId;
    private boolean v2;
    private String agent = "";
    private String session = "";

    /** A turn on v2, which goes on after its prompt is answered. */
    private @Nullable SentRequest turn;

    Json nextId() {
        do {
            lastId++;
        } while (open.containsKey(Long.toString(lastId)));
        return Json.of(lastId);
    }

    void sent(Json request, Instant now) {
        String sessionId = request.at("params", "sessionId").string("");
        SentRequest call = new SentRequest(request.get("method").string(""), sessionId, now);
        open.put(FrameDescriber.key(request.get("id")), call);
        turn = v2 && call.method().equals(AcpMethods.SESSION_PROMPT) ? call : turn;
    }

    /** The call that a response settles, if any. */
    @Nullable
    SentRequest answered(Json response) {
        SentRequest call = open.remove(FrameDescriber.key(response.get("id")));
        Json result = response.get("result");
        if (call == null || response.get("error").hasValue()) {
            turn = call != null && call.equals(turn) ? null : turn;
            return call;
        }
        switch (call.method()) {
            case AcpMethods.INITIALIZE -> {
                v2 = Json.of(2).equals(result.get("protocolVersion"));
                agent = result.at(v2 ? "info" : "agentInfo", "name").string("");
            }
            case AcpMethods.SESSION_NEW, AcpMethods.SESSION_FORK ->
                session = result.get("sessionId").string(session);
            case AcpMethods.SESSION_LOAD, AcpMethods.SESSION_RESUME -> session = call.sessionId();
            default -> {}
        }
        return call;
    }

    void updated(Json params) {
        Json update = params.get("update");
        boolean state = "state_update".equals(update.get("sessionUpdate").string());
        boolean idle = state && "idle".equals(update.get("state").string());
        if (idle && turn != null && Json.of(turn.sessionId()).equals(params.get("sessionId"))) {
            turn = null;
        }
    }

    /** The oldest call that is not over. */
    @Nullable
    SentRequest oldest() {
        return turn != null || open.isEmpty() ? turn : open.firstEntry().getValue();
    }

    String agent() {
        return agent;
    }

    String session() {
        return session;
    }
}
