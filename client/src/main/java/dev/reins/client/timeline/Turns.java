package dev.reins.client.timeline;

import static java.util.Objects.requireNonNull;

import dev.reins.client.conventions.JsonRpc;
import dev.reins.client.conventions.Marks;
import dev.reins.client.dialect.ValueReaders;
import dev.reins.client.json.Json;
import dev.reins.client.model.Activity;
import dev.reins.client.model.Decision;
import dev.reins.client.model.Decision.Decider;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TurnResult;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tracks when a conversation's turns begin and end. On v1 a turn is a prompt call. On v2 it runs from the call, or from a
 * report of work, to the report of idleness.
 */
final class Turns {

    private final Conversation owner;
    private final Set<String> openQuestions = new HashSet<>();
    private @Nullable TurnLog latest;
    private int number;
    private int replayedPrompts;
    private Activity reported = Activity.IDLE;
    private Activity published = Activity.IDLE;

    /** A steer began a turn while the one before had not ended here yet. */
    private boolean anotherFollows;

    /** The agent's thread status said "active" since the latest steer went out. */
    private boolean activeSinceSteer;

    /** A prompt has gone to a room, which has neither announced it nor turned it away. */
    private boolean offered;

    Turns(Conversation owner) {
        this.owner = owner;
    }

    void offered(boolean pending) {
        offered = pending;
        publish();
    }

    /** A room has begun a turn: for a prompt call of ours, or with null for any other. */
    void announced(@Nullable String callId) {
        begin(callId).underWay = true;
    }

    /** A room has ended the turn, with no stop reason if it failed. */
    void announcedEnd(@Nullable String stopReason) {
        TurnLog turn = open();
        if (turn != null) {
            stop(turn, Json.object("stopReason", stopReason != null ? stopReason : StopReason.ERROR.value()));
        }
    }

    void promptAnswered(String callId, Json result, Json error) {
        TurnLog turn = open();
        if (turn == null || !callId.equals(turn.callId)) {
            return;
        }
        if (error.hasValue()) {
            boolean cancelled = turn.cancelling || error.get("code").integer(0) == JsonRpc.CANCELLED;
            end(turn, cancelled ? StopReason.CANCELLED : StopReason.ERROR, cancelled ? Json.ABSENT : error);
        } else if (owner.shared.v2 && !result.get("stopReason").hasValue()) {
            turn.accepted = true;
            turn.underWay = true;
        } else {
            if (!result.get("stopReason").isString()) {
                owner.reader.reportFault("the reply to a prompt has no stop reason");
            }
            stop(turn, result);
        }
    }

    /** A v2 state, of the session or as a parent mirrors it for a subagent. */
    void state(Json update) {
        String state = owner.reader.text(update, "state", "");
        TurnLog turn = open();
        if (state.equals("running") || state.equals("requires_action")) {
            turn = turn != null ? turn : begin(null);
            turn.running = true;
            turn.underWay = true;
            reported = state.equals("running") ? Activity.RUNNING : Activity.NEEDS_USER;
        } else if (!state.equals("idle")) {
            reported = Activity.UNKNOWN;
        } else if (turn == null) {
            reported = Activity.IDLE;
        } else if (isAbout(turn, update)) {
            stop(turn, update);
        }
        publish();
    }

    /** An agent may repeat its last idle state at any time, so one can cross a new prompt on the wire. */
    private static boolean isAbout(TurnLog turn, Json idle) {
        boolean hasReason = idle.get("stopReason").hasValue();
        return turn.running || turn.hasContent || (hasReason && (turn.accepted || turn.cancelling));
    }

    /** The agent has shown our prompt as a message of its own, so nothing that follows crossed it on the wire. */
    void echoed() {
        if (latest != null) {
            latest.accepted = true;
        }
    }

    void steering() {
        activeSinceSteer = false;
    }

    /** Begins the turn, if the agent has any way to report its end. */
    void steerBeganTurn() {
        if (!owner.shared.v2 && owner.shared.quirks.threadStatus().isEmpty()) {
            return;
        }
        TurnLog turn = open();
        if (turn == null) {
            beginSteered();
        } else if (turn.callId != null) {
            anotherFollows = true;
        }
    }

    private void beginSteered() {
        TurnLog turn = begin(null);
        turn.underWay = true;
        turn.running = activeSinceSteer && !owner.shared.v2;
    }

    void threadStatus(String status) {
        TurnLog turn = open();
        activeSinceSteer |= status.equals("active");
        if (turn == null || owner.shared.v2 || status.isEmpty()) {
            return;
        }
        turn.underWay = true;
        turn.running |= status.equals("active");
        turn.broken |= turn.running && status.equals("systemError");
        if (turn.callId == null && turn.running && (status.equals("idle") || turn.broken)) {
            stop(turn, Json.ABSENT);
        }
    }

    void cancelling() {
        TurnLog turn = open();
        if (turn != null) {
            turn.cancelling = true;
        }
    }

    /** The agent is gone: on request, or through the failure described. */
    void cutOff(@Nullable String failure) {
        anotherFollows = false;
        offered = false;
        openQuestions.clear();
        reported = Activity.IDLE;
        TurnLog turn = open();
        if (turn != null && (failure == null || turn.cancelling)) {
            end(turn, StopReason.CANCELLED, Json.ABSENT);
        } else if (turn != null) {
            end(turn, StopReason.ERROR, Json.object("message", failure));
        }
        publish();
    }

