package dev.reins.diagnostics.check;

import static dev.reins.diagnostics.check.CheckFindings.quote;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.json.Json;
import dev.reins.diagnostics.check.UpdateCollector.UpdatePart;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Checks the requirements on prompts and cancels. */
record TurnChecks(AgentUnderTest agent, CheckFindings findings) {
    static final String SHORT = "Answer with the single word OK. Use no tool, and ignore any attachment.";

    private static final String LONG = "Count from 1 to 1000, one number to a line. It may be slow. Use no tool.";

    /** An agent that shows nothing for this long is cancelled all the same. */
    private static final Duration WARM_UP = Duration.ofSeconds(3);

    /** A turn that goes on for this long after its first content is not about to end by itself. */
    private static final Duration UNDER_WAY = Duration.ofMillis(200);

    /** The first turn carries a link to the file, if there is one. Only a second try without it can show that to be at fault. */
    CheckTurn play(String sessionId, @Nullable Path file) {
        if (file == null) {
            findings.skip("the workspace is remote", Requirement.PROMPT_LINK);
            return finished(new CheckTurn(agent, sessionId, SHORT));
        }
        Json link = Json.object("type", "resource_link", "uri", file.toUri().toString())
                .with("name", String.valueOf(file.getFileName()));
        CheckTurn linked = finished(new CheckTurn(agent, sessionId, SHORT, link));
        boolean refused = linked.error().hasValue() && !CheckCall.hasCode(linked.error(), JsonRpc.AUTH_REQUIRED);
        CheckTurn turn = refused ? finished(new CheckTurn(agent, sessionId, SHORT)) : linked;
        if (turn.isOver() && !turn.error().hasValue()) {
            findings.judge(Requirement.PROMPT_LINK, refused ? linked.failure() : null);
        }
        return turn;
    }

    private CheckTurn finished(CheckTurn turn) {
        turn.finish(agent.timeouts().turn());
        return turn;
    }

    /** Throws a {@link CheckAbortedException} unless the turn ended well. */
    void judge(CheckTurn turn) {
        String failure = turn.failure();
        if (turn.error().hasValue()
                && !agent.handshake().get("authMethods").items().isEmpty()) {
            failure += ". If that means that it is signed out, the code should be -32000";
        }
        findings.judge(Requirement.PROMPT_ENDS, failure);
        if (!turn.isOver() || turn.error().hasValue()) {
            throw new CheckAbortedException("no turn succeeded");
        } else if (agent.v2()) {
            boolean accepted = turn.updates.has(UpdatePart.USER);
            boolean running = turn.updates.has(UpdatePart.RUNNING);
            findings.judge(Requirement.PROMPT_ACCEPTED, accepted ? null : "no user_message update came");
            findings.judge(Requirement.PROMPT_RUNNING, running ? null : "no state_update said running");
        } else {
            findings.judge(Requirement.PROMPT_ORDER, turn.straggler());
        }
    }

    /**
     * A turn may end by itself just as the cancel is sent. So another stop reason counts only if it comes twice, from turns that
     * were seen to be under way. An agent that is too quick for that gets a cancel on the prompt's heels, which can only clear it.
     */
    void cancel(String sessionId) {
        CheckTurn turn = cancelled(sessionId, UNDER_WAY);
        if (turn != null && turn.isOver() && !isCancelled(turn)) {
            turn = cancelled(sessionId, UNDER_WAY.multipliedBy(2));
        }
        if (turn == null) {
            turn = new CheckTurn(agent, sessionId, LONG);
            turn.cancel();
            if (!turn.finish(agent.timeouts().turn()) || !isCancelled(turn)) {
                String reason = requireNonNullElse(turn.failure(), "its turns ended before they could be cancelled");
                findings.skip(reason, Requirement.CANCEL_REASON, Requirement.CANCEL_ORDER);
                return;
            }
        }
        String outcome = requireNonNullElse(turn.failure(), "the stop reason was " + quote(turn.stopReason()));
        findings.judge(Requirement.CANCEL_REASON, isCancelled(turn) ? null : "after session/cancel, " + outcome);
        if (turn.isOver()) {
            findings.judge(Requirement.CANCEL_ORDER, turn.straggler());
        } else {
            findings.skip("the turn did not end", Requirement.CANCEL_ORDER);
        }
    }

    /** Null if the turn ended before the cancel. */
    private @Nullable CheckTurn cancelled(String sessionId, Duration underWay) {
        CheckTurn turn = new CheckTurn(agent, sessionId, LONG);
        agent.connection().await(() -> turn.isOver() || turn.hasContent(), WARM_UP);
        if (agent.connection().await(turn::isOver, underWay)) {
            return null;
        }
        turn.cancel();
        turn.finish(agent.timeouts().brief());
        return turn;
    }

    private static boolean isCancelled(CheckTurn turn) {
        return "cancelled".equals(turn.stopReason().string());
    }

    void unknownSession() {
        CheckTurn turn = finished(new CheckTurn(agent, UUID.randomUUID().toString(), SHORT));
        findings.judge(Requirement.SESSION_UNKNOWN, turn.error().hasValue() ? null : "no error came");
    }
}
