package dev.reins.sessions.plan;

import dev.reins.sessions.Workbench;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.UsageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the saved session that a request goes on from. A mistake is a {@link UsageException}. */
record SessionFinder(Workbench workbench, Path workingFolder) {
    /** Null for a new session, or for one that only the chosen agent can have. */
    @Nullable
    SavedSession find(SessionRequest request, @Nullable ChosenAgent chosen) {
        if (request.session() instanceof SessionRef.ById named) {
            return chosen == null
                    ? workbench.history().find(named.id())
                    : workbench.history().findOrNull(named.id());
        }
        return request.session() instanceof SessionRef.Latest ? latest(request, chosen) : null;
    }

    /** Prefers the nearest folder, and the very command that was given. A workspace that is named has to be the session's. */
    private SavedSession latest(SessionRequest request, @Nullable ChosenAgent chosen) {
        String room = request.reach().seat().room();
        List<SavedSession> usable = workbench.history().list().stream()
                .filter(session -> !session.empty() && !session.archived() && !lostItsWorktree(session))
                .filter(session ->
                        room == null || room.equals(session.header().agent().room()))
                .toList();
        List<SavedSession> sessions;
        String where;
        if (request.cwd() == null) {
            NearbySessions nearby = new NearbySessions(workingFolder, workbench);
            sessions = nearby.among(usable);
            where = " in " + nearby.scope();
        } else {
            sessions = usable.stream().filter(SavedSession.in(request.cwd())).toList();
            where = " in " + request.cwd().toAbsolutePath();
        }
        if (sessions.isEmpty()) {
            throw new UsageException("There is no saved session to continue" + where + "."
                    + NearbySessions.whereLatestIs(usable) + " Leave out --continue to start a new one.");
        }
        Map<AgentIdentity, AgentMatch> known = new HashMap<>();
        for (AgentMatch wanted : List.of(AgentMatch.SAME, AgentMatch.UNKNOWN)) {
            for (SavedSession session : sessions) {
                if (chosen == null
                        || known.computeIfAbsent(session.header().agent(), _ -> chosen.matchWith(session, workbench))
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
        return cwd.startsWith(workbench.folders().worktrees()) && Files.notExists(cwd);
    }
}
