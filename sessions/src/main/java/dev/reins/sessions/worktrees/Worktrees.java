package dev.reins.sessions.worktrees;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reins.changes.ChangesException;
import dev.reins.changes.Worktree;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.undo.Ledgers;
import dev.reins.sessions.undo.MergeHistory;
import dev.reins.store.history.SavedSession;
import dev.reins.store.home.Folders;
import dev.reins.store.input.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One user's worktrees: for each, a folder {@code worktrees/ID} under the data folder and a record {@code ID.json}. A
 * {@link WorktreeMaker} makes new ones.
 */
public final class Worktrees {
    private static final String RECORD = ".json";

    /**
     * A worktree and our id for it.
     *
     * @param port the first of its ten; null for one of an earlier release, until a session starts in it
     */
    public record SavedWorktree(
            String id, Worktree tree, @Nullable Integer port) {
        /** The folder that it was made from. */
        public Path home() {
            return tree.origin().resolve(tree.path().relativize(tree.cwd()));
        }

        public boolean contains(Path workspace) {
            return workspace.startsWith(tree.path())
                    || PrivateFiles.realPath(workspace).startsWith(tree.path());
        }

        /** What its set-up, its agents, their terminals and a task's check get. */
        public Map<String, String> variables() {
            return Map.of(
                    "REINS_PORT", String.valueOf(requireNonNull(port)),
                    "REINS_WORKTREE", tree.path().toString(),
                    "REINS_ORIGIN", tree.origin().toString());
        }

        public Json toJson() {
            return Json.object(
                    "id", id,
                    "path", tree.path().toString(),
                    "branch", tree.branch(),
                    "origin", tree.origin().toString(),
                    "base", tree.start(),
                    "port", Json.of(port));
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

    /** Checks out a bare worktree. {@code branch} is as in a {@link WorktreeRequest}. */
    SavedWorktree create(Path workspace, String commit, @Nullable String branch, Consumer<String> planned) {
        String id = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
        String name = branch == null ? "reins/" + id : branch.replace(WorktreeRequest.ID, id);
        planned.accept(id);
        try {
            Worktree tree =
                    Worktree.create(workspace, commit, folder.resolve(id), name, env, coming -> note(id, coming));
            new Ledgers(workbench).noteCheckout(tree.path());
            return note(id, tree);
        } catch (ChangesException e) {
            forget(id);
            throw e;
        }
    }

    /** Writes the record with its ports, unless it has them already. The lock keeps two processes from choosing the same. */
    private SavedWorktree note(String id, Worktree tree) {
        try {
            PrivateFiles.createFolders(folder);
            return LockFile.locked(recordsLock(workbench.folders()), () -> {
                Integer port = portOf(id);
                if (port == null) {
                    port = WorktreePorts.choose(ids().stream().map(this::portOf).collect(Collectors.toSet()));
                    PrivateFiles.replace(
                            record(id),
                            tree.toJson().with("port", port).toString().getBytes(UTF_8));
                }
                return new SavedWorktree(id, tree, port);
            });
        } catch (IOException e) {
            throw new AcpException("The worktree cannot be recorded: " + PrivateFiles.cause(e) + ".", e);
        }
    }

    private @Nullable Integer portOf(String id) {
        try {
            return portIn(Json.parseOrAbsent(Files.readString(record(id))));
        } catch (IOException none) {
            return null;
        }
    }

    private static @Nullable Integer portIn(Json record) {
        Long port = record.get("port").integer();
        return port == null ? null : Integer.valueOf(port.intValue());
    }

    static Path recordsLock(Folders folders) {
        return folders.data().resolve("worktrees.lock");
    }

    /** The variables of the worktree that a workspace lies in; none if it is in no worktree. */
    public Map<String, String> variablesIn(Path workspace) {
        SavedWorktree known = around(workspace);
        return known == null ? Map.of() : (known.port() != null ? known : note(known.id(), known.tree())).variables();
    }

    /** The folder itself or, for one in a worktree, the folder that this was made from. New worktrees start there. */
    public Path homeOf(Path workspace) {
        SavedWorktree around = around(workspace);
        return around == null ? workspace : around.home();
    }

    /** Where the output of its set-up is, if it had one. */
    public Path setupLog(SavedWorktree known) {
        return workbench.folders().cache().resolve("setup-logs").resolve(known.id() + ".log");
    }

    /** Those that have a record, in order. */
    public List<String> ids() {
        return Arrays.stream(Objects.requireNonNullElse(folder.toFile().list(), new String[0]))
                .filter(name -> name.matches("\\p{XDigit}+\\" + RECORD))
                .map(name -> name.substring(0, name.length() - RECORD.length()))
                .sorted()
                .toList();
    }

    public List<SavedWorktree> list() {
        return ids().stream().map(this::read).filter(Objects::nonNull).toList();
    }

    private @Nullable SavedWorktree read(String id) {
        try {
            Json stored = Json.parse(Files.readString(record(id)));
            return new SavedWorktree(id, Worktree.fromJson(stored, env), portIn(stored));
        } catch (NoSuchFileException droppedMeanwhile) {
            return null;
        } catch (IOException | IllegalArgumentException | ChangesException e) {
            workbench.warn("The worktree " + id + " is left out, because " + record(id) + " cannot be read: "
                    + e.getMessage());
            return null;
        }
    }

    /** The one that a workspace lies in, if any. */
    public @Nullable SavedWorktree around(Path workspace) {
        Path all = PrivateFiles.realPath(folder);
        Path real = PrivateFiles.realPath(workspace);
        return real.startsWith(all) && !real.equals(all)
                ? read(all.relativize(real).getName(0).toString())
                : null;
    }

    /** By its branch, by a unique start of its id, or by that of the id of a session that works in it. */
    public SavedWorktree find(String typed) {
        List<SavedWorktree> all = list();
        List<SavedWorktree> named = all.stream()
                .filter(known -> known.tree().branch().equals(typed))
                .toList();
        if (named.size() > 1) {
            throw new UsageException("Several projects have a worktree on the branch " + typed + ". Give its id.");
        }
        List<SavedWorktree> matches = !named.isEmpty()
                ? named
                : all.stream()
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

    /** Brings its work back. Merges take turns, since each plans against the checkout that the one before has left. */
    public Worktree.BroughtBack merge(SavedWorktree known, Worktree.MergeOptions options) {
        try {
            MergeHistory merges = new MergeHistory(workbench);
            return LockFile.locked(
                    merges.lockFile(),
                    () -> known.tree()
                            .bringBack(options, merges.next(known.tree().origin(), known.id())));
        } catch (IOException e) {
            throw new AcpException("The merge did not start: " + PrivateFiles.cause(e) + ".", e);
        }
    }

    /**
     * Removes it with its branch, after which its sessions go on in the original folder. That fails while a session is open in it,
     * and without force if it has unmerged work.
     */
    public void drop(SavedWorktree known, boolean force) {
        new WorktreeGuards(workbench).requireDroppable(known, null);
        retire(known, force, false);
    }

    /** Removes the worktree of a batch's task, whose session is closed and whose work is in a patch. */
    public void discard(SavedWorktree known) {
        retire(known, true, true);
    }

    private void retire(SavedWorktree known, boolean force, boolean ofBatch) {
        known.tree().drop(force, ofBatch ? null : new KeptBuildOutput(workbench).placeFor(known.id()));
        try {
            WorktreePlaces.noteDropped(workbench.folders(), known, ofBatch);
            Files.deleteIfExists(setupLog(known));
        } catch (IOException e) {
            workbench.warn("To go on with the worktree's sessions, add --cwd: " + PrivateFiles.cause(e) + ".");
        }
        forget(known.id());
    }

    /** Removes one that no session has worked in. The log of its set-up stays. */
    void remove(SavedWorktree known) {
        known.tree().drop(true);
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
