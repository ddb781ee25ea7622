package dev.reins.changes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reins.client.json.Json;
import dev.reins.client.system.PrivateFiles;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What Reins remembers of a worktree: what its set-up left, and what merges and conflicts there were. It is kept in a private
 * folder beside the worktree. None of it says that work is merged: that is judged from the checkout, and a state that is lost
 * only makes more work count as unmerged. Paths are raw.
 */
final class WorktreeState {
    private static final int VERSION = 1;
    private static final String EDITED = "edited.jsonl";
    private static final long PAUSE_NANOS = 1_000_000;
    private static final int MAX_PAUSES = 3000;

    /**
     * One earlier merge of one file.
     *
     * @param base the repository's mode and blob that the worktree's file was compared with
     * @param theirs the worktree's file then
     * @param before the checkout's file before that merge; null if that is not known
     * @param after the checkout's file after it
     */
    record PastMerge(
            FileVersion base, FileContent theirs, @Nullable FileContent before, FileContent after) {}

    /** The last conflict that a file had: the ids of its two sides, and the digests of its hunks so far. */
    record PastConflict(String ours, String theirs, Set<String> hunks) {}

    /** The ids of the files that were copied, or that the set-up changed; empty for one that it deleted. */
    final Map<String, String> prepared = new TreeMap<>();

    /** Oldest first. */
    final Map<String, List<PastMerge>> merges = new TreeMap<>();

    final Map<String, PastConflict> conflicts = new TreeMap<>();

    /** The commits that the worktree and its submodules were at when they were merged. */
    final Set<String> heads = new TreeSet<>();

    /** The files that an agent's tools were to edit. */
    final SortedSet<String> edited = new TreeSet<>();

    final Path worktree;

    private final Path folder;
    private long readyAt;

    private WorktreeState(Path worktree) throws IOException {
        this.worktree = worktree;
        this.folder = folderOf(worktree);
        Path list = folder.resolve(EDITED);
        if (Files.exists(list)) {
            new String(Files.readAllBytes(list), UTF_8)
                    .lines()
                    .map(line -> Json.parseOrAbsent(line).get("path").string(""))
                    .forEach(path -> edited.add(RawPaths.fromText(path)));
        }
    }

    /** Any process may add to the list at any time, so it is a file of its own. */
    static void noteEdited(Path worktree, String path) throws IOException {
        Path list = PrivateFiles.createFolders(folderOf(worktree)).resolve(EDITED);
        try (OutputStream out = new FileOutputStream(list.toFile(), true)) {
            Json line = Json.object("format", "reins-worktree-edit", "version", VERSION, "path", RawPaths.text(path));
            out.write((line + "\n").getBytes(UTF_8));
        }
    }

    static Path folderOf(Path worktree) {
        return worktree.resolveSibling(worktree.getFileName() + ".state");
    }

    static WorktreeState read(Path worktree) throws IOException {
        WorktreeState state = new WorktreeState(worktree);
        Path file = state.folder.resolve("state.json");
        Json stored =
                Files.exists(file) ? Json.parseOrAbsent(new String(Files.readAllBytes(file), UTF_8)) : Json.ABSENT;
        if (stored.get("version").integer(VERSION) > VERSION) {
            throw new IOException(file + " has format version " + stored.get("version") + ". Update Reins to open it");
        }
        try {
            state.take(stored);
            return state;
        } catch (NumberFormatException damaged) {
            return new WorktreeState(worktree);
        }
    }

    private void take(Json stored) {
        readyAt = Long.parseLong(stored.get("ready_at_ns").string("0"));
        stored.get("prepared").fields().forEach((path, id) -> prepared.put(RawPaths.fromText(path), id.string("")));
        heads.addAll(texts(stored.get("heads")));
        heads.removeIf(head -> !head.matches("\\p{XDigit}+"));
        for (Json merge : stored.get("merges").items()) {
            FileVersion base = FileVersion.parse(merge.get("base").string(""));
            add(
                    RawPaths.fromText(merge.get("path").string("")),
                    new PastMerge(base, kept(merge, "theirs"), kept(merge, "before"), kept(merge, "after")));
        }
        stored.get("conflicts")
                .fields()
                .forEach((path, conflict) -> conflicts.put(
                        RawPaths.fromText(path),
                        new PastConflict(
                                conflict.get("ours").string(""),
                                conflict.get("theirs").string(""),
                                texts(conflict.get("hunks")))));
    }

