package dev.reins.server.room;

import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.server.peer.EncodedMessage;
import java.util.HashMap;
import java.util.Map;

/** Pairs the agent's results with the requests among a session's records. One thread uses it at a time. */
final class RequestPairing {
    private final Map<Json, Json> open = new HashMap<>();

    /** The request that this record answers with a result; absent for any other record. */
    Json answeredBy(Traffic traffic) {
        Json json = traffic.json();
        if (traffic.source() == Traffic.Source.CLIENT && EncodedMessage.isRequest(json)) {
            open.put(json.get("id"), json);
        } else if (traffic.source() == Traffic.Source.AGENT && EncodedMessage.isResponse(json)) {
            Json request = open.remove(idOf(json));
            return request == null || json.get("error").hasValue() ? Json.ABSENT : request;
        }
        return Json.ABSENT;
    }

    /** The client's ids are whole numbers, however an agent spells them in its response. */
    static Json idOf(Json response) {
        return Json.of(response.get("id").integer());
    }
}
