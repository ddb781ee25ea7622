package dev.reins.client;

import static java.util.Objects.requireNonNull;

import dev.reins.client.dialect.QuestionShapes;
import dev.reins.client.dialect.Quirks;
import dev.reins.client.dialect.Reader;
import dev.reins.client.host.Refusal;
import dev.reins.client.host.Workspace;
import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.Decision;
import dev.reins.client.model.Decision.Decider;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.Question;
import dev.reins.client.model.Traffic;
import dev.reins.client.rpc.Inbound;
import dev.reins.client.timeline.LocalEvents;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The open questions of one client. Each is resolved exactly once, by whoever removes it first. The client's lock guards
 * this, and {@link #answer} and {@link #authorize} take it themselves.
 */
final class Questions {
    private static final List<Question.Option> YES_OR_NO = List.of(
            new Question.Option("allow", "Allow", Question.Option.ALLOW_ONCE),
            new Question.Option("reject", "Reject", Question.Option.REJECT_ONCE));

    private static final class Open {
        final Question question;
        final @Nullable LiveSession session;
        final Inbound request;
        final Consumer<QuestionShapes.Reply> then;
        boolean shown;

        /** Its turn ended while the policy was still judging it, so it is too late for a person. */
        boolean overtaken;

        /** The thread on which the answering function is looking at it. */
        @Nullable
        Thread thinker;

        Open(Question question, @Nullable LiveSession session, Inbound request, Consumer<QuestionShapes.Reply> then) {
            this.question = question;
            this.session = session;
            this.request = request;
            this.then = then;
        }

        @Nullable
        String asker() {
            return request.params().get("sessionId").string();
        }
    }

    private final Core core;
    private final Policy policy;
    private final boolean attended;
    private final @Nullable Function<Question, Answer> answerer;
    private final Map<String, Open> open = new LinkedHashMap<>();
    private long count;

    Questions(Core core, Policy policy, boolean attended, @Nullable Function<Question, Answer> answerer) {
        this.core = core;
        this.policy = policy;
        this.attended = attended;
        this.answerer = answerer;
    }

    /** The agent's {@code session/request_permission}. */
    void permission(@Nullable LiveSession session, Inbound request) {
        Json params = request.params();
        Entry.ToolCall call = session == null ? null : session.timeline.toolCallOf(params);
        var question = QuestionShapes.permission(reader(session), nextId(), idOf(session, request), params, call);
        List<Path> located = new CopyOnWriteArrayList<>();
        Open asked = register(question, session, request, reply -> {
            if (session != null && reply.granted()) {
                boolean lasting = requireNonNull(reply.option()).kind().equals(Question.Option.ALLOW_ALWAYS);
                session.grants.add(question, located, session.timeline.turnNumber(), lasting);
            }
            request.answer(reply.result());
        });
        if (session == null || session.timeline.cancelling()) {
            resolve(asked, Answer.cancel(), Decider.CANCEL);
            return;
        }
        boolean onlyForPeople = Quirks.find(
                        QuestionShapes.toolCallOf(params),
                        core.dialect().quirks().questions())
                .hasValue();
        session.serve(request, () -> {
            boolean inside = locate(session.workspace(), question.paths(), located);
            synchronized (core.lock) {
                Policy.Verdict verdict = policy.judge(question, inside);
                boolean plain = !onlyForPeople
                        && question.only(Question.Option.ALLOW_ONCE).isPresent();
                decide(asked, verdict == Policy.Verdict.GRANT && !plain ? Policy.Verdict.ASK : verdict);
            }
        });
    }

    /** Adds where each path really leads, and says whether there are any and all are inside the workspace. */
    private static boolean locate(Workspace workspace, List<String> paths, List<Path> located) {
        boolean inside = !paths.isEmpty();
        List<Path> found = new ArrayList<>();
        for (String path : paths) {
            try {
                found.add(workspace.locate(path));
                // A tool may expand "~" or follow a URL, where the operating system would stay in the workspace.
                inside &= workspace.contains(found.getLast()) && !path.startsWith("~") && !path.contains("://");
            } catch (Refusal e) {
                inside = false;
            }
        }
        located.addAll(found);
        return inside;
    }

    /** The agent's {@code elicitation/create}. */
    void elicitation(@Nullable LiveSession session, Inbound request) {
        Question question = QuestionShapes.elicitation(
                reader(session), core.dialect().quirks(), nextId(), idOf(session, request), request.params());
        if (question == null) {
            request.fail(Inbound.INVALID_PARAMS, "Reins takes the modes form, and url with a url");
        } else {
            decide(register(question, session, request, reply -> request.answer(reply.result())), Policy.Verdict.ASK);
        }
    }

    /**
     * Runs work that the agent asks Reins to do, if a grant, the policy or a person allows it; else refuses the request.
     * It is called on the session's disk lane, and the work runs there too.
     */
    void authorize(LiveSession session, Inbound request, Grants.Deed deed, Runnable work) {
        synchronized (core.lock) {
            if (!request.isOpen()) {
                return;
            }
            var question = new Question.Permission(
                    nextId(),
                    idOf(session, request),
                    deed.title(),
                    null,
                    deed.kind(),
                    null,
                    deed.paths(),
                    deed.line(),
                    YES_OR_NO,
                    request.params());
            boolean covered = session.grants.use(deed, session.timeline.turnNumber());
            Policy.Verdict verdict = policy.judge(question, true);
            if (!covered && verdict != Policy.Verdict.GRANT) {
                decide(
                        register(question, session, request, reply -> {
                            if (reply.granted()) {
                                session.serve(request, work);
                            } else {
                                request.fail(Inbound.INTERNAL_ERROR, "Permission was not given: " + deed.title());
                            }
                        }),
                        verdict);
                return;
            }
            record(session, request, question, true, covered ? Decider.EARLIER_GRANT : Decider.POLICY);
        }
        work.run();
    }

    private Open register(
            Question question, @Nullable LiveSession session, Inbound request, Consumer<QuestionShapes.Reply> then) {
        Open asked = new Open(question, session, request, then);
        open.put(question.id(), asked);
        request.onWithdrawal(() -> resolve(asked, Answer.cancel(), Decider.AGENT));
        return asked;
    }

    private void decide(Open asked, Policy.Verdict verdict) {
        if (!open.containsKey(asked.question.id())) {
            return;
        }
        if (verdict != Policy.Verdict.ASK) {
            resolve(asked, verdict == Policy.Verdict.GRANT ? Answer.accept() : Answer.decline(), Decider.POLICY);
        } else if (core.phase() == ClientState.SHUTTING_DOWN
                || (asked.session != null && asked.session.timeline.cancelling())) {
            resolve(asked, Answer.cancel(), Decider.CANCEL);
        } else if (asked.overtaken && attended) {
            resolve(asked, Answer.cancel(), Decider.TURN_END);
        } else if (!attended) {
            resolve(asked, Answer.decline(), Decider.NOBODY);
        } else {
            asked.shown = true;
            if (asked.session != null) {
                asked.session.note(LocalEvents.asked(asked.question));
            }
            core.emit(asked.session, new Event.QuestionAsked(asked.question));
            Function<Question, Answer> person = answerer;
            if (person != null) {
                (asked.session != null ? asked.session.person : core.workers).execute(() -> consult(person, asked));
            }
        }
    }

    private void consult(Function<Question, Answer> person, Open asked) {
        synchronized (core.lock) {
            if (!open.containsKey(asked.question.id())) {
                return;
            }
            asked.thinker = Thread.currentThread();
        }
        try {
            answer(asked.question, requireNonNull(person.apply(asked.question)));
        } catch (Throwable e) {
            if (core.locked(() -> resolve(asked, Answer.decline(), Decider.NOBODY))) {
                Core.report("The function that answers questions", e);
            }
        } finally {
            synchronized (core.lock) {
                asked.thinker = null;
                Thread.interrupted();
            }
        }
    }

    boolean answer(Question question, Answer answer) {
        Open asked = core.locked(() -> open.get(question.id()));
        if (asked == null) {
            return false;
        }
        // Checking a form may take a while, so it is done outside the lock.
        QuestionShapes.Reply reply = QuestionShapes.reply(asked.question, answer);
        return core.locked(() -> resolve(asked, reply, Decider.PERSON));
    }

    private boolean resolve(Open asked, Answer answer, Decider by) {
        return resolve(asked, QuestionShapes.reply(asked.question, answer), by);
    }

    private boolean resolve(Open asked, QuestionShapes.Reply reply, Decider by) {
        if (!open.remove(asked.question.id(), asked)) {
            return false;
        }
        if (asked.thinker != null && !asked.thinker.equals(Thread.currentThread())) {
            asked.thinker.interrupt();
        }
        record(asked.session, asked.request, asked.question, reply.granted(), by);
        asked.then.accept(reply);
        return true;
    }

    private void record(
            @Nullable LiveSession session, Inbound request, Question question, boolean granted, Decider by) {
        String subject = question instanceof Question.Permission
                ? "permission"
                : question instanceof Question.Form ? "form" : "url";
        Decision decision = new Decision(question.id(), subject, question.title(), granted, by);
        core.emit(session, new Event.QuestionResolved(question.sessionId(), decision));
        Traffic traffic = request.connection().local(LocalEvents.decision(decision, request.id()));
        if (session != null) {
            session.accept(traffic);
        }
    }

    /** The user has done what an address was for, so a question about it is moot. */
    void urlCompleted(String flowId) {
        cancel(
                asked -> asked.question instanceof Question.Url url
                        && url.flowId().equals(flowId),
                Decider.AGENT);
        Event event = new Event.UrlCompleted(flowId);
        core.subscribers.emit(event);
        core.sessions.all().forEach(session -> session.subscribers.emit(event));
    }

    /** Withdraws what a person no longer needs to answer. A subagent that is still at work keeps its questions. */
    void turnEnded(LiveSession session, String endedId) {
        boolean ofSubagent = session.timeline.hasSubagent(endedId);
        for (Open asked : open.values()) {
            asked.overtaken |= asked.session == session
                    && (ofSubagent ? endedId.equals(asked.asker()) : !session.timeline.subagentAtWork(asked.asker()));
        }
        cancel(asked -> asked.overtaken && asked.shown, Decider.TURN_END);
    }

    void cancel(LiveSession session) {
        cancel(
                asked -> asked.session == session
                        && (asked.shown || !session.isAttached() || session.timeline.cancelling()),
                Decider.CANCEL);
    }

    void cancelAskedBy(LiveSession session, String subagentId) {
        cancel(asked -> asked.session == session && subagentId.equals(asked.asker()), Decider.CANCEL);
    }

    void cancelAll() {
        cancel(asked -> true, Decider.CANCEL);
    }

    private void cancel(Predicate<Open> which, Decider by) {
        for (Open asked : List.copyOf(open.values())) {
            if (which.test(asked)) {
                resolve(asked, Answer.cancel(), by);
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

    private String nextId() {
        return "q" + ++count;
    }

    private Reader reader(@Nullable LiveSession session) {
        return session == null || !session.isNamed()
                ? Reader.SILENT
                : new Reader(what -> core.emit(session, new Event.Forgiven(session.id(), what)));
    }

    private static @Nullable String idOf(@Nullable LiveSession session, Inbound request) {
        return session != null && session.isNamed()
                ? session.id()
                : request.params().get("sessionId").string();
    }
}
