package dev.reins.server.room;

import dev.reins.client.Session;
import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Question;
import dev.reins.server.peer.EncodedMessage;
import dev.reins.store.masking.MaskedForm;
import dev.reins.store.masking.Masker;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts the session's open questions to the peers, and hands the session their answers, of which it takes the first. {@link
 * #refresh} and {@link #answer} run under the room's lock. This object's own guards its maps.
 */
final class PeerQuestions {

    private record PeerQuestion(Question question, Json id, EncodedMessage request) {}

    private final Session session;
    private final Masker masker;
    /** Null unless the peers are guests. */
    private final @Nullable GuestFilter guestFilter;

    private final Map<String, PeerQuestion> questions = new LinkedHashMap<>();

    /** Those of them that have been announced, and so may be put to a peer. */
    private final Map<String, PeerQuestion> announced = new LinkedHashMap<>();

    /** The peers that are asked, each with the question behind every id that it has not answered. */
    private final Map<RoomPeer, Map<Json, String>> unanswered = new HashMap<>();

    PeerQuestions(Session session, Masker masker, @Nullable GuestFilter guestFilter) {
        this.guestFilter = guestFilter;
        this.session = session;
        this.masker = masker;
    }

    /** Announces the questions that are new. */
    void refresh() {
        for (Question question : session.questions()) {
            Json asked = isKnown(question) ? Json.ABSENT : requestOf(question);
            if (asked.hasValue()) {
                Json request = add(question, asked).json();
                Json opened = Json.object("question", question.id(), "requestId", request.get("id"))
                        .with("requestMethod", request.get("method"))
                        .with("requestParams", request.get("params"));
                Amux.record(session, RoomMethods.AGENT_REQUEST_OPENED, opened);
            }
        }
    }

    /** No request of the agent's stands behind a question about a host. */
    private Json requestOf(Question question) {
        return question instanceof Question.Permission asked && asked.isAboutHost()
                ? Json.object("id", Json.NULL, "params", asked.json().with("sessionId", session.id()))
                : session.requestOf(question);
    }

    private synchronized boolean isKnown(Question question) {
        return questions.containsKey(question.id());
    }

    private synchronized EncodedMessage add(Question question, Json asked) {
        // An agent may use an id again, and an answer that is still on its way must not settle the new question.
        Json own = asked.get("id");
        boolean taken = own.isNull()
                || unanswered.values().stream().anyMatch(ids -> ids.containsKey(own))
                || questions.values().stream().anyMatch(entry -> entry.id.equals(own));
        Json id = taken ? Json.of("hub-" + question.id()) : own;
        String method = asked.get("method").string("");
        Json params = asked.get("params");
        if (question instanceof Question.Permission permission) {
            params = method.equals(AcpMethods.REQUEST_PERMISSION) ? params : asPermissionRequest(permission, params);
            List<Json> options = params.get("options").items().stream()
                    .map(option -> masker.forApproval(option).with("optionId", option.get("optionId")))
                    .toList();
            params = masker.forApproval(params).with("options", options);
            method = AcpMethods.REQUEST_PERMISSION;
            if (permission.reason() != null) {
                Json reason = Json.object("reason", masker.forApproval(permission.reason()));
                params = params.with("_meta", params.get("_meta").with("reins", reason));
            }
        } else if (question instanceof Question.Url && guestFilter == null) {
            // An address works only with its secret, and a peer that has the hub's token is the one to open it.
            params = masker.json(params).with("url", params.get("url"));
        } else {
            params = masker.json(params);
        }
        EncodedMessage request = EncodedMessage.request(id, method, params);
        request = guestFilter == null ? request : guestFilter.apply(request);
        questions.put(question.id(), new PeerQuestion(question, id, request));
        return request;
    }

    /** Where the agent asks the hub to use a file or run a command, or its sandbox asks about a host, the peers are asked whether it may. */
    private static Json asPermissionRequest(Question.Permission permission, Json params) {
        List<Json> locations = permission.paths().stream()
                .map(path -> Json.object("path", path))
                .toList();
        Json call = Json.object("toolCallId", "hub-" + permission.id(), "title", permission.title())
                .with("kind", permission.kind().value())
                .with("locations", locations)
                .with("rawInput", params.with("sessionId", null).with("env", null));
        List<Json> options = permission.options().stream()
                .map(option -> Json.object("optionId", option.id(), "name", option.name(), "kind", option.kind()))
                .toList();
        Json request = Json.object("sessionId", params.get("sessionId"), "toolCall", call, "options", options);
        // A host is the one such question in v2 too, whose peers look for these.
        return permission.isAboutHost()
                ? request.with("title", permission.title())
                        .with("subject", Json.object("type", "tool_call", "toolCall", call))
                : request;
    }

