package dev.reins.sessions.undo;

import static java.util.Objects.requireNonNullElse;

import dev.reins.changes.FileTasks;
import dev.reins.changes.Ledger;
import dev.reins.changes.LedgerOptions;
import dev.reins.changes.MergeRecord;
import dev.reins.changes.RecordedTurn;
import dev.reins.changes.RestoreRequest;
import dev.reins.changes.RestoreResult;
import dev.reins.client.conventions.Sha256;
import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import dev.reins.sessions.Workbench;
import dev.reins.store.history.SavedSession;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps the recent merges of worktrees, so that an undo in a checkout can take them back. */
public record MergeHistory(Workbench workbench) {
    private static final Duration KEPT = Duration.ofDays(30);

    /** One merge into a checkout. Its store's name is its time, a dash and the worktree's id. */
    public record Merge(Path store, Path checkout) {
        public String worktree() {
            String name = String.valueOf(store.getFileName());
            return name.substring(name.indexOf('-') + 1);
        }
    }

    /** Held while a merge, or its undo, plans and writes. */
    public Path lockFile() {
        return workbench.folders().data().resolve("worktree-merges.lock");
    }

    /** Where to record the next merge into a checkout. Those that are past their time go now. */
    public MergeRecord next(Path checkout, String worktree) throws IOException {
        long now = workbench.clock().millis();
        for (File project : list(folder())) {
            for (File store : list(project.toPath())) {
                if (now - Ledger.lastWritten(store.toPath()).toEpochMilli() > KEPT.toMillis()) {
                    PrivateFiles.deleteTree(store.toPath());
                }
            }
        }
        return new MergeRecord(folderOf(checkout).resolve(now + "-" + worktree), options());
    }

    /**
     * The merge that an undo or a redo in a folder means, or null if it means a session.
     *
     * @param latestSession gives the latest one that works in the checkout itself, whose own steps go first if they are later
     * @param typed the request's paths, as the user gave them
     */
    public @Nullable Merge meantBy(
            Path folder,
            RestoreRequest.Direction direction,
            List<String> typed,
            Supplier<@Nullable SavedSession> latestSession) {
        boolean undo = direction == RestoreRequest.Direction.UNDO;
        Merge latest = null;
        Instant time = Instant.MIN;
        for (Merge merge : into(folder)) {
            Ledger ledger = ledger(merge);
            List<String> paths = paths(merge, typed);
            Instant step = latestStep(ledger, merge.store, undo);
            if (step.isAfter(time) && paths.stream().allMatch(ledger::sawChange)) {
                latest = merge;
                time = step;
            }
        }
        SavedSession session = latest == null ? null : latestSession.get();
        if (session == null) {
            return latest;
        }
        Ledger own = new Ledgers(workbench).read(session);
        List<String> paths = SnapshotPaths.in(Path.of(session.header().cwd()), here(), home(), typed);
        boolean sessionIsLater = paths.stream().allMatch(own::sawChange)
                && latestStep(own, workbench.history().snapshots(session.id()), undo)
                        .isAfter(time);
        return sessionIsLater ? null : latest;
    }

    /** When a merge into the checkout around a folder was last made, undone or redone; the earliest instant if none was. */
    public Instant lastUsed(Path folder) {
        return into(folder).stream()
                .map(merge -> Ledger.lastWritten(merge.store))
                .max(Comparator.naturalOrder())
                .orElse(Instant.MIN);
    }

    private List<Merge> into(Path folder) {
        for (Path top = PrivateFiles.realPath(folder); top != null; top = top.getParent()) {
            if (Files.exists(top.resolve(".git"))) {
                Path checkout = top;
                return list(folderOf(top)).stream()
                        .map(store -> new Merge(store.toPath(), checkout))
                        .toList();
            }
        }
        return List.of();
    }

    /** When the step was made that an undo, or a redo, would take back; the earliest instant if there is none. */
    private static Instant latestStep(Ledger ledger, Path store, boolean undo) {
        if (!undo) {
            return ledger.canRedo() ? Ledger.lastWritten(store) : Instant.MIN;
        }
        return ledger.turns().stream()
                .filter(turn -> turn.undoable() > 0)
                .map(RecordedTurn::ended)
                .max(Comparator.naturalOrder())
                .orElse(Instant.MIN);
    }

    /** Typed paths as the merge has them. */
    public List<String> paths(Merge merge, List<String> typed) {
        return SnapshotPaths.in(merge.checkout, here(), home(), typed);
    }

    public RestoreResult restore(Merge merge, RestoreRequest request) {
        try {
            return LockFile.locked(lockFile(), () -> ledger(merge).restore(request));
        } catch (IOException e) {
            throw FileTasks.failure("wait for other merges", e);
        }
    }

    private Ledger ledger(Merge merge) {
        return Ledger.open(merge.store, merge.checkout, options());
    }

    private LedgerOptions options() {
        return new Ledgers(workbench).options(List.of());
    }

    private static Path here() {
        return Path.of("").toAbsolutePath();
    }

    private Path home() {
        return workbench.environment().userHome();
    }

    private Path folder() {
        return workbench.folders().data().resolve("merges");
    }

    private Path folderOf(Path checkout) {
        return folder().resolve(Sha256.shortHex(checkout.toString()));
    }

    private static List<File> list(Path folder) {
        return Arrays.asList(requireNonNullElse(folder.toFile().listFiles(), new File[0]));
    }
}
