package dev.reins.client;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.Policy.PolicyOutcome;
import dev.reins.client.Policy.PolicyRuling;
import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.conventions.Words;
import dev.reins.client.dialect.QuestionCodec;
import dev.reins.client.dialect.QuestionCodec.QuestionReply;
import dev.reins.client.dialect.Quirks;
import dev.reins.client.host.Grants.HostOperation;
import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Decision;
import dev.reins.client.model.Decision.Decider;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Question;
import dev.reins.client.model.Question.Option;
import dev.reins.client.model.ToolKind;
import dev.reins.client.rpc.InboundRequest;
import dev.reins.client.timeline.LocalEvents;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Takes each request for permission through the policy, the interceptors and the reviewer, and leaves the rest to a person.
 * The policy judges on the session's request executor and the others on a worker; the client's lock guards all else.
 */
final class PermissionDecider {
    private static final List<Option> YES_OR_NO = List.of(
            new Option("allow", "Allow", Option.ALLOW_ONCE), new Option("reject", "Reject", Option.REJECT_ONCE));

    private final ClientCore core;
    private final OpenQuestions questions;
    private final Policy initial;
    private final @Nullable PermissionChain interceptors;
    private final Map<@Nullable Session, Policy> changed = new WeakHashMap<>();

    PermissionDecider(ClientCore core, Policy initial, Map<String, PermissionInterceptor> interceptors) {
        this.core = core;
        this.questions = core.questions;
        this.interceptors = interceptors.isEmpty() ? null : new PermissionChain(new LinkedHashMap<>(interceptors));
        this.initial = SandboxLimits.require(core.sandbox, initial);
    }

    /** With null, that of a session that has yet to open. */
    Policy of(@Nullable Session session) {
        return core.locked(() -> changed.getOrDefault(session, initial));
    }

    /** Changes a session's policy, which then also gets to settle the questions that are open. */
    void change(Session session, Policy policy) {
        synchronized (core.lock) {
            changed.put(session, SandboxLimits.require(core.sandbox, policy));
            for (OpenQuestion asked : questions.all()) {
                LiveSession live = asked.session;
                PermissionFacts facts = asked.facts;
                if (live != null && live.handle == session && facts != null) {
                    live.serve(asked.request(), () -> judge(asked, live, facts));
                }
            }
        }
    }

    /** The agent's {@code session/request_permission}. */
    void request(@Nullable LiveSession session, InboundRequest request) {
        Json params = request.params();
        Entry.ToolCall call = session == null ? null : session.toolCallOf(params);
        var question = QuestionCodec.permission(
                questions.reader(session), questions.nextId(), OpenQuestions.idOf(session, request), params, call);
        OpenQuestion asked = questions.register(question, session, request, (self, reply) -> {
            if (session != null && reply.granted()) {
                boolean lasting = requireNonNull(reply.option()).kind().equals(Option.ALLOW_ALWAYS);
                session.grants.add(question, self.files(), session.timeline.turnNumber(), lasting, self.shown);
            }
            if (session != null && reply.granted() && !session.observers.isEmpty()) {
                Decision.Action action = requireNonNull(self.action(reply));
                session.serve(request, () -> grantAfterObservers(session, request, question, action, reply));
            } else {
                request.answer(reply.result());
            }
        });
        if (session == null || session.timeline.cancelling()) {
            questions.resolve(asked, Answer.cancel(), Decider.CANCEL, null);
            return;
        }
        List<String> disguise = core.dialect().quirks().questions();
        boolean disguised =
                Quirks.find(QuestionCodec.toolCallOf(params), disguise).hasValue();
        asked.onlyForPeople = disguised || question.only(Option.ALLOW_ONCE).isEmpty();
        String folder = session.timeline.cwdOf(asked.asker());
        session.serve(
                request, () -> judge(asked, session, PermissionFacts.ofTool(question, session.workspace(), folder)));
    }

