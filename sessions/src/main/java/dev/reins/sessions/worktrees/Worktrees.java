package dev.reins.sessions.worktrees;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.changes.ChangesException;
import dev.reins.changes.Worktree;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.system.PrivateFiles;
import dev.reins.sessions.Workbench;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One user's worktrees: for each, a folder {@code worktrees/ID} under the data folder and a record {@code ID.json}. */
public final class Worktrees {
    private static final String RECORD = ".json";

    /** A worktree and our id for it. */
    public record SavedWorktree(String id, Worktree tree) {
        /** The folder that it was made from. */
        public Path home() {
            return tree.origin().resolve(tree.path().relativize(tree.cwd()));
        }

        public Json toJson() {
            return Json.object(
                    "id", id,
                    "path", tree.path().toString(),
                    "branch", tree.branch(),
                    "origin", tree.origin().toString());
        }
    }

    private final Workbench workbench;
    private final Path folder;
    private final Map<String, String> env;

    public Worktrees(Workbench workbench) {
        this.workbench = workbench;
        this.folder = workbench.folders().worktrees();
        this.env = workbench.environment().env();
    }

    /** Makes a worktree of the workspace's current commit, on a branch of its own. */
    public SavedWorktree create(Path workspace) {
        return create(workspace, null, _ -> {});
    }

    /** The same, of another commit if one is given, and where {@code planned} hears the id before anything has that id. */
    public SavedWorktree create(Path workspace, @Nullable String commit, Consumer<String> planned) {
        String id = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
        planned.accept(id);
        Worktree tree;
        try {
            tree = Worktree.create(
                    workspace, commit, folder.resolve(id), "reins/" + id, env, coming -> note(id, coming));
        } catch (ChangesException e) {
            forget(id);
            throw e;
        }
        if (tree.leftWorkBehind()) {
            workbench.warn(WorktreeText.LEFT_BEHIND);
        }
        return new SavedWorktree(id, tree);
    }

    /** As {@link #create(Path)}, but for a workspace that is itself in a worktree it starts from that one's original folder. */
    public SavedWorktree createBeside(Path workspace) {
        SavedWorktree around = around(workspace);
        return create(around == null ? workspace : around.home());
    }

    private void note(String id, Worktree tree) {
        try {
            PrivateFiles.createFolders(folder);
            PrivateFiles.replace(record(id), tree.toJson().toString().getBytes(UTF_8));
        } catch (IOException e) {
            throw new AcpException("The worktree cannot be recorded: " + PrivateFiles.cause(e) + ".", e);
        }
    }

    public List<SavedWorktree> list() {
        return Arrays.stream(Objects.requireNonNullElse(folder.toFile().list(), new String[0]))
                .filter(name -> name.matches("\\p{XDigit}+\\" + RECORD))
                .sorted()
                .map(name -> read(name.substring(0, name.length() - RECORD.length())))
                .filter(Objects::nonNull)
                .toList();
    }

    private @Nullable SavedWorktree read(String id) {
        try {
            return new SavedWorktree(id, Worktree.fromJson(Json.parse(Files.readString(record(id))), env));
        } catch (IOException | IllegalArgumentException | ChangesException e) {
            workbench.warn("The worktree " + id + " is left out, because " + record(id) + " cannot be read: "
                    + e.getMessage());
            return null;
        }
    }

    /** Whether a workspace lies where worktrees are kept, whether or not it is still there. */
    public boolean isPlaceFor(String workspace) {
        return workspace.startsWith(folder + "/");
    }

    /** The one that a workspace lies in, if any. */
    public @Nullable SavedWorktree around(Path workspace) {
        return list().stream()
                .filter(known -> workspace.startsWith(known.tree().path()))
                .findFirst()
                .orElse(null);
    }

    /** By a unique start of its id, or of the id of a session that works in it. */
    public SavedWorktree find(String typed) {
        List<SavedWorktree> matches = list().stream()
                .filter(known -> !typed.isBlank() && known.id().startsWith(typed.strip()))
                .toList();
        if (matches.size() > 1) {
            throw new UsageException("Several worktrees have an id that starts with " + typed + ". Give more of it.");
        }
        SavedSession session = matches.isEmpty() ? workbench.history().findOrNull(typed) : null;
        if (matches.isEmpty() && session == null) {
            throw new UsageException("There is no worktree \"" + typed + "\". `reins worktree` lists them.");
        }
        return session == null ? matches.getFirst() : of(session);
    }

    public SavedWorktree of(SavedSession session) {
        SavedWorktree known = around(Path.of(session.header().cwd()));
        if (known == null) {
            throw new UsageException("The session " + session.shortId() + " has no worktree.");
        }
        return known;
    }

    /** The sessions that work in it, the latest first. */
    public static List<SavedSession> sessions(SavedWorktree known, List<SavedSession> all) {
        Path root = known.tree().path();
        return all.stream()
                .filter(session -> Path.of(session.header().cwd()).startsWith(root))
                .toList();
    }

    /** Removes it with its branch. That fails while a session is open in it, and without force if it has unmerged work. */
    public void drop(SavedWorktree known, boolean force) {
        for (SavedSession session : sessions(known, workbench.history().list())) {
            if (workbench.history().unlessOpen(session, () -> true) == null) {
                throw new AcpException(
                        "The session " + session.shortId() + " is open in that worktree. Close it first.");
            }
        }
        discard(known, force);
    }

    /** As {@link #drop}, for a caller that knows that no session is open in it. */
    public void discard(SavedWorktree known, boolean force) {
        known.tree().drop(force);
        forget(known.id());
    }

    private void forget(String id) {
        try {
            Files.deleteIfExists(record(id));
        } catch (IOException e) {
            throw new AcpException("The worktree is gone, but not its record: " + PrivateFiles.cause(e) + ".", e);
        }
    }

    /** Drops one that holds no work and no conversation, and tells whether it did. */
    public boolean dropIfUnused(SavedWorktree known) {
        try {
            if (sessions(known, workbench.history().list()).stream().allMatch(SavedSession::empty)) {
                drop(known, false);
                return true;
            }
        } catch (ChangesException | AcpException inUse) {
            // It stays, and is listed.
        }
        return false;
    }

    private Path record(String id) {
        return folder.resolve(id + RECORD);
    }
}
