package dev.reins.sessions.changes;

import dev.reins.automation.report.ChangeText;
import dev.reins.changes.RecordedTurn;
import dev.reins.changes.RestoreRequest;
import dev.reins.changes.RestoreResult;
import dev.reins.client.conventions.Words;
import dev.reins.client.failure.AcpException;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.undo.RestoreText;
import dev.reins.store.history.TurnStart;
import dev.reins.store.input.UsageException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The way back to just before one turn of a session. The files go first, and the conversation then goes on in a copy. Every method may
 * block.
 *
 * @param starts of all the session's turns
 */
public record Rewind(SessionChanges session, List<TurnStart> starts, TurnStart start) {
    /** What goes back. */
    public enum RewindTarget {
        BOTH("The conversation and the files"),
        CONVERSATION("Only the conversation"),
        FILES("Only the files");

        private final String label;

        RewindTarget(String label) {
            this.label = label;
        }

        /** What a choice of it says, when the files can go back freely or only by force. */
        public String label(boolean conflicts) {
            return label + (conflicts && this != CONVERSATION ? ", overwriting those edits" : "");
        }
    }

    /**
     * What a rewind would do to the files.
     *
     * @param listing a line for each file
     * @param conflicts whether the files go back only by force
     * @param targets those that are possible, the usual one first
     */
    public record RewindPreview(
            String text, List<String> listing, List<String> caveats, boolean conflicts, List<RewindTarget> targets) {}

    /** Throws a {@link UsageException} if there is no such turn. */
    public static Rewind toTurn(SessionChanges session, int turn) {
        List<TurnStart> starts = session.turnStarts();
        return new Rewind(session, starts, TurnStart.find(starts, turn));
    }

    /** To the turn that one of the user's messages began, by its entry's id. */
    public static Rewind toMessage(SessionChanges session, String entryId) {
        List<TurnStart> starts = session.turnStarts();
        TurnStart start = starts.stream()
                .filter(each -> each.prompt().id().equals(entryId))
                .findFirst()
                .orElseThrow(() -> new UsageException(
                        "That message was added to a running turn. Go back to the one that began it."));
        return new Rewind(session, starts, start);
    }

    /** Changes nothing. */
    public RewindPreview preview() {
        int turn = start.turn();
        String lacking = whyFilesStay();
        RestoreRequest asking = new RestoreRequest(RestoreRequest.Direction.REWIND, turn, List.of(), false, true);
        RestoreResult tried =
                lacking == null ? session.restore(asking) : RestoreResult.nothing(turn, List.of(), List.of());
        List<String> caveats = RestoreText.caveats(tried);
        if (tried.status() == RestoreResult.RestoreStatus.NOTHING) {
            String text = lacking != null ? lacking : "No file has to be reverted.";
            return new RewindPreview(
                    text,
                    List.of(),
                    caveats,
                    false,
                    List.of(lacking != null ? RewindTarget.CONVERSATION : RewindTarget.BOTH));
        }
        boolean conflicts = tried.status() == RestoreResult.RestoreStatus.CONFLICTS;
        String text = conflicts
                ? "Rewinding the files overwrites later edits to "
                        + ChangeText.names(tried.conflicts(), ChangeText.NAMED_IN_A_WARNING) + "."
                : "Rewinding the files reverts " + Words.count(tried.paths().size(), "file") + ".";
        String inferred = tried.inferred().isEmpty() ? "" : " " + RestoreText.inferred("rewind only the conversation");
        List<RewindTarget> targets = conflicts
                ? List.of(RewindTarget.CONVERSATION, RewindTarget.BOTH, RewindTarget.FILES)
                : List.of(RewindTarget.values());
        return new RewindPreview(text + inferred, RestoreText.listing(tried), caveats, conflicts, targets);
    }

    /** Null if every turn from this one on has snapshots. */
    private @Nullable String whyFilesStay() {
        Set<Integer> recorded =
                session.ledger().turns().stream().map(RecordedTurn::number).collect(Collectors.toSet());
        return starts.stream()
                .filter(each -> each.turn() >= start.turn() && !recorded.contains(each.turn()))
                .findFirst()
                .map(each -> "Turn " + each.turn() + " has no snapshots, so only the conversation can be rewound.")
                .orElse(null);
    }

    /** The sentence on what became of the files. */
    public String outcome(RestoreResult files) {
        return RestoreText.outcome(fileRequest(false), files);
    }

    private RestoreRequest fileRequest(boolean force) {
        return new RestoreRequest(RestoreRequest.Direction.REWIND, start.turn(), List.of(), force, false);
    }

    /** Takes the files back, if they are to go. After a conflict nothing has changed, and the rewind ends there. */
    public RestoreResult restoreFiles(RewindTarget target, boolean force) {
        if (target == RewindTarget.CONVERSATION) {
            return RestoreResult.nothing(start.turn(), List.of(), List.of());
        }
        String lacking = whyFilesStay();
        if (lacking != null) {
            throw new AcpException(lacking);
        }
        return session.restore(fileRequest(force));
    }

    /**
     * Plans the copy and then takes the files back, so that a plan that fails changes nothing.
     *
     * @return the plan, for the caller to open; null if the conversation stays
     * @throws UsageException if the files conflict
     */
    public @Nullable SessionPlan begin(RewindTarget target, boolean force, SessionRequest like) {
        SessionRequest request = copyRequest(target, like);
        SessionPlan copy = request == null ? null : new Planner(session.workbench()).plan(request);
        RestoreResult files = restoreFiles(target, force);
        if (files.status() == RestoreResult.RestoreStatus.CONFLICTS) {
            throw new UsageException(outcome(files));
        }
        return copy;
    }

    /** The request for the copy, set up as another request is; null if the conversation stays. */
    public @Nullable SessionRequest copyRequest(RewindTarget target, SessionRequest like) {
        String id = session.saved().id();
        return target == RewindTarget.FILES
                ? null
                : like.forCopy(id, false)
                        .withSession(new SessionRef.BeforeTurn(id, start.turn(), target == RewindTarget.CONVERSATION));
    }
}