    /** The turns up to this one have run, and their records are lost. Their numbers stay taken. */
    void skipTo(int last) {
        String turns = last == number + 1 ? "Turn " + last + " was" : "Turns " + (number + 1) + " to " + last + " were";
        owner.notice("warning", turns + " not saved. Only snapshots are left.");
        number = last;
    }

    /** Begins a turn: for a prompt call of ours, or with null for any other. */
    TurnLog begin(@Nullable String callId) {
        TurnLog turn = new TurnLog(callId);
        latest = turn;
        number++;
        reported = Activity.RUNNING;
        owner.messages.endMessage();
        owner.tools.turnBegan();
        publish();
        return turn;
    }

    private void stop(TurnLog turn, Json holder) {
        turn.usage = ValueReaders.tokenUsage(owner.reader, holder.get("usage"));
        turn.hasContent |= holder.at("_meta", "reins", "mayBeSilent").isTrue();
        String fallback = (turn.cancelling ? StopReason.CANCELLED : StopReason.END_TURN).value();
        StopReason reason = new StopReason(owner.reader.text(holder, "stopReason", fallback));
        boolean failed = reason.equals(StopReason.ERROR) || (turn.broken && reason.equals(StopReason.END_TURN));
        if (failed && turn.cancelling) {
            end(turn, StopReason.CANCELLED, Json.ABSENT);
        } else if (failed) {
            Json unexplained =
                    Json.object("message", "The turn failed, and the agent gave no cause outside its answer");
            end(turn, StopReason.ERROR, holder.get("error").hasValue() ? holder.get("error") : unexplained);
        } else {
            end(turn, reason, Json.ABSENT);
        }
    }

    private void end(TurnLog turn, StopReason reason, Json error) {
        turn.stopReason = reason;
        if (error.hasValue()) {
            turn.error = error.get("message").string(error.string(error.toString()));
        }
        if (reason.equals(StopReason.CANCELLED) || reason.equals(StopReason.ERROR)) {
            owner.tools.abandon();
        }
        reported = Activity.IDLE;
        publish();
        TurnResult result = requireNonNull(turn.result());
        owner.show(new Event.TurnEnded(owner.id(), result));
        if (turn.error != null) {
            owner.notice("error", turn.error);
        }
        // A subagent's own entry says how it ended.
        Entry mark = owner.depth() == 0 ? Marks.stop(number, reason) : null;
        if (mark != null) {
            owner.entries.put(mark);
        }
        owner.shared.endings.accept(new Timeline.TurnEnding(owner.id(), result, error, turn.cancelling));
        if (anotherFollows) {
            anotherFollows = false;
            beginSteered();
        }
    }

    void showedActivity() {
        if (latest != null) {
            latest.underWay = true;
        }
    }

    void showedContent() {
        if (latest != null && !owner.shared.replaying) {
            latest.underWay = true;
            latest.hasContent = true;
        }
    }

    /** A message of the agent's grew from this offset on. */
    void answered(ContentBuffer message, int offset) {
        showedContent();
        if (latest != null && !owner.shared.replaying && !latest.answer.containsKey(message)) {
            latest.answer.put(message, offset);
        }
    }

    /** A message of the agent's was replaced. It stays out of the answer if it belongs to an earlier turn. */
    void rewrote(ContentBuffer message) {
        if (latest != null) {
            latest.answer.replace(message, 0);
        }
    }

    void asked(String questionId) {
        openQuestions.add(questionId);
        publish();
    }

    void decided(Decision decision) {
        openQuestions.remove(decision.questionId());
        Decider by = decision.by();
        boolean refused = by == Decider.POLICY || by == Decider.RULE || by == Decider.NOBODY || by == Decider.PERSON;
        if (latest != null && refused && !decision.granted()) {
            latest.declined.add(decision);
        }
        publish();
    }

    private void publish() {
        if (published != activity()) {
            published = activity();
            owner.activityChanged(published);
        }
    }

    private @Nullable TurnLog open() {
        return latest != null && latest.stopReason == null ? latest : null;
    }

    Activity activity() {
        if (!openQuestions.isEmpty()) {
            return Activity.NEEDS_USER;
        }
        return offered && reported == Activity.IDLE ? Activity.RUNNING : reported;
    }

    int number() {
        return number;
    }

    void promptReplayed() {
        replayedPrompts++;
    }

    /** Counts live turns and replayed ones, which show only by the user's messages. */
    int exchange() {
        return number + replayedPrompts;
    }

    boolean isOpen() {
        return open() != null;
    }

    boolean isFor(String callId) {
        return latest != null && callId.equals(latest.callId);
    }

    boolean isUnderWay() {
        return latest != null && latest.underWay;
    }

    boolean isCancelling() {
        TurnLog turn = open();
        return turn != null && turn.cancelling;
    }

    boolean anotherFollows() {
        return anotherFollows;
    }

    @Nullable
    StopReason outcome() {
        return latest == null ? null : latest.stopReason;
    }

    @Nullable
    TurnResult result() {
        return latest == null ? null : latest.result();
    }
}
