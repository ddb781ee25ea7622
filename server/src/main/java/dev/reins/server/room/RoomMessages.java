package dev.reins.server.room;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reins.client.Tap;
import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.json.Json;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.Traffic;
import dev.reins.server.peer.EncodedMessage;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns a session's records into what a room says to all its peers, the same way live and from the journal. One thread
 * uses it at a time.
 */
final class RoomMessages implements Tap {
    private static final String TURN_ENDED = "mux:turn-ended";

    /** Takes what is said. */
    @FunctionalInterface
    interface RoomOutput {
        void send(EncodedMessage message);

        /** A question has just been announced. */
        default void questionOpened(String question) {}

        /** A question is about to be called resolved, or was resolved before it could be announced. */
        default void questionClosed(String question) {}
    }

    /** {@code ofSubagent} if a subagent asks, whose question may outlast the turn. */
    private record AnnouncedQuestion(Json requestId, boolean ofSubagent) {}

    private final String room;
    private final String sessionId;
    private final RoomOutput output;
    private final RequestPairing requests = new RequestPairing();

    /** The session's questions that wait for a person. */
    private final Set<String> waiting = ConcurrentHashMap.newKeySet();

    private final Map<String, AnnouncedQuestion> announced = new LinkedHashMap<>();

    /** How many updates of each unnamed session were said. The session gets them late if that turns out to be a subagent. */
    private final Map<String, Integer> early = new HashMap<>();

    private Json next = Json.ABSENT;
    private Json answer = Json.ABSENT;
    private Json queueItem = Json.ABSENT;
    private @Nullable String turn;
    private boolean starting;

    RoomMessages(String room, String sessionId, RoomOutput output) {
        this.room = room;
        this.sessionId = sessionId;
        this.output = output;
    }

    @Override
    public void turnBegan(int number) {
        turn = Amux.turnId(number);
        starting = true;
    }

    @Override
    public void record(Traffic traffic) {
        if (starting) {
            start(traffic);
        }
        Json json = traffic.json();
        Json request = requests.answeredBy(traffic);
        String method = json.get("method").string("");
        if (traffic.source() == Traffic.Source.REINS) {
            localRecord(Amux.nameOf(traffic), json);
        } else if (request.hasValue()) {
            changed(request, json.get("result"));
        } else if (traffic.source() == Traffic.Source.AGENT && isForPeers(method, json) && !wasSentEarly(json)) {
            boolean asSent = json.get("id").isAbsent();
            output.send(asSent ? new EncodedMessage(json, traffic.text()) : EncodedMessage.of(json.with("id", null)));
        }
    }

    /** An agent cannot speak for the room, its requests are the session's to answer, and no peer can fork at a cursor. */
    private static boolean isForPeers(String method, Json frame) {
        boolean hubsOwn = method.equals(AcpMethods.CANCEL_REQUEST) || RoomMethods.isOfRoom(method);
        return method.equals(AcpMethods.SESSION_UPDATE)
                ? !frame.at("params", "update", "sessionUpdate").string("").equals("cursor_update")
                : frame.get("id").isAbsent() && !hubsOwn;
    }

    private void unknownSession(Json frame) {
        String method = frame.get("method").string("");
        if (!isForPeers(method, frame)) {
            return;
        }
        output.send(EncodedMessage.of(frame));
        if (method.equals(AcpMethods.SESSION_UPDATE)) {
            early.merge(frame.at("params", "sessionId").string(""), 1, Integer::sum);
        }
    }

    private boolean wasSentEarly(Json frame) {
        String about = frame.at("params", "sessionId").string("");
        boolean said = early.containsKey(about);
        early.computeIfPresent(about, (_, count) -> count == 1 ? null : count - 1);
        return said;
    }

    private void start(Traffic first) {
        starting = false;
        boolean prompted = Amux.isPrompt(first);
        Json driver = prompted && next.get("peerId").isString()
                ? next
                : Json.object("peerId", prompted ? Amux.HOST : Amux.AGENT);
        Json content = prompted ? first.json().at("params", "prompt") : Json.array();
        next = Json.ABSENT;
        queueItem = driver.get("queueItemId");
        Json started = driver.with("queueItemId", null).with(Amux.TURN, turn).with("content", content);
        announceEvent(RoomMethods.TURN_STARTED, started);
        if (queueItem.hasValue()) {
            announceEvent(RoomMethods.QUEUE_ITEM_SUBMITTED, Json.object("queueItemId", queueItem, Amux.TURN, turn));
        }
    }