    /** The turn may have been cancelled while the observers were at work. */
    private void grantAfterObservers(
            LiveSession session,
            InboundRequest request,
            Question question,
            Decision.Action action,
            QuestionReply grant) {
        session.observers.beforeGrant(action);
        synchronized (core.lock) {
            request.answer(
                    (session.timeline.cancelling() ? QuestionCodec.reply(question, Answer.cancel()) : grant).result());
        }
    }

    /** Whether an operation inside the workspace needs no judging: a read, when no rule could object. */
    boolean isFree(LiveSession session, ToolKind kind) {
        return kind.equals(ToolKind.READ) && of(session.handle).rules().isEmpty();
    }

    /**
     * Runs work that the agent asks Reins to do, if a grant, the policy or a person allows it; else refuses the request.
     * It is called on the session's request executor, and the work runs there too.
     */
    void authorize(LiveSession session, InboundRequest request, HostOperation operation, Runnable work) {
        Policy policy = of(session.handle);
        boolean reads = operation.kind().equals(ToolKind.READ);
        Question.Permission question = core.locked(() -> question(session, request, operation));
        PermissionFacts facts =
                PermissionFacts.ofOperation(question, session.workspace(), request.method(), operation.cwd());
        // Reads inside the workspace are served unless a rule objects.
        PolicyRuling ruling = reads ? policy.objection(facts) : policy.judge(facts);
        if (ruling == null || core.locked(() -> admit(session, request, operation, facts, ruling, work))) {
            work.run();
        }
    }

    private Question.Permission question(LiveSession session, InboundRequest request, HostOperation operation) {
        String id = questions.nextId();
        String sessionId = OpenQuestions.idOf(session, request);
        String title = operation.title();
        List<String> paths = operation.paths();
        Json params = request.params();
        return new Question.Permission(
                id, sessionId, title, null, operation.kind(), null, paths, operation.line(), YES_OR_NO, params, null);
    }

    /** Whether the work may be done at once. If not, it is refused, or done when the question is granted. */
    private boolean admit(
            LiveSession session,
            InboundRequest request,
            HostOperation operation,
            PermissionFacts facts,
            PolicyRuling ruling,
            Runnable work) {
        if (!request.isOpen()) {
            return false;
        }
        boolean intercepts = interceptors != null;
        boolean covered = !intercepts && isCovered(session, operation, ruling);
        if (covered || (!intercepts && ruling.verdict() == PolicyOutcome.GRANT)) {
            OpenQuestion granted = new OpenQuestion(facts.request, session, request, (self, reply) -> {});
            granted.facts = facts;
            Decider by = covered ? Decider.EARLIER_GRANT : ruling.by();
            var yes = new QuestionReply(true, null, Json.ABSENT);
            questions.record(granted, yes, by, covered ? null : ruling.reason());
            return true;
        }
        OpenQuestion asked = questions.register(facts.request, session, request, (self, reply) -> {
            if (reply.granted()) {
                session.serve(request, work);
            } else {
                boolean byRule = ruling.verdict() == PolicyOutcome.REFUSE && ruling.reason() != null;
                String why = byRule ? " (the user's rule: " + ruling.reason() + ")" : "";
                request.fail(JsonRpc.INTERNAL_ERROR, "Permission was not given: " + operation.title() + why);
            }
        });
        asked.facts = facts;
        asked.operation = intercepts ? operation : null;
        session.serve(request, () -> judge(asked, session, facts));
        return false;
    }

    /** Whether an earlier grant covers an operation, which uses that up. */
    private static boolean isCovered(LiveSession session, HostOperation operation, PolicyRuling ruling) {
        return ruling.verdict() != PolicyOutcome.REFUSE
                && session.grants.use(operation, session.timeline.turnNumber(), ruling.needsPerson());
    }

