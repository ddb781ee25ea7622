package dev.reins.sessions.plan;

import dev.reins.client.system.PrivateFiles;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.worktrees.WorktreePlaces;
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
        if (request.session() instanceof SessionRef.BeforeTurn rewound) {
            return workbench.history().find(rewound.id());
        }
        return request.session() instanceof SessionRef.Latest ? latest(request, chosen) : null;
    }

    /** Prefers the nearest folder, and the very command that was given. A workspace that is named has to be the session's. */
    private SavedSession latest(SessionRequest request, @Nullable ChosenAgent chosen) {
        String room = request.reach().seat().room();
        WorktreePlaces places = new WorktreePlaces(workbench.folders());
        List<SavedSession> usable = workbench.history().list().stream()
                .filter(session -> !session.empty() && !session.archived() && !lostItsWorktree(session, places))
                .filter(session ->
                        room == null || room.equals(session.header().agent().room()))
                .toList();
        List<SavedSession> sessions;
        String where;
        if (request.cwd() == null) {
            NearbySessions nearby = new NearbySessions(workingFolder, workbench, true);
            sessions = nearby.among(usable);
            where = " in " + nearby.scope();
        } else {
            Path named = PrivateFiles.realPath(request.cwd());
            sessions = usable.stream()
                    .filter(SavedSession.in(request.cwd())
                            .or(session -> places.resumeFolder(session).equals(named)))
                    .toList();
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

    /** As every session of a batch has. One whose worktree the user dropped goes on, and any other workspace may only have moved. */
    private static boolean lostItsWorktree(SavedSession session, WorktreePlaces places) {
        String cwd = session.header().cwd();
        WorktreePlaces.WorktreePlace place = places.of(cwd);
        boolean goesOn = place != null && place.isDropped() && !place.ofBatch();
        return places.contains(cwd) && !goesOn && Files.notExists(Path.of(cwd));
    }
}
