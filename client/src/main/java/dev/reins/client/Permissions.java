package dev.reins.client;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.Policy.Ruling;
import dev.reins.client.Policy.Verdict;
import dev.reins.client.dialect.QuestionShapes;
import dev.reins.client.dialect.Quirks;
import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Decision.Decider;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Question;
import dev.reins.client.model.ToolKind;
import dev.reins.client.rpc.Inbound;
import dev.reins.client.timeline.LocalEvents;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Takes each request for permission through the policy, the interceptors and the reviewer, and leaves the rest to a person.
 * The policy judges on the session's disk lane and the others on a worker; the client's lock guards all else.
 */
final class Permissions {
    private static final List<Question.Option> YES_OR_NO = List.of(
            new Question.Option("allow", "Allow", Question.Option.ALLOW_ONCE),
            new Question.Option("reject", "Reject", Question.Option.REJECT_ONCE));

    private final Core core;
    private final Questions questions;
    private final Policy initial;
    private final @Nullable PermissionChain interceptors;
    private final Map<Session, Policy> changed = new WeakHashMap<>();

    Permissions(Core core, Policy initial, @Nullable PermissionChain interceptors) {
        this.core = core;
        this.questions = core.questions;
        this.interceptors = interceptors;
        this.initial = initial;
    }

    Policy of(Session session) {
        return core.locked(() -> changed.getOrDefault(session, initial));
    }

    /** Changes a session's policy, which then also gets to settle the questions that are open. */
    void change(Session session, Policy policy) {
        synchronized (core.lock) {
            changed.put(session, policy);
            for (OpenQuestion asked : questions.all()) {
                LiveSession live = asked.session;
                Facts facts = asked.facts;
                if (live != null && live.handle == session && facts != null) {
                    live.serve(asked.request, () -> judge(asked, live, facts));
                }
            }
        }
    }

    /** The agent's {@code session/request_permission}. */
    void request(@Nullable LiveSession session, Inbound request) {
        Json params = request.params();
        Entry.ToolCall call = session == null ? null : session.toolCallOf(params);
        var question = QuestionShapes.permission(
                questions.reader(session), questions.nextId(), Questions.idOf(session, request), params, call);
        OpenQuestion asked = questions.register(question, session, request, (self, reply) -> {
            if (session != null && reply.granted()) {
                boolean lasting = requireNonNull(reply.option()).kind().equals(Question.Option.ALLOW_ALWAYS);
                session.grants.add(question, self.files(), session.timeline.turnNumber(), lasting, self.shown);
            }
            request.answer(reply.result());
        });
        if (session == null || session.timeline.cancelling()) {
            questions.resolve(asked, Answer.cancel(), Decider.CANCEL, null);
            return;
        }
        List<String> disguise = core.dialect().quirks().questions();
        asked.onlyForPeople =
                Quirks.find(QuestionShapes.toolCallOf(params), disguise).hasValue()
                        || question.only(Question.Option.ALLOW_ONCE).isEmpty();
        String folder = session.timeline.cwdOf(asked.asker());
        session.serve(request, () -> judge(asked, session, Facts.ofTool(question, session.workspace(), folder)));
    }

    /** Whether a deed inside the workspace needs no judging: a read, when no rule could object. */
    boolean isFree(LiveSession session, ToolKind kind) {
        return kind.equals(ToolKind.READ) && of(session.handle).rules().isEmpty();
    }

    /**
     * Runs work that the agent asks Reins to do, if a grant, the policy or a person allows it; else refuses the request.
     * It is called on the session's disk lane, and the work runs there too.
     */
    void authorize(LiveSession session, Inbound request, Grants.Deed deed, Runnable work) {
        Policy policy = of(session.handle);
        boolean reads = deed.kind().equals(ToolKind.READ);
        Question.Permission question = core.locked(() -> question(session, request, deed));
        Facts facts = Facts.ofDeed(question, session.workspace(), request.method(), deed.cwd());
        // Reads inside the workspace are served unless a rule objects.
        Ruling ruling = reads ? policy.objection(facts) : policy.judge(facts);
        if (ruling == null || core.locked(() -> admit(session, request, deed, facts, ruling, work))) {
            work.run();
        }
    }

    private Question.Permission question(LiveSession session, Inbound request, Grants.Deed deed) {
        return new Question.Permission(
                questions.nextId(),
                Questions.idOf(session, request),
                deed.title(),
                null,
                deed.kind(),
                null,
                deed.paths(),
                deed.line(),
                YES_OR_NO,
                request.params(),
                null);
    }

    /** Whether the work may be done at once. If not, it is refused, or done when the question is granted. */
    private boolean admit(
            LiveSession session, Inbound request, Grants.Deed deed, Facts facts, Ruling ruling, Runnable work) {
        if (!request.isOpen()) {
            return false;
        }
        boolean intercepts = interceptors != null;
        boolean covered = !intercepts && isCovered(session, deed, ruling);
        if (covered || (!intercepts && ruling.verdict() == Verdict.GRANT)) {
            OpenQuestion granted = new OpenQuestion(facts.request, session, request, (self, reply) -> {});
            granted.facts = facts;
            questions.record(
                    granted,
                    true,
                    null,
                    covered ? Decider.EARLIER_GRANT : ruling.by(),
                    covered ? null : ruling.reason());
            return true;
        }
        OpenQuestion asked = questions.register(facts.request, session, request, (self, reply) -> {
            if (reply.granted()) {
                session.serve(request, work);
            } else {
                String why = ruling.verdict() == Verdict.REFUSE && ruling.reason() != null
                        ? " (the user's rule: " + ruling.reason() + ")"
                        : "";
                request.fail(Inbound.INTERNAL_ERROR, "Permission was not given: " + deed.title() + why);
            }
        });
        asked.facts = facts;
        asked.deed = intercepts ? deed : null;
        session.serve(request, () -> judge(asked, session, facts));
        return false;
    }

