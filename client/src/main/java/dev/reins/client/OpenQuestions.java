package dev.reins.client;

import static java.util.Objects.requireNonNull;

import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.dialect.FieldReader;
import dev.reins.client.dialect.QuestionCodec;
import dev.reins.client.dialect.QuestionCodec.QuestionReply;
import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.Decision;
import dev.reins.client.model.Decision.Decider;
import dev.reins.client.model.Event;
import dev.reins.client.model.Question;
import dev.reins.client.model.Traffic;
import dev.reins.client.rpc.InboundRequest;
import dev.reins.client.timeline.LocalEvents;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The open questions of one client. Each is resolved exactly once, by whoever removes it first. The client's lock guards
 * this, and {@link #answer} takes it itself.
 */
final class OpenQuestions {
    final boolean attended;

    private final ClientCore core;
    private final @Nullable Function<Question, Answer> answerer;
    private final Map<String, OpenQuestion> open = new LinkedHashMap<>();
    private long count;

    OpenQuestions(ClientCore core, boolean attended, @Nullable Function<Question, Answer> answerer) {
        this.core = core;
        this.attended = attended;
        this.answerer = answerer;
    }

    /** The agent's {@code elicitation/create}. */
    void elicitation(@Nullable LiveSession session, InboundRequest request) {
        Question question = QuestionCodec.elicitation(
                reader(session), core.dialect().quirks(), nextId(), idOf(session, request), request.params());
        if (question == null) {
            request.fail(JsonRpc.INVALID_PARAMS, "Reins takes the modes form, and url with a url");
        } else {
            ask(register(question, session, request, (asked, reply) -> request.answer(reply.result())), null);
        }
    }

    OpenQuestion register(
            Question question,
            @Nullable LiveSession session,
            @Nullable InboundRequest request,
            BiConsumer<OpenQuestion, QuestionReply> then) {
        OpenQuestion asked = new OpenQuestion(question, session, request, then);
        open.put(question.id(), asked);
        if (request != null) {
            request.onWithdrawal(() -> resolve(asked, Answer.cancel(), Decider.AGENT, null));
        }
        return asked;
    }

    boolean isOpen(OpenQuestion asked) {
        return open.containsKey(asked.question.id());
    }

    List<OpenQuestion> all() {
        return List.copyOf(open.values());
    }

    List<Rule> suggestions(Question question) {
        OpenQuestion asked = find(question);
        return asked == null ? List.of() : asked.suggestions;
    }

    @Nullable
    OpenQuestion find(Question question) {
        OpenQuestion asked = open.get(question.id());
        return asked != null && asked.is(question) ? asked : null;
    }

    /** Withdraws a question that it is too late to put to anyone, and says whether it did. */
    boolean dropIfLate(OpenQuestion asked, boolean someoneWouldLook) {
        if (core.phase() == ClientState.SHUTTING_DOWN
                || (asked.session != null && asked.session.timeline.cancelling())) {
            return resolve(asked, Answer.cancel(), Decider.CANCEL, null);
        }
        return asked.turnEnded && someoneWouldLook && resolve(asked, Answer.cancel(), Decider.TURN_END, null);
    }

    /** Puts a question to a person, with the reason why it takes one. */
    void ask(OpenQuestion asked, @Nullable String reason) {
        if (!isOpen(asked) || asked.shown || dropIfLate(asked, attended)) {
            return;
        } else if (!attended) {
            if (!core.sharing.leavesToOthers(asked, reason)) {
                resolve(asked, Answer.decline(), Decider.NOBODY, reason);
            }
            return;
        }
        asked.interrupt();
        asked.shown = true;
        if (reason != null && asked.question instanceof Question.Permission request) {
            asked.question = QuestionCodec.withReason(request, reason);
        }
        if (asked.session != null) {
            asked.session.note(LocalEvents.asked(asked.question));
        }
        core.emit(asked.session, new Event.QuestionAsked(asked.question));
        Function<Question, Answer> person = answerer;
        if (person != null) {
            (asked.session != null ? asked.session.answerExecutor : core.workers).execute(() -> consult(person, asked));
        }
    }

    private void consult(Function<Question, Answer> person, OpenQuestion asked) {
        synchronized (core.lock) {
            if (!isOpen(asked)) {
                return;
            }
            asked.decidingThread = Thread.currentThread();
        }
        try {
            answer(asked.question, requireNonNull(person.apply(asked.question)), null);
        } catch (Throwable e) {
            if (core.locked(() -> resolve(asked, Answer.decline(), Decider.NOBODY, null))) {
                ClientCore.logFault("The function that answers questions", e);
            }
        } finally {
            synchronized (core.lock) {
                asked.decidingThread = null;
                Thread.interrupted();
            }
        }
    }

    boolean answer(Question question, Answer answer, @Nullable String window) {
        OpenQuestion asked = core.locked(() -> find(question));
        if (asked == null) {
            return false;
        }
        // Checking a form may take a while, so it is done outside the lock.
        QuestionReply reply = QuestionCodec.reply(asked.question, answer);
        String reason = reasonOf(asked.question, reply.option());
        return core.locked(() -> {
            asked.window = window;
            return resolve(asked, reply, Decider.PERSON, reason);
        });
    }

    /** Only the option's name says for how long a host is allowed. */
    private static @Nullable String reasonOf(Question question, Question.@Nullable Option chosen) {
        if (!(question instanceof Question.Permission request)) {
            return null;
        }
        return request.isAboutHost() && chosen != null ? chosen.name() + "." : request.reason();
    }

    boolean resolve(OpenQuestion asked, Answer answer, Decider by, @Nullable String reason) {
        return resolve(asked, QuestionCodec.reply(asked.question, answer), by, reason);
    }

    boolean resolve(OpenQuestion asked, QuestionReply reply, Decider by, @Nullable String reason) {
        if (!open.remove(asked.question.id(), asked)) {
            return false;
        }
        asked.interrupt();
        record(asked, reply, by, reason);
        asked.then.accept(asked, reply);
        return true;
    }

    void record(OpenQuestion asked, QuestionReply reply, Decider by, @Nullable String reason) {
        Question question = asked.question;
        Decision.Action action = asked.action(reply);
        InboundRequest request = asked.request;
        String subject = request == null
                ? HostQuestions.SUBJECT
                : action != null ? "permission" : question instanceof Question.Form ? "form" : "url";
        Decision decision = new Decision(question.id(), subject, question.title(), reply.granted(), by, reason, action);
        core.emit(asked.session, new Event.QuestionResolved(question.sessionId(), decision));
        Traffic traffic = request == null
                ? core.connection().local(LocalEvents.decision(decision, asked.window, Json.ABSENT, Json.ABSENT))
                : request.connection()
                        .local(LocalEvents.decision(decision, asked.window, request.id(), request.params()));
        if (asked.session == null && request == null) {
            core.sessions.broadcast(traffic);
        } else if (asked.session != null) {
            asked.session.accept(traffic);
            Json explanation = LocalEvents.explanation(decision);
            if (explanation != null) {
                asked.session.note(explanation);
            }
        }
    }

    /** The user has done what an address was for, so a question about it is moot. */
    void urlCompleted(String flowId) {
        cancel(Decider.AGENT, asked -> asked.question instanceof Question.Url url && flowId.equals(url.flowId()));
        Event event = new Event.UrlCompleted(flowId);
        core.subscribers.emit(event);
        core.sessions.all().forEach(session -> session.subscribers.emit(event));
    }

    /** Withdraws what a person no longer needs to answer. A subagent that is still at work keeps its questions. */
    void turnEnded(LiveSession session, String endedId) {
        boolean ofSubagent = session.timeline.hasSubagent(endedId);
        for (OpenQuestion asked : open.values()) {
            asked.turnEnded |= asked.session == session
                    && (ofSubagent ? endedId.equals(asked.asker()) : !session.timeline.subagentAtWork(asked.asker()));
        }
        cancel(Decider.TURN_END, asked -> asked.turnEnded && (asked.shown || asked.inReview || asked.leftToOthers));
    }

    void cancel(LiveSession session) {
        cancel(
                Decider.CANCEL,
                asked -> asked.session == session
                        && (asked.shown || asked.inReview || !session.isAttached() || session.timeline.cancelling()));
    }

    void cancelAskedBy(LiveSession session, String subagentId) {
        cancel(Decider.CANCEL, asked -> asked.session == session && subagentId.equals(asked.asker()));
    }

    void cancelAll() {
        cancel(Decider.CANCEL, asked -> true);
    }

    private void cancel(Decider by, Predicate<OpenQuestion> which) {
        for (OpenQuestion asked : all()) {
            if (which.test(asked)) {
                resolve(asked, Answer.cancel(), by, null);
            }
        }
    }

    /** The questions that a person can see: of one session, or with null of all. */
    List<Question> waiting(@Nullable LiveSession session) {
        return open.values().stream()
                .filter(asked -> asked.shown && (session == null || asked.session == session))
                .map(asked -> asked.question)
                .toList();
    }

    String nextId() {
        return "q" + ++count;
    }

    FieldReader reader(@Nullable LiveSession session) {
        return session == null || !session.isNamed()
                ? FieldReader.SILENT
                : new FieldReader(what -> core.emit(session, new Event.Forgiven(session.id(), what)));
    }

    static @Nullable String idOf(@Nullable LiveSession session, InboundRequest request) {
        Json named = request.params().get("sessionId");
        return session != null && session.isNamed() ? session.id() : named.string();
    }
}
