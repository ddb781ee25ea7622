package dev.reins.sessions.plan;

import dev.reins.client.system.GitLayout;
import dev.reins.client.system.PrivateFiles;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.worktrees.WorktreePlaces;
import dev.reins.store.history.SavedSession;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the saved sessions that "the latest session" can mean in one folder: those of its git work tree or, outside git,
 * of the folder alone. A session in one of Reins's worktrees also counts for the folder that the worktree was made from.
 */
public final class NearbySessions {
    private static final int ELSEWHERE_IN_TREE = Integer.MAX_VALUE - 1;
    private static final int OUTSIDE = Integer.MAX_VALUE;

    private final Path folder;
    private final Path userHome;
    private final @Nullable Path workTree;
    private final WorktreePlaces places;
    private final boolean withDropped;
    private final Map<String, Integer> distances = new HashMap<>();

    /** Leaves out the sessions whose worktree was dropped, since the files that they changed are gone. */
    public NearbySessions(Path folder, Workbench workbench) {
        this(folder, workbench, false);
    }

    NearbySessions(Path folder, Workbench workbench, boolean withDropped) {
        this.withDropped = withDropped;
        this.folder = PrivateFiles.realPath(folder.toAbsolutePath());
        this.userHome = workbench.environment().userHome();
        this.workTree = GitLayout.workTree(this.folder, userHome);
        this.places = new WorktreePlaces(workbench.folders());
    }

    /** Those of the folder, then of each folder above it, then the rest of the work tree's; within each, in the given order. */
    public List<SavedSession> among(List<SavedSession> sessions) {
        return sessions.stream()
                .filter(session -> distance(session) != OUTSIDE)
                .sorted(Comparator.comparingInt(this::distance))
                .toList();
    }

    /** Where sessions are looked for, as words that follow "in". */
    public String scope() {
        return workTree == null ? folder.toString() : "the repository " + workTree;
    }

    /** A sentence that names the first of these sessions and its workspace, with a space in front; empty if there is none. */
    public static String whereLatestIs(List<SavedSession> sessions) {
        if (sessions.isEmpty()) {
            return "";
        }
        SavedSession latest = sessions.getFirst();
        return " The latest one is in " + latest.header().cwd() + ": name it with --session " + latest.shortId() + ".";
    }

    private int distance(SavedSession session) {
        return distances.computeIfAbsent(session.header().cwd(), cwd -> {
            try {
                return cwd.isEmpty() ? OUTSIDE : distanceOfWorkspace(Path.of(cwd));
            } catch (InvalidPathException anotherSystems) {
                return OUTSIDE;
            }
        });
    }

    private int distanceOfWorkspace(Path workspace) {
        int nearest = distanceOfFolder(PrivateFiles.realPath(workspace));
        WorktreePlaces.WorktreePlace place = places.of(workspace.toString());
        return place == null || (place.isDropped() && !withDropped)
                ? nearest
                : Math.min(nearest, distanceOfFolder(PrivateFiles.realPath(place.home())));
    }

    private int distanceOfFolder(Path other) {
        if (other.equals(folder)) {
            return 0;
        }
        if (workTree == null
                || !other.startsWith(workTree)
                || !Files.isDirectory(other)
                || !workTree.equals(GitLayout.workTree(other, userHome))) {
            return OUTSIDE;
        }
        return folder.startsWith(other) ? folder.getNameCount() - other.getNameCount() : ELSEWHERE_IN_TREE;
    }
}