    private void judge(OpenQuestion asked, LiveSession session, PermissionFacts facts) {
        Policy policy = of(session.handle);
        PolicyRuling ruling = ruling(policy, facts);
        boolean settled = ruling.verdict() == PolicyOutcome.REFUSE || ruling.verdict() == PolicyOutcome.GRANT;
        List<Rule> suggestions = questions.attended && !settled ? RuleSuggestions.of(policy, facts) : List.of();
        synchronized (core.lock) {
            if (!questions.isOpen(asked)) {
                return;
            }
            asked.facts = facts;
            asked.suggestions = asked.onlyForPeople ? List.of() : suggestions;
            PermissionChain.Interception answered = asked.interception;
            QuestionReply grant = answered == null ? null : answered.grant(asked, facts.request, policy);
            if (policy != of(session.handle)) {
                session.serve(asked.request(), () -> judge(asked, session, facts));
            } else if (ruling.verdict() == PolicyOutcome.REFUSE) {
                questions.resolve(asked, Answer.decline(), ruling.by(), ruling.reason());
            } else if (interceptors != null && !asked.intercepted) {
                intercept(asked, session, facts, interceptors);
            } else if (asked.operation != null && !asked.shown && isCovered(session, asked.operation, ruling)) {
                questions.resolve(asked, Answer.accept(), Decider.EARLIER_GRANT, null);
            } else if (answered != null && grant != null && !ruling.needsPerson()) {
                questions.resolve(asked, grant, Decider.INTERCEPTOR, answered.reason());
            } else if (ruling.verdict() == PolicyOutcome.GRANT && !asked.onlyForPeople) {
                questions.resolve(asked, Answer.accept(), ruling.by(), ruling.reason());
            } else if (ruling.verdict() != PolicyOutcome.REVIEW || asked.onlyForPeople) {
                questions.ask(asked, ruling.verdict() == PolicyOutcome.ASK ? ruling.reason() : null);
            } else if (!asked.shown && !asked.inReview && !questions.dropIfLate(asked, true)) {
                asked.inReview = true;
                session.note(LocalEvents.reviewing(asked.question));
                core.workers.execute(() -> review(asked, policy.reviewer(), facts));
            }
        }
    }

    /** Under {@code auto} a yes that the sandbox would make void is a no, which tells the user why. */
    private PolicyRuling ruling(Policy policy, PermissionFacts facts) {
        PolicyRuling ruling = policy.judge(facts);
        boolean automatic = policy.mode() == Policy.Mode.AUTO && ruling.verdict() == PolicyOutcome.GRANT;
        String obstacle = automatic ? SandboxLimits.obstacle(core.sandbox, facts) : null;
        return obstacle == null ? ruling : new PolicyRuling(PolicyOutcome.REFUSE, Decider.SANDBOX, obstacle);
    }

    /** A no resolves the question. With anything else it is judged again, since the policy may have changed. */
    private void intercept(OpenQuestion asked, LiveSession session, PermissionFacts facts, PermissionChain chain) {
        if (asked.inReview || questions.dropIfLate(asked, true)) {
            return;
        }
        asked.inReview = true;
        core.workers.execute(() -> {
            PermissionChain.Interception answered = chain.consult(facts, () -> core.locked(asked::takeUpReview));
            synchronized (core.lock) {
                Thread.interrupted();
                if (!asked.inReview) {
                    return;
                }
                asked.interrupt();
                asked.intercepted = true;
                asked.interception = answered;
                if (answered != null && !answered.reply().granted()) {
                    questions.resolve(asked, answered.reply(), Decider.INTERCEPTOR, answered.reason());
                } else {
                    session.serve(asked.request(), () -> rejudge(asked, session, facts));
                }
            }
        });
    }

    /** A cancel or the turn's end may have come since the interceptors let go of it. */
    private void rejudge(OpenQuestion asked, LiveSession session, PermissionFacts facts) {
        if (!core.locked(() -> questions.dropIfLate(asked, true))) {
            judge(asked, session, facts);
        }
    }

    private void review(OpenQuestion asked, Reviewer reviewer, PermissionFacts facts) {
        synchronized (core.lock) {
            if (!questions.isOpen(asked) || !asked.inReview) {
                return;
            }
            asked.decidingThread = Thread.currentThread();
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
            asked.decidingThread = null;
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
        return "The reviewer " + advice + Words.of(verdict.risk()) + " risk"
                + (verdict.rationale().isBlank() ? "." : ": " + verdict.rationale());
    }
}
