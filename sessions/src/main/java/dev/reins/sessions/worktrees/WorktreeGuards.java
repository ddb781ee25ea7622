package dev.reins.sessions.worktrees;

import dev.reins.changes.ChangesException;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.Activity;
import dev.reins.sessions.Workbench;
import dev.reins.store.history.History;
import dev.reins.store.history.RestoredSession;
import dev.reins.store.history.SavedSession;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The checks before a worktree is merged or dropped, or a session in it deleted. Every session there counts, such as a fork. */
public record WorktreeGuards(Workbench workbench) {
    /** What to tell the user who deletes a session, of the worktree that stays; null if it is in none. */
    public @Nullable String deletionNote(SavedSession session) {
        Worktrees.SavedWorktree known =
                new Worktrees(workbench).around(Path.of(session.header().cwd()));
        if (known == null) {
            return null;
        }
        long others = Worktrees.sessions(known, workbench.history().list()).stream()
                .filter(other -> !other.empty() && !other.id().equals(session.id()))
                .count();
        try {
            return WorktreeText.staying(known.id(), known.tree().unmerged(), (int) others);
        } catch (ChangesException e) {
            return WorktreeText.staying(known.id(), null, (int) others);
        }
    }

    /**
     * Fails while a session has a turn in it, whose files may be half written. This process's unsaved ones are not seen.
     *
     * @param idle the saved sessions that the caller knows to be idle, though their journals may not say so yet
     */
    public void requireIdle(Worktrees.SavedWorktree known, List<String> idle) {
        if (UnsavedSessionLocks.isHeldElsewhere(known.tree(), UnsavedSessionLocks.IN_TURN)) {
            throw new AcpException(
                    "An unsaved session is at work in that worktree. Wait for its turn to end, or stop it.");
        }
        History history = workbench.history();
        for (SavedSession session : Worktrees.sessions(known, history.list())) {
            RestoredSession open = !idle.contains(session.id()) && history.isOpen(session.id())
                    ? history.readQuietly(session.id())
                    : null;
            Activity activity =
                    open == null ? Activity.IDLE : open.playback().state().activity();
            if (activity == Activity.RUNNING || activity == Activity.NEEDS_USER) {
                throw new AcpException(atWork(session.id()));
            }
        }
    }

    /** Fails while a session, other than the one given, is open in it, or another worktree merges into it. */
    public void requireDroppable(Worktrees.SavedWorktree known, @Nullable String except) {
        if (UnsavedSessionLocks.isHeldElsewhere(known.tree(), UnsavedSessionLocks.OPEN)) {
            throw new AcpException("An unsaved session is open in that worktree. Close it first.");
        }
        for (SavedSession session :
                Worktrees.sessions(known, workbench.history().list())) {
            if (session.id().equals(except)) {
                continue;
            }
            workbench.history().releaseIfIdle(session.id());
            if (workbench.history().unlessOpen(session, () -> true) == null) {
                throw new AcpException(stillOpen(session.id()));
            }
        }
        for (Worktrees.SavedWorktree other : new Worktrees(workbench).list()) {
            if (known.contains(other.tree().origin())) {
                throw new AcpException("The worktree " + other.id()
                        + " was made from that one, and can be merged only there. Drop it first.");
            }
        }
    }

    public static String atWork(String session) {
        return "The session " + SavedSession.shortId(session)
                + " is at work in that worktree. Wait for its turn to end, or stop it.";
    }

    public static String stillOpen(String session) {
        return "The session " + SavedSession.shortId(session)
                + " is open in that worktree. Close it first, as `reins stop` does.";
    }
}