    synchronized void opened(String question) {
        PeerQuestion entry = questions.get(question);
        if (entry != null) {
            announced.put(question, entry);
            unanswered.forEach((peer, ids) -> put(entry, peer, ids));
        }
    }

    synchronized void closed(String question) {
        questions.remove(question);
        announced.remove(question);
    }

    /** Asks a peer from now on, starting with what is open. */
    synchronized void include(RoomPeer peer) {
        Map<Json, String> ids = new HashMap<>();
        if (unanswered.putIfAbsent(peer, ids) == null) {
            announced.values().forEach(entry -> put(entry, peer, ids));
        }
    }

    private static void put(PeerQuestion entry, RoomPeer peer, Map<Json, String> ids) {
        ids.put(entry.id, entry.question.id());
        peer.connection.send(entry.request);
    }

    synchronized void exclude(RoomPeer peer) {
        unanswered.remove(peer);
    }

    /** A peer that does not know the method abstains. So does one whose answer does not fit, and it may try again. */
    void answer(RoomPeer peer, Json response) {
        Json id = response.get("id");
        Json error = response.get("error");
        Question question = questionBehind(peer, id);
        if (question != null && !error.get("code").equals(Json.of(JsonRpc.METHOD_NOT_FOUND))) {
            Json result = response.get("result");
            Answer answer = error.hasValue() ? Answer.cancel() : read(question, result);
            // What was filled into a form is for the agent alone.
            Json how = error.hasValue()
                    ? Json.object("error", error)
                    : Json.object("result", result.with("content", null));
            if (answer == null || !give(question, answer, how.with("resolvedBy", peer.id()), peer)) {
                return;
            }
        }
        answered(peer, id);
    }

    private boolean give(Question question, Answer answer, Json how, RoomPeer peer) {
        String name = peer.join.peerName();
        String window =
                (guestFilter != null ? "guest " : "peer ") + (name == null ? peer.id() : name + " (" + peer.id() + ")");
        masker.rememberAnswer(question, answer);
        Amux.record(session, Amux.ANSWER, how.with("question", question.id()));
        try {
            session.answer(question, answer, window);
            return true;
        } catch (IllegalArgumentException unfit) {
            Amux.record(session, Amux.ANSWER, Json.object());
            return false;
        }
    }

    private synchronized @Nullable Question questionBehind(RoomPeer peer, Json id) {
        String question = unanswered.getOrDefault(peer, Map.of()).get(id);
        PeerQuestion entry = questions.get(question);
        return entry == null ? null : entry.question;
    }

    private synchronized void answered(RoomPeer peer, Json id) {
        Map<Json, String> ids = unanswered.get(peer);
        if (ids != null) {
            ids.remove(id);
        }
    }

    private @Nullable Answer read(Question question, Json result) {
        Json word = question instanceof Question.Permission ? result.at("outcome", "outcome") : result.get("action");
        return switch (word.string("")) {
            case "selected" ->
                new Answer.Choose(result.at("outcome", "optionId").string(""));
            case "accept" -> accept(question, result.get("content").fields());
            case "decline" -> Answer.decline();
            case "cancel", "cancelled" -> Answer.cancel();
            default -> null;
        };
    }

    /** Null if a default was changed around its mask, which the agent must not take for the secret. */
    private @Nullable Answer accept(Question question, Map<String, Json> entered) {
        if (!(question instanceof Question.Form form)) {
            return Answer.accept(entered);
        }
        Map<String, Json> values = MaskedForm.unmask(masker, form, entered);
        boolean incomplete = form.fields().stream()
                .anyMatch(it -> MaskedForm.lacksSecret(masker, it, values.getOrDefault(it.name(), Json.ABSENT)));
        return incomplete ? null : Answer.accept(values);
    }
}
