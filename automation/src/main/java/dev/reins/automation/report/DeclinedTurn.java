package dev.reins.automation.report;

import dev.reins.changes.Changes;
import dev.reins.client.Policy;
import dev.reins.client.model.Decision;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.Status;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.ToolKind;
import dev.reins.client.model.TurnResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Recognises a turn that got no work done for want of a person to ask, which must not pass for a success. */
public final class DeclinedTurn {
    public static final String MESSAGE =
            "The turn changed no file, and a request was declined because there was nobody to ask.";

    private static final Set<ToolKind> WRITES = Set.of(ToolKind.EDIT, ToolKind.DELETE, ToolKind.MOVE);
    private static final Set<ToolKind> READS = Set.of(ToolKind.READ, ToolKind.SEARCH, ToolKind.THINK, ToolKind.FETCH);

    private final TurnResult result;
    private final List<ToolKind> completedTools = new ArrayList<>();

    /** @param entries those of the state that belong to the turn */
    public DeclinedTurn(TurnResult result, List<Entry> entries, SessionState state) {
        this.result = result;
        addCompletedTools(entries, state);
    }

    private void addCompletedTools(List<Entry> entries, SessionState state) {
        for (Entry entry : entries) {
            if (entry instanceof Entry.ToolCall call && call.status().equals(Status.COMPLETED) && !wasDeclined(call)) {
                completedTools.add(call.kind());
            } else if (entry instanceof Entry.Subagent subagent) {
                SessionState inner = state.subagents().get(subagent.sessionId());
                if (inner != null) {
                    addCompletedTools(inner.entries(), inner);
                }
            }
        }
    }

    private boolean wasDeclined(Entry.ToolCall call) {
        return result.declined().stream()
                .anyMatch(decision -> decision.action() != null
                        && call.id().equals(decision.action().entryId()));
    }

    /**
     * Whether the turn ran under {@link Policy#ask} and had a request declined only because nobody could be asked. Any other
     * mode is a choice of what to grant. Codex ends such a turn as cancelled, and other agents normally.
     */
    public static boolean lackedPerson(Policy policy, TurnResult result) {
        StopReason reason = result.stopReason();
        return !result.declined().isEmpty()
                && policy.mode() == Policy.Mode.ASK
                && (reason.equals(StopReason.END_TURN) || reason.equals(StopReason.CANCELLED))
                && result.declined().stream().anyMatch(decision -> decision.by() == Decision.Decider.NOBODY);
    }

    /** By the turn's snapshots, and by its edits, which may have been of files that no snapshot holds. */
    public boolean changedFiles(Changes changes) {
        return !changes.files().isEmpty() || !changes.uncovered().isEmpty() || completedAnEdit();
    }

    /** For a turn with no snapshots. The disk is only looked at if a tool ran that may have written. */
    public boolean changedFiles(BooleanSupplier diskChanged) {
        return completedAnEdit() || (!READS.containsAll(completedTools) && diskChanged.getAsBoolean());
    }

    private boolean completedAnEdit() {
        return completedTools.stream().anyMatch(WRITES::contains);
    }
}
