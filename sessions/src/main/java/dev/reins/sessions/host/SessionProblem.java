package dev.reins.sessions.host;

import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.failure.TimedOutException;
import dev.reins.client.json.Json;
import dev.reins.present.wording.FailureText;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.store.outcome.WorkFailure;

/**
 * Something that has gone wrong in a session. Texts may hold secrets.
 *
 * @param text what to tell the user
 * @param details the whole of it, for a log
 * @param agentError the agent's error object, or absent
 * @param seeStderr whether the agent's stderr may tell more
 * @param exitCode the one with which {@code run} ends for it
 */
public record SessionProblem(Kind kind, String text, String details, Json agentError, boolean seeStderr, int exitCode) {
    public enum Kind {
        /** The session could not be opened or resumed. */
        START,
        /** The agent has gone, or no longer has the session. */
        AGENT_LOST,
        SIGN_IN_NEEDED,
        SIGN_IN_FAILED,
        /** An option is not in force or a file cannot be read, so the prompts are held. */
        PROMPTS_HELD,
        PROMPT_NOT_SENT,
        /** The agent ended a turn with an error, which the conversation shows. */
        TURN_FAILED
    }

    /** How agents say, under a general error code, that they no longer have a session. */
    private static final String SESSION_GONE =
            "(?is).*(session\\b[^.]{0,80}(not found|has ended)|unknown session|start a new session).*";

    static SessionProblem of(Kind kind, RuntimeException failure) {
        if (failure instanceof AgentErrorException error) {
            boolean signIn = error.needsSignIn() && kind != Kind.SIGN_IN_FAILED;
            String text = kind == Kind.SIGN_IN_FAILED
                    ? "The sign-in did not work. " + FailureText.messageOf(error)
                    : signIn ? FailureText.messageOf(error) : error.reason();
            Kind told = signIn ? Kind.SIGN_IN_NEEDED : kind;
            return new SessionProblem(
                    told,
                    text,
                    FailureText.details(error),
                    error.error(),
                    kind == Kind.TURN_FAILED,
                    ExitCode.of(error));
        }
        boolean seeStderr = failure instanceof AgentGoneException || failure instanceof TimedOutException;
        return new SessionProblem(
                kind,
                FailureText.of(failure),
                FailureText.details(failure),
                Json.ABSENT,
                seeStderr,
                ExitCode.of(failure));
    }

    static SessionProblem lost(String reason) {
        return new SessionProblem(Kind.AGENT_LOST, reason, reason, Json.ABSENT, true, ExitCode.FAILURE);
    }

    SessionProblem withAdvice(String advice) {
        return new SessionProblem(kind, text + "\n" + advice, details, agentError, seeStderr, exitCode);
    }

    public WorkFailure toFailure() {
        return new WorkFailure(exitCode, text);
    }

    public boolean needsSignIn() {
        return kind == Kind.SIGN_IN_NEEDED || kind == Kind.SIGN_IN_FAILED;
    }

    /** An agent may outlive the program that holds the session, as Claude's adapter does. */
    static boolean meansSessionGone(AcpException failure) {
        return failure instanceof AgentErrorException error
                && (error.code() == JsonRpc.RESOURCE_NOT_FOUND
                        ? error.data().get("uri").isAbsent()
                        : FailureText.messageOf(error).matches(SESSION_GONE));
    }
}