    @Override
    public void turnEnded(StopReason reason) {
        new LinkedHashMap<>(announced).forEach((question, asked) -> {
            if (!asked.ofSubagent()) {
                resolve(question, Json.object("resolvedBy", TURN_ENDED));
            }
        });
        Json ending = Json.object(
                Amux.TURN, turn, "stopReason", reason.equals(StopReason.ERROR) ? Json.NULL : reason.value());
        announceEvent(RoomMethods.TURN_COMPLETE, ending);
        if (queueItem.hasValue()) {
            announceEvent(RoomMethods.QUEUE_ITEM_COMPLETED, ending.with("queueItemId", queueItem));
        }
        turn = null;
    }

    private void localRecord(String name, Json event) {
        Json data = event.get("data");
        switch (name) {
            case "" -> sessionEvent(event);
            case Amux.OPENED -> data.get("peers").items().forEach(peer -> announceEvent(RoomMethods.PEER_JOINED, peer));
            case Amux.NEXT_TURN -> next = data;
            case Amux.ANSWER -> answer = data;
            case Amux.UNKNOWN_SESSION -> unknownSession(data.get("message"));
            case RoomMethods.AGENT_REQUEST_OPENED ->
                announce(data.get("question").string(""), data);
            default -> announceEvent(name, data.with("mark", null));
        }
    }

    private void sessionEvent(Json event) {
        String question = event.get("question_id").string("");
        switch (event.get("type").string("")) {
            case "asked" -> waiting.add(question);
            case "decision" -> decided(question, event.get("by").string(""));
            case "update" -> terminalUpdate(event.get("sessionId").string(sessionId), event.get("update"));
            default -> {}
        }
    }

    /** A question that was asked before the first record that this sees. Any thread may tell of one. */
    void asked(String question) {
        waiting.add(question);
    }

    private void announce(String question, Json data) {
        if (!waiting.contains(question)) {
            output.questionClosed(question);
            return;
        }
        String asker = data.at("requestParams", "sessionId").string(sessionId);
        announced.put(question, new AnnouncedQuestion(data.get("requestId"), !asker.equals(sessionId)));
        announceEvent(
                RoomMethods.AGENT_REQUEST_OPENED, data.with("question", null).with(Amux.TURN, turn));
        output.questionOpened(question);
    }

    private void decided(String question, String by) {
        waiting.remove(question);
        AnnouncedQuestion asked = announced.get(question);
        if (asked == null) {
            return;
        } else if (by.equals("agent")) {
            output.send(EncodedMessage.notification(
                    AcpMethods.CANCEL_REQUEST, Json.object("requestId", asked.requestId())));
        }
        boolean byPeer =
                by.equals("person") && question.equals(answer.get("question").string());
        String other = switch (by) {
            case "agent" -> "agent:cancelled";
            case "turn_end", "cancel" -> TURN_ENDED;
            default -> Amux.HOST;
        };
        resolve(question, byPeer ? answer.with("question", null) : Json.object("resolvedBy", other));
    }

    private void resolve(String question, Json how) {
        AnnouncedQuestion asked = requireNonNull(announced.remove(question));
        output.questionClosed(question);
        announceEvent(RoomMethods.AGENT_REQUEST_RESOLVED, how.with("requestId", asked.requestId()));
    }

    /** Peers see the commands that the hub runs for the agent, which would otherwise show as empty tool calls. */
    private void terminalUpdate(String about, Json update) {
        if (update.get("sessionUpdate").string("").startsWith("terminal_")) {
            Json output = update.get("output");
            update(about, encoded(update).with("output", output.isObject() ? encoded(output) : output));
        }
    }

    /** The journal has a terminal's output as text, and the wire as base64. */
    private static Json encoded(Json holder) {
        String text = holder.get("text").string();
        return text == null
                ? holder
                : holder.with("text", null).with("data", Base64.getEncoder().encodeToString(text.getBytes(UTF_8)));
    }

    /** An agent tells a change only to the one client that it knows of, in its response. */
    private void changed(Json request, Json result) {
        String method = request.get("method").string("");
        Json options = result.get("configOptions");
        if (method.equals(AcpMethods.SET_MODE)) {
            Json mode = request.at("params", "modeId");
            update(sessionId, Json.object("sessionUpdate", "current_mode_update", "currentModeId", mode));
        } else if (method.equals(AcpMethods.SET_CONFIG_OPTION) && options.isArray()) {
            update(sessionId, Json.object("sessionUpdate", "config_option_update", "configOptions", options));
        }
    }

    private void update(String about, Json update) {
        output.send(EncodedMessage.notification(
                AcpMethods.SESSION_UPDATE, Json.object("sessionId", about, "update", update)));
    }

    private void announceEvent(String name, Json fields) {
        output.send(Amux.notification(room, name, fields));
    }
}
