package dev.reins.sessions.plan;

import dev.reins.sessions.Workbench;
import dev.reins.store.history.Launch;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.UsageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the saved session that a wish goes on from. A mistake is a {@link UsageException}. */
record SessionFinder(Workbench workbench, Path workingFolder) {
    /** Null for a new session, or for one that only the chosen agent can have. */
    @Nullable
    SavedSession find(Wish wish, @Nullable ChosenAgent chosen) {
        if (wish.session() instanceof Wish.Which.ById named) {
            return chosen == null
                    ? workbench.history().find(named.id())
                    : workbench.history().lookUp(named.id());
        }
        return wish.session() instanceof Wish.Which.Latest ? latest(wish, chosen) : null;
    }

    /** Prefers the nearest folder, and the very command that was given. A workspace that is named has to be the session's. */
    private SavedSession latest(Wish wish, @Nullable ChosenAgent chosen) {
        String room = wish.reach().seat().room();
        List<SavedSession> usable = workbench.history().list().stream()
                .filter(session -> !session.empty() && !session.archived() && !lostItsWorktree(session))
                .filter(session ->
                        room == null || room.equals(session.header().agent().room()))
                .toList();
        List<SavedSession> sessions;
        String where;
        if (wish.cwd() == null) {
            NearbySessions nearby = new NearbySessions(workingFolder, workbench);
            sessions = nearby.among(usable);
            where = " in " + nearby.scope();
        } else {
            sessions = usable.stream().filter(SavedSession.in(wish.cwd())).toList();
            where = " in " + wish.cwd().toAbsolutePath();
        }
        if (sessions.isEmpty()) {
            throw new UsageException("There is no saved session to continue" + where + "."
                    + NearbySessions.whereLatestIs(usable) + " Leave out --continue to start a new one.");
        }
        Map<Launch, Plan.Kinship> known = new HashMap<>();
        for (Plan.Kinship wanted : List.of(Plan.Kinship.SAME, Plan.Kinship.UNKNOWN)) {
            for (SavedSession session : sessions) {
                if (chosen == null
                        || known.computeIfAbsent(session.header().agent(), _ -> chosen.kinshipWith(session, workbench))
                                == wanted) {
                    return session;
                }
            }
        }
        throw new UsageException(
                "There is no saved session" + where + " with that agent. To hand it the latest one, which was with "
                        + sessions.getFirst().agent() + ", use --session "
                        + sessions.getFirst().shortId() + ".");
    }

    /** As every session of a batch does. Any other workspace that is gone may only have moved. */
    private boolean lostItsWorktree(SavedSession session) {
        Path cwd = Path.of(session.header().cwd());
        return cwd.startsWith(workbench.surroundings().folders().worktrees()) && Files.notExists(cwd);
    }
}
