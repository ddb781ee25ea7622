package dev.reins.client;

import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.dialect.QuestionCodec;
import dev.reins.client.dialect.QuestionCodec.QuestionReply;
import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.Decision.Decider;
import dev.reins.client.model.Question;
import dev.reins.client.room.RoomFrame;
import dev.reins.client.rpc.InboundRequest;
import dev.reins.client.timeline.LocalEvents;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Handles the agent's questions in a room, where every peer is asked and the first answer counts, an error included. So
 * this client stays silent whenever it has no answer of its own. The client's lock guards it.
 */
final class RoomQuestions {
    /** Some hubs never say that a request is settled. */
    private static final int MAX_REMEMBERED = 1000;

    private final ClientCore core;
    private final RoomSharing room;

    /** What waits for the session to open, or for the others to answer or leave, with the way to go on. */
    private final Map<InboundRequest, Runnable> parked = new LinkedHashMap<>();

    private final Map<Json, OpenQuestion> asked = new LinkedHashMap<>();
    private boolean leaving;

    RoomQuestions(ClientCore core, RoomSharing room) {
        this.core = core;
        this.room = room;
    }

    /** Has a question handled now, later or never. */
    void admit(InboundRequest request, Runnable handling) {
        LiveSession session = room.joined;
        if (leaving) {
            request.drop();
        } else if (request.params().get("sessionId").hasValue()
                && (session == null || !session.isReady() || isNotOurs(session))) {
            parked.put(request, () -> admit(request, handling));
        } else {
            handling.run();
            core.questions.all().stream()
                    .filter(question -> question.request == request)
                    .forEach(question -> asked.put(request.id(), question));
            if (asked.size() > MAX_REMEMBERED) {
                asked.remove(asked.keySet().iterator().next());
            }
        }
    }

    /** A client with no person, or one that refuses everything, has no say in another's turn. */
    private boolean isNotOurs(LiveSession session) {
        return room.state.isOthersTurn()
                && room.state.othersMayAnswer()
                && (!core.questions.attended
                        || core.permissions.of(session.handle).mode() == Policy.Mode.NONE);
    }

    /** Whether a question that needs a person waits for those in the room. It is asked again when they have left. */
    boolean leaveToOthers(OpenQuestion question, @Nullable String reason) {
        if (!room.state.othersMayAnswer()) {
            return false;
        }
        parked.put(question.request(), () -> core.questions.ask(question, reason));
        if (!question.leftToOthers && question.session != null) {
            question.leftToOthers = true;
            question.session.note(LocalEvents.remark(
                    "Waiting for the others in the room to answer: " + LocalEvents.brief(question.question.title())));
        }
        return true;
    }

    /** The session is open, perhaps again after it has left. */
    void attached() {
        leaving &= core.phase() != ClientState.AUTHENTICATED;
        review();
    }

    /** Looks again at what is parked. */
    private void review() {
        for (InboundRequest request : List.copyOf(parked.keySet())) {
            Runnable next = parked.remove(request);
            if (next != null && request.isOpen()) {
                next.run();
            }
        }
    }

    /** Leaves every question to those who stay. */
    void leave() {
        leaving = true;
        parked.clear();
        core.connection().unanswered().forEach(InboundRequest::drop);
    }

    void receive(RoomFrame frame) {
        if (frame.is(RoomMethods.AGENT_REQUEST_RESOLVED)) {
            resolved(frame);
        }
        review();
    }

    private void resolved(RoomFrame frame) {
        Json id = frame.params().get("requestId");
        core.connection().unanswered().stream()
                .filter(request -> request.id().equals(id))
                .forEach(InboundRequest::drop);
        OpenQuestion question = asked.remove(id);
        String by = frame.text("resolvedBy");
        if (question == null || room.state.isSelf(by)) {
            return;
        }
        boolean open = core.questions.isOpen(question);
        String title = LocalEvents.brief(question.question.title());
        String remark;
        if (by.equals("agent:cancelled")) {
            core.questions.resolve(question, Answer.cancel(), Decider.AGENT, null);
            return;
        } else if (by.equals("mux:turn-ended")) {
            core.questions.resolve(question, Answer.cancel(), Decider.TURN_END, null);
            remark = open ? "Expired, with no answer before the turn ended: " + title : null;
        } else {
            QuestionReply reply = replyOf(question.question, frame.params().get("result"));
            String who = room.state.label(by);
            core.questions.resolve(question, reply, Decider.PEER, who);
            String how = open ? " answered" : " was first, and answered";
            remark = !open && room.state.couldBeSelf(by) ? null : who + how + wording(reply) + ": " + title;
        }
        if (remark != null && question.session != null) {
            question.session.note(LocalEvents.remark(remark));
        }
    }

    private static QuestionReply replyOf(Question question, Json result) {
        if (question instanceof Question.Permission permission) {
            String chosen = result.at("outcome", "optionId").string();
            Question.Option option = QuestionCodec.optionWithId(permission, chosen);
            return new QuestionReply(option != null && option.allows(), option, result);
        }
        return new QuestionReply(result.get("action").string("").equals("accept"), null, result);
    }

    private static String wording(QuestionReply reply) {
        Question.Option option = reply.option();
        Json result = reply.result();
        String outcome = result.at("outcome", "outcome").string("");
        String word = option != null ? option.name() : result.get("action").string(outcome);
        return word.isEmpty() ? "" : " “" + word + "”";
    }
}
