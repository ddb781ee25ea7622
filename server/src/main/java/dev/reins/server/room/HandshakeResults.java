package dev.reins.server.room;

import dev.reins.client.Recorder;
import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.json.Json;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Traffic;
import java.util.Arrays;
import java.util.List;

/**
 * The results of {@code initialize} and of opening the session, which all peers of a room are given. It follows the
 * session's records, so that a late joiner is told the mode and the options as they are now. Any thread may read it.
 */
final class HandshakeResults implements Recorder.Sink {
    private final RequestPairing requests = new RequestPairing();
    private volatile Json session = Json.object();

    /** The agent's answer to {@code initialize}, less what a room with its one session cannot do. */
    static Json initialize(AgentInfo agent) {
        Json result = without(agent.json(), "_meta", "steering");
        for (String ability : List.of("fork", "delete")) {
            result = without(result, "agentCapabilities", "sessionCapabilities", ability);
            result = without(result, "capabilities", "session", ability);
        }
        return result;
    }

    static Json without(Json object, String... path) {
        if (object.at(path).isAbsent()) {
            return object;
        }
        String[] rest = Arrays.copyOfRange(path, 1, path.length);
        return object.with(path[0], rest.length == 0 ? null : without(object.get(path[0]), rest));
    }

    /** The answer to a call that opens the session, without its id. */
    Json session() {
        return session;
    }

    @Override
    public void add(Traffic traffic) {
        Json request = requests.answeredBy(traffic);
        Json result = traffic.json().get("result");
        switch (request.get("method").string("")) {
            case AcpMethods.SESSION_NEW, AcpMethods.SESSION_LOAD, AcpMethods.SESSION_RESUME ->
                session = result.isObject() ? result.with("sessionId", null) : Json.object();
            case AcpMethods.SET_CONFIG_OPTION -> options(result);
            case AcpMethods.SET_MODE -> current("modes", "currentModeId", request.at("params", "modeId"));
            case AcpMethods.SET_MODEL -> current("models", "currentModelId", request.at("params", "modelId"));
            default -> update(traffic.json().at("params", "update"));
        }
    }

    private void update(Json update) {
        switch (update.get("sessionUpdate").string("")) {
            case "config_option_update" -> options(update);
            case "current_mode_update" -> current("modes", "currentModeId", update.get("currentModeId"));
            default -> {}
        }
    }

    private void options(Json holder) {
        if (holder.get("configOptions").isArray()) {
            session = session.with("configOptions", holder.get("configOptions"));
        }
    }

    private void current(String list, String key, Json value) {
        if (session.get(list).isObject() && value.isString()) {
            session = session.with(list, session.get(list).with(key, value));
        }
    }
}
