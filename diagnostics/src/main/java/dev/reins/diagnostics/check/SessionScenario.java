package dev.reins.diagnostics.check;

import static dev.reins.diagnostics.check.CheckFindings.quote;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.json.Json;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the session checks in order: it opens, uses, reopens and deletes sessions. The checking thread owns it. */
final class SessionScenario {
    private final CheckFindings findings;
    private final CheckSignIn signIn;
    private final Set<String> made = new LinkedHashSet<>();
    private String first = "";

    /** What the agent said in the first session. */
    private String answer = "";

    private boolean prompted;
    private @Nullable String loadComplaint;
    private @Nullable String resumeComplaint;

    SessionScenario(CheckFindings findings, CheckSignIn signIn) {
        this.findings = findings;
        this.signIn = signIn;
    }

    /** The scratch folders are null for an agent that may not see them. */
    void walk(AgentUnderTest agent, @Nullable CheckFolders scratch) {
        if (!agent.offers("new")) {
            throw new CheckAbortedException("it advertises no sessions");
        }
        TurnChecks turns = new TurnChecks(agent, findings);
        SessionChecks methods = new SessionChecks(agent, findings);
        Path file = scratch == null ? null : scratch.file();
        Json opened = openFirst(agent);
        CheckTurn turn = signIn.signedIn(agent, () -> turns.play(first, file), CheckTurn::error);
        turns.judge(turn);
        prompted = true;
        answer = turn.updates.text(UpdateCollector.UpdatePart.ANSWER);
        methods.options(first, opened);
        methods.list(first, scratch == null ? null : scratch.unused());
        String fork = methods.fork(first);
        if (fork != null) {
            made.add(fork);
        }
        // Some agents keep one session open at a time, so the second is opened only when the first has been dealt with.
        methods.close(first);
        reopen(methods);
        String second = openSecond(agent);
        turns.cancel(second);
        if (methods.delete(second)) {
            made.remove(second);
        }
    }

    private Json openFirst(AgentUnderTest agent) {
        Json params = agent.opening(null);
        CheckCall call = signIn.signedIn(agent, () -> agent.call(AcpMethods.SESSION_NEW, params), CheckCall::error);
        String id = call.result().get("sessionId").string();
        findings.judge(Requirement.SESSION_NEW, id != null ? null : call.failureOr("the answer has no sessionId"));
        if (id == null) {
            throw new CheckAbortedException("no session was opened");
        }
        first = id;
        made.add(id);
        return call.result();
    }

    /** The first one again, if the agent opens no other. */
    private String openSecond(AgentUnderTest agent) {
        CheckCall call = agent.call(AcpMethods.SESSION_NEW, agent.opening(null));
        String id = call.result().get("sessionId").string();
        if (id == null) {
            findings.skip("it opened no second session: " + call.failureOr("no id came"), Requirement.SESSION_UNIQUE);
            return first;
        }
        findings.judge(Requirement.SESSION_UNIQUE, made.add(id) ? null : "two sessions got " + quote(Json.of(id)));
        return id;
    }

    private void reopen(SessionChecks methods) {
        if (methods.offers("resume", Requirement.RESUME_QUIET)) {
            resumeComplaint = methods.resume(first, answer);
            if (resumeComplaint == null) {
                findings.judge(Requirement.RESUME_QUIET, null);
                methods.close(first);
            }
        }
        if (methods.offers("load", Requirement.LOAD_REPLAY, Requirement.LOAD_MARKER)) {
            loadComplaint = methods.load(first, answer);
            if (loadComplaint == null) {
                findings.judge(Requirement.LOAD_REPLAY, null);
            }
        }
    }

    /** Does what is left, even if the walk was cut short. {@code restart} ends the agent and starts another. */
    void finish(AgentUnderTest agent, Supplier<AgentUnderTest> restart) {
        AgentUnderTest last = agent;
        try {
            if (prompted) {
                new TurnChecks(agent, findings).unknownSession();
            }
        } finally {
            if (loadComplaint != null || resumeComplaint != null) {
                last = restart.get();
                reopenAfresh(last);
            }
        }
        // This keeps the check's sessions out of the agent's own history.
        for (String id : last.offers("delete") ? made : Set.<String>of()) {
            last.about(AcpMethods.SESSION_DELETE, id);
        }
    }

    /** An agent may reopen only what an earlier process has stored. */
    private void reopenAfresh(AgentUnderTest agent) {
        signIn.repeat(agent);
        SessionChecks methods = new SessionChecks(agent, findings);
        if (loadComplaint != null) {
            findings.judge(Requirement.LOAD_REPLAY, methods.load(first, answer) == null ? null : loadComplaint);
        }
        if (resumeComplaint != null) {
            findings.judge(Requirement.RESUME_QUIET, methods.resume(first, answer) == null ? null : resumeComplaint);
        }
    }
}
