package dev.reins.cli.live;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.SessionFlags;
import dev.reins.cli.command.Subcommand;
import dev.reins.client.json.Json;
import dev.reins.sessions.plan.SessionRef;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.worktrees.WorktreePlaces;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.UsageException;
import dev.reins.store.live.LiveEntry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The session that a command names, by its name or its id.
 *
 * @param live null unless it was live when it was looked up
 * @param saved null if it is not saved
 */
record SessionTarget(@Nullable LiveEntry live, @Nullable SavedSession saved) {
    /** Throws a {@link UsageException} if there is no such session. */
    static SessionTarget find(Invocation call, String typed) {
        LiveEntry live = call.liveSessions().named(typed);
        if (live != null) {
            return new SessionTarget(live, live.isSaved() ? call.history().describe(live.id()) : null);
        }
        SavedSession saved = call.history().findOrNull(typed);
        if (saved == null) {
            throw new UsageException("There is no session \"" + typed
                    + "\". `reins ps` lists the live ones, and `reins sessions` the saved ones.");
        }
        return new SessionTarget(call.liveSessions().find(saved.id()), saved);
    }

    /** The one that the command's first word names. */
    static SessionTarget first(Invocation call, Subcommand command, int mostWords) {
        return find(call, words(call, command, mostWords).getFirst());
    }

    /** The command's words, of which there have to be some. */
    static List<String> words(Invocation call, Subcommand command, int most) {
        List<String> words = call.arguments().words();
        boolean takesAgent = command.spec().flags().contains(Flag.AGENT);
        if (words.isEmpty()
                || words.size() > most
                || (!takesAgent && call.arguments().agentCommand() != null)) {
            throw new UsageException("Usage: reins " + command.spec().name() + " "
                    + command.spec().synopsis());
        }
        return words;
    }

    String id() {
        return live != null ? live.id() : requireNonNull(saved).id();
    }

    @Nullable
    String name() {
        return live != null ? live.name() : requireNonNull(saved).name();
    }

    String label() {
        return live != null
                ? live.label()
                : requireNonNullElse(name(), requireNonNull(saved).shortId());
    }

    /** The keys with which a command's JSON names it. */
    Json toJson() {
        return Json.object("session", id(), "name", Json.of(name()));
    }

    /** The same session as it is now. Both parts are null if it has ended and was not saved. */
    SessionTarget again(Invocation call) {
        LiveEntry now = call.liveSessions().find(live != null ? live.key() : id());
        String id = now != null ? now.id() : id();
        return new SessionTarget(
                now,
                saved != null || id.startsWith("new-") ? saved : call.history().describe(id));
    }

    boolean exists() {
        return live != null || saved != null;
    }

    /** A session whose journal is locked and that is not listed is a run that has only just begun, or one of an earlier Reins. */
    boolean isAtWork(Invocation call) {
        return live != null
                ? live.state() != LiveEntry.LiveState.IDLE
                : saved != null && call.history().isOpen(saved.id());
    }

    /** Such a session goes on among the user's own files, for which its approval mode was not chosen. */
    static boolean lostItsWorktree(Invocation call, SavedSession session) {
        WorktreePlaces.WorktreePlace place =
                new WorktreePlaces(call.folders()).of(session.header().cwd());
        return place != null && place.isDropped();
    }

    /** A request that resumes it with the command's flags, and else in the approval mode that was last chosen for it. */
    SessionRequest resuming(Invocation call) {
        SessionRequest request = SessionFlags.read(call.arguments()).withSession(new SessionRef.ById(id()));
        String earlier = saved == null || call.has(Flag.APPROVE) || lostItsWorktree(call, saved)
                ? null
                : call.history().workNotes(id()).approval();
        return earlier == null ? request : request.withApprove(earlier);
    }
}
