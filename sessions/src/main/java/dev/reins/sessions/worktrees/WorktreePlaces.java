package dev.reins.sessions.worktrees;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reins.client.json.Json;
import dev.reins.client.system.PrivateFiles;
import dev.reins.store.history.SavedSession;
import dev.reins.store.home.FileFormat;
import dev.reins.store.home.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the project of a session that works, or has worked, in one of Reins's worktrees. A worktree that is dropped leaves a
 * small record for that in {@code dropped-worktrees}. It reads each record once, and any thread may use it.
 */
public final class WorktreePlaces {
    private static final FileFormat DROPPED = new FileFormat("reins-dropped-worktree", 1);

    /**
     * Where a workspace in a worktree belongs.
     *
     * @param home its counterpart in the folder that the worktree was made from
     * @param branch null if the worktree was dropped
     * @param ofBatch whether a batch has removed it, after it had written the work to a patch
     */
    public record WorktreePlace(
            String id, Path home, @Nullable String branch, boolean ofBatch) {
        public boolean isDropped() {
            return branch == null;
        }
    }

    private final Folders folders;
    private final Path worktrees;
    private final Map<String, Json> records = new ConcurrentHashMap<>();

    public WorktreePlaces(Folders folders) {
        this.folders = folders;
        this.worktrees = PrivateFiles.realPath(folders.worktrees());
    }

    /** Whether a workspace lies where worktrees are kept, whether or not it is still there. */
    public boolean contains(String workspace) {
        return below(workspace) != null;
    }

    private @Nullable String below(String workspace) {
        for (Path folder : List.of(worktrees, folders.worktrees())) {
            String start = folder.toString().concat("/");
            if (workspace.startsWith(start)) {
                return workspace.substring(start.length());
            }
        }
        return null;
    }

    /** Null for a workspace that is in no worktree, or in one of which there is no record. */
    public @Nullable WorktreePlace of(String workspace) {
        String below = below(workspace);
        if (below == null) {
            return null;
        }
        String[] parts = below.split("/", 2);
        Json record = records.computeIfAbsent(parts[0], this::read);
        String origin = record.get("origin").string();
        try {
            return origin == null
                    ? null
                    : new WorktreePlace(
                            parts[0],
                            Path.of(origin, parts.length > 1 ? parts[1] : ""),
                            record.get("branch").string(),
                            record.get("batch").isTrue());
        } catch (InvalidPathException damaged) {
            return null;
        }
    }

    private Json read(String id) {
        for (Path file : List.of(worktrees.resolve(id + ".json"), droppedRecord(folders, id))) {
            try {
                return Json.parse(Files.readString(file));
            } catch (IOException | IllegalArgumentException none) {
                // The other may be there.
            }
        }
        return Json.ABSENT;
    }

    /** The folder under which a workspace's sessions are listed: its home if it is in a worktree, and otherwise itself. */
    public String projectFolder(String workspace) {
        WorktreePlace place = of(workspace);
        return place == null ? workspace : place.home().toString();
    }

    /** Where a saved session goes on: in its workspace or, once its worktree was dropped, in the original folder. */
    public Path resumeFolder(SavedSession session) {
        WorktreePlace place = of(session.header().cwd());
        if (place == null || !place.isDropped()) {
            return Path.of(session.header().cwd());
        }
        // The folder may be one that only the worktree had.
        Path origin =
                Path.of(requireNonNull(records.get(place.id())).get("origin").string(""));
        Path folder = place.home();
        while (!Files.isDirectory(folder) && !folder.equals(origin) && folder.getParent() != null) {
            folder = folder.getParent();
        }
        return folder;
    }

    /** Tests for the sessions of a folder, with those of its worktrees. */
    public Predicate<SavedSession> listedUnder(Path folder) {
        Path real = PrivateFiles.realPath(folder);
        Predicate<SavedSession> own = SavedSession.in(folder);
        return session -> {
            WorktreePlace place = of(session.header().cwd());
            return own.test(session) || (place != null && place.home().equals(real));
        };
    }

    static void noteDropped(Folders folders, Worktrees.SavedWorktree known, boolean ofBatch) throws IOException {
        Path file = droppedRecord(folders, known.id());
        Json record = DROPPED.header()
                .with("origin", known.tree().origin().toString())
                .with("batch", ofBatch);
        PrivateFiles.ensure(file, record.toString().getBytes(UTF_8));
    }

    static Path droppedRecord(Folders folders, String id) {
        return folders.data().resolve("dropped-worktrees").resolve(id + ".json");
    }
}