    /** Whether an earlier grant covers a deed, which uses that up. */
    private static boolean isCovered(LiveSession session, Grants.Deed deed, Ruling ruling) {
        return ruling.verdict() != Verdict.REFUSE
                && session.grants.use(deed, session.timeline.turnNumber(), ruling.needsPerson());
    }

    private void judge(OpenQuestion asked, LiveSession session, Facts facts) {
        Policy policy = of(session.handle);
        Ruling ruling = policy.judge(facts);
        boolean offers = questions.attended && ruling.verdict() != Verdict.REFUSE && ruling.verdict() != Verdict.GRANT;
        List<Rule> suggestions = offers ? Suggestions.of(policy, facts) : List.of();
        synchronized (core.lock) {
            if (!questions.isOpen(asked)) {
                return;
            }
            asked.facts = facts;
            asked.suggestions = asked.onlyForPeople ? List.of() : suggestions;
            PermissionChain.Word word = asked.word;
            QuestionShapes.Reply grant = word == null ? null : word.grant(asked, facts.request, policy);
            if (policy != of(session.handle)) {
                session.serve(asked.request, () -> judge(asked, session, facts));
            } else if (ruling.verdict() == Verdict.REFUSE) {
                questions.resolve(asked, Answer.decline(), ruling.by(), ruling.reason());
            } else if (interceptors != null && !asked.intercepted) {
                intercept(asked, session, facts, interceptors);
            } else if (asked.deed != null && !asked.shown && isCovered(session, asked.deed, ruling)) {
                questions.resolve(asked, Answer.accept(), Decider.EARLIER_GRANT, null);
            } else if (word != null && grant != null && !ruling.needsPerson()) {
                questions.resolve(asked, grant, Decider.INTERCEPTOR, word.reason());
            } else if (ruling.verdict() == Verdict.GRANT && !asked.onlyForPeople) {
                questions.resolve(asked, Answer.accept(), ruling.by(), ruling.reason());
            } else if (ruling.verdict() != Verdict.REVIEW || asked.onlyForPeople) {
                questions.ask(asked, ruling.verdict() == Verdict.ASK ? ruling.reason() : null);
            } else if (!asked.shown && !asked.inReview && !questions.dropIfLate(asked, true)) {
                asked.inReview = true;
                session.note(LocalEvents.reviewing(asked.question));
                core.workers.execute(() -> review(asked, policy.reviewer(), facts));
            }
        }
    }

    /** A no resolves the question. With anything else it is judged again, since the policy may have changed. */
    private void intercept(OpenQuestion asked, LiveSession session, Facts facts, PermissionChain chain) {
        if (asked.inReview || questions.dropIfLate(asked, true)) {
            return;
        }
        asked.inReview = true;
        core.workers.execute(() -> {
            PermissionChain.Word word = chain.consult(
                    facts,
                    () -> core.locked(() -> {
                        asked.thinker = asked.inReview ? Thread.currentThread() : null;
                        return asked.inReview;
                    }));
            synchronized (core.lock) {
                Thread.interrupted();
                if (!asked.inReview) {
                    return;
                }
                asked.interrupt();
                asked.intercepted = true;
                asked.word = word;
                if (word != null && !word.reply().granted()) {
                    questions.resolve(asked, word.reply(), Decider.INTERCEPTOR, word.reason());
                } else {
                    session.serve(asked.request, () -> rejudge(asked, session, facts));
                }
            }
        });
    }

    /** A cancel or the turn's end may have come since the interceptors let go of it. */
    private void rejudge(OpenQuestion asked, LiveSession session, Facts facts) {
        if (!core.locked(() -> questions.dropIfLate(asked, true))) {
            judge(asked, session, facts);
        }
    }

    private void review(OpenQuestion asked, Reviewer reviewer, Facts facts) {
        synchronized (core.lock) {
            if (!questions.isOpen(asked) || !asked.inReview) {
                return;
            }
            asked.thinker = Thread.currentThread();
        }
        boolean approved = false;
        String reason;
        try {
            Reviewer.Verdict verdict = requireNonNull(reviewer.review(facts.forReview()), "it gave no verdict");
            approved = verdict.approves();
            reason = approved ? verdict.rationale() : describe(verdict);
        } catch (Throwable e) {
            reason = "The reviewer failed: " + requireNonNullElse(e.getMessage(), e.toString());
        }
        synchronized (core.lock) {
            Thread.interrupted();
            if (!asked.inReview) {
                return;
            }
            asked.thinker = null;
            if (approved) {
                questions.resolve(asked, Answer.accept(), Decider.REVIEWER, reason);
            } else {
                questions.ask(asked, reason);
            }
        }
    }

    private static String describe(Reviewer.Verdict verdict) {
        String advice = switch (verdict.advice()) {
            case ALLOW -> "would allow it, but sees ";
            case DENY -> "would deny it, and sees ";
            case MANUAL -> "leaves it to a person, and sees ";
        };
        return "The reviewer " + advice + verdict.risk().name().toLowerCase(Locale.ROOT) + " risk"
                + (verdict.rationale().isBlank() ? "." : ": " + verdict.rationale());
    }
}