    private static Set<String> texts(Json array) {
        return array.items().stream().map(item -> item.string("")).collect(Collectors.toSet());
    }

    private FileContent kept(Json merge, String key) {
        FileVersion version = FileVersion.parse(merge.get(key).string(""));
        Path file = textFile(version);
        return FileContent.of(version, Files.isRegularFile(file) ? file : null);
    }

    private Path textFile(FileVersion version) {
        return folder.resolve("texts").resolve(version.blob());
    }

    private void add(String path, PastMerge merge) {
        merges.computeIfAbsent(path, key -> new ArrayList<>()).add(merge);
    }

    List<PastMerge> mergesOf(String path) {
        return merges.getOrDefault(path, List.of());
    }

    /** Adds a merge, and keeps the texts that a later one needs. */
    void addMerge(String path, PastMerge merge) throws IOException {
        for (FileContent side : List.of(merge.theirs(), merge.after())) {
            Path copy = textFile(side.version());
            if (side.isText() && !Files.exists(copy)) {
                PrivateFiles.createFolders(requireNonNull(copy.getParent()));
                FileTasks.replace(copy, Files.readAllBytes(requireNonNull(side.file())));
            }
        }
        add(path, merge);
    }

    void addConflict(String path, FileContent ours, FileContent theirs, List<ConflictHunk> hunks) {
        PastConflict last = conflicts.get(path);
        Set<String> digests = new TreeSet<>(last == null ? Set.of() : last.hunks());
        hunks.forEach(hunk -> digests.add(hunk.digest()));
        conflicts.put(
                path, new PastConflict(ours.version().blob(), theirs.version().blob(), digests));
    }

    /** Whether a file was last changed after the worktree was ready. */
    boolean isChangedSinceReady(FileStat stat) {
        return stat.changed() >= readyAt;
    }

    /** Notes the time, by the clock that stamps files. That moves in steps, so this waits for the next one. */
    void markReady() throws IOException {
        Path stamp = PrivateFiles.createFolders(folder).resolve("stamp");
        long first = touch(stamp);
        for (int i = 0; (readyAt = touch(stamp)) == first && i < MAX_PAUSES; i++) {
            LockSupport.parkNanos(PAUSE_NANOS);
        }
        Files.delete(stamp);
    }

    private static long touch(Path file) throws IOException {
        Files.deleteIfExists(file);
        return requireNonNull(FileStat.of(PrivateFiles.createFile(file))).changed();
    }

    void save() throws IOException {
        Map<String, String> ids = new TreeMap<>();
        prepared.forEach((path, id) -> ids.put(RawPaths.text(path), id));
        List<Json> past = new ArrayList<>();
        merges.forEach((path, all) -> all.forEach(merge -> past.add(Json.object(
                "path", RawPaths.text(path),
                "base", merge.base().text(),
                "theirs", merge.theirs().version().text(),
                "before", requireNonNull(merge.before()).version().text(),
                "after", merge.after().version().text()))));
        Map<String, Json> refused = new TreeMap<>();
        conflicts.forEach((path, conflict) -> refused.put(
                RawPaths.text(path),
                Json.object("ours", conflict.ours(), "theirs", conflict.theirs(), "hunks", conflict.hunks())));
        Json json = Json.object("format", "reins-worktree-state", "version", VERSION)
                .with("ready_at_ns", Long.toString(readyAt))
                .with("prepared", ids)
                .with("heads", heads)
                .with("merges", past)
                .with("conflicts", refused);
        PrivateFiles.createFolders(folder);
        FileTasks.replace(folder.resolve("state.json"), json.toString().getBytes(UTF_8));
    }
}
