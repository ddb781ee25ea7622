package dev.reins.diagnostics.check;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.json.Json;
import dev.reins.diagnostics.check.UpdateCollector.UpdatePart;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One prompt and its end, which in v1 is the reply and in v2 an idle update. */
final class CheckTurn {
    /** How long to listen for content that comes too late. */
    private static final Duration AFTERMATH = Duration.ofMillis(300);

    final UpdateCollector updates;

    private final AgentUnderTest agent;
    private final String sessionId;
    private final CheckCall call;
    private @Nullable String silence;

    CheckTurn(AgentUnderTest agent, String sessionId, String text, Json... attached) {
        this.agent = agent;
        this.sessionId = sessionId;
        List<Json> blocks = new ArrayList<>(List.of(attached));
        blocks.addFirst(Json.object("type", "text", "text", text));
        this.updates = agent.connection().follow(sessionId);
        this.call = agent.connection()
                .send(AcpMethods.SESSION_PROMPT, Json.object("sessionId", sessionId, "prompt", blocks));
    }

    boolean isOver() {
        return agent.v2() ? updates.has(UpdatePart.IDLE) || call.error().hasValue() : call.isAnswered();
    }

    boolean hasContent() {
        return updates.has(UpdatePart.ANSWER) || updates.has(UpdatePart.WORK);
    }

    /** Waits for the end, and tells whether it came. If not, the agent may be stuck in it, and is asked nothing more. */
    boolean finish(Duration timeout) {
        if (!agent.connection().await(this::isOver, timeout)) {
            silence = "the turn did not end" + agent.connection().why(timeout);
            if (!call.isAnswered()) {
                agent.connection().giveUp(call, timeout);
            }
            cancel();
            agent.connection().abandon("a turn did not end");
            return false;
        }
        agent.connection().settle(call, agent.timeouts().brief());
        return true;
    }

    void cancel() {
        agent.connection().sendNotification(AcpMethods.SESSION_CANCEL, Json.object("sessionId", sessionId));
    }

    Json stopReason() {
        return (agent.v2() ? updates.idle() : call.result()).get("stopReason");
    }

    Json error() {
        return call.error().hasValue() ? call.error() : updates.idle().get("error");
    }

    /** Null if it has ended in the ordinary way. */
    @Nullable
    String failure() {
        if (silence != null) {
            return silence;
        } else if (error().hasValue()) {
            return "the turn failed with " + CheckCall.describe(error());
        }
        return stopReason().isString() ? null : "the turn ended with no stop reason";
    }

    /** Listens on briefly. Null if no content followed the end. */
    @Nullable
    String straggler() {
        long end = agent.v2() ? updates.first(UpdatePart.IDLE) : call.repliedAt;
        boolean late = agent.connection()
                .await(() -> Math.max(updates.last(UpdatePart.ANSWER), updates.last(UpdatePart.WORK)) > end, AFTERMATH);
        return late ? "content came after the turn had ended" : null;
    }
}
