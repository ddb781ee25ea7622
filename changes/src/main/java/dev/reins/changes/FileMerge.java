package dev.reins.changes;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The three-way merge of one file: the checkout's ("ours"), the worktree's ("theirs") and their base.
 *
 * <p>What an earlier merge brought becomes the base, as far as the checkout still has it. So the worktree can go on changing the
 * same lines, and the user can edit them, while lines that the user has taken out again are brought once more.
 */
final class FileMerge {
    private static final int EXECUTE = 0111;

    /** Reads a blob of the repository. */
    @FunctionalInterface
    interface BlobLoader {
        FileContent load(FileVersion blob) throws IOException;
    }

    /** What is known of a file from before. */
    record FileHistory(List<WorktreeState.PastMerge> merges, WorktreeState.@Nullable PastConflict conflict) {}

    final String path;
    final FileVersion baseBlob;
    final FileContent ours;
    final FileContent theirs;

    /** Whether git ignores the file on either side. Then it is taken whole or not at all, and its lines are shown nowhere. */
    final boolean ignored;

    /** What the checkout is to have; null while there is a conflict. */
    @Nullable
    FileContent result;

    /** The conflicts that were found, also once they are resolved. There are none unless the file is text. */
    List<ConflictHunk> hunks = List.of();

    /** Whether lines that an earlier merge brought have since given way to others of the user's, which stay. */
    boolean superseded;

    /** Whether the result is that of {@link #resolve}. */
    boolean resolved;

    /** The earlier merge that the checkout still holds, if any. */
    WorktreeState.@Nullable PastMerge builtOn;

    private final BlobLoader blobs;
    private final FileHistory history;
    private final MergeScratch scratch;

    /** Ours, with those parts of an earlier merge put back that the user has taken out. */
    private FileContent completed;

    private FileContent base = FileContent.ABSENT;

    FileMerge(
            String path,
            FileVersion baseBlob,
            FileContent ours,
            FileContent theirs,
            boolean ignored,
            BlobLoader blobs,
            FileHistory history,
            MergeScratch scratch) {
        this.path = path;
        this.baseBlob = baseBlob;
        this.ours = ours;
        this.theirs = theirs;
        this.ignored = ignored;
        this.blobs = blobs;
        this.history = history;
        this.scratch = scratch;
        this.completed = ours;
    }

    /** Finds the result or the conflicts. With {@code alike}, git sees no difference between the sides but perhaps the mode. */
    void compare(boolean alike) throws IOException {
        if (alike || ours.sameAs(theirs)) {
            setResult(ours);
            return;
        }
        base = base();
        for (WorktreeState.PastMerge past : history.merges().reversed()) {
            FileContent brought = rebased(past);
            if (brought != null && buildOn(past, brought)) {
                builtOn = past;
                base = brought;
                break;
            }
        }
        merge();
    }

    FileContent base() throws IOException {
        return blobs.load(baseBlob);
    }

    /** What an earlier merge brought, on the present base. Null if the worktree has since moved to a base that contradicts it. */
    private @Nullable FileContent rebased(WorktreeState.PastMerge past) throws IOException {
        if (past.base().blob().equals(baseBlob.blob())) {
            return past.theirs();
        }
        FileContent old;
        try {
            old = blobs.load(past.base());
        } catch (InterruptedIOException e) {
            throw e;
        } catch (IOException collected) {
            return null;
        }
        return isText(base, old, past.theirs())
                        && scratch.conflicts(base, old, past.theirs()).isEmpty()
                ? scratch.merge(base, old, past.theirs(), Worktree.Resolution.NONE)
                : null;
    }

    /** Tells whether the checkout is still based on an earlier merge, and notes how it has departed from that. */
    private boolean buildOn(WorktreeState.PastMerge past, FileContent brought) throws IOException {
        FileContent before = past.before();
        if (brought.sameAs(base) || ours.sameAs(past.after()) || ours.sameAs(brought)) {
            return true;
        } else if (ours.sameAs(base) || (before != null && ours.sameAs(before))) {
            return false;
        } else if (!isText(ours, base, brought)) {
            superseded = true;
            return true;
        }
        Set<String> settled = new HashSet<>();
        Set<List<String>> marked = new HashSet<>();
        if (past.after().isText() && !past.after().sameAs(brought)) {
            for (ConflictHunk hunk : scratch.conflicts(past.after(), base, brought)) {
                settled.add(hunk.digest());
                if (hunk.hasMarkers()) {
                    marked.add(hunk.theirs());
                }
            }
        }
        List<ConflictHunk> departures = scratch.conflicts(ours, base, brought).stream()
                .filter(hunk -> !settled.contains(hunk.digest()) && !hunk.oursHasTheirLines())
                .toList();
        if (departures.stream()
                .anyMatch(hunk -> wasReported(hunk) || (hunk.oursHasRemovedLines() && !hunk.oursResemblesTheirs()))) {
            return false;
        }
        // Whatever the user has put in the place of markers settles that conflict.
        superseded =
                !departures.stream().allMatch(hunk -> hunk.oursResemblesTheirs() || marked.contains(hunk.theirs()));
        completed = scratch.merge(ours, base, brought, Worktree.Resolution.OURS);
        return true;
    }

    private void merge() throws IOException {
        result = null;
        if (theirs.sameAs(base) || theirs.sameAs(completed)) {
            setResult(completed);
        } else if (completed.sameAs(base)) {
            setResult(theirs);
        } else if (isText(completed, base, theirs)) {
            List<ConflictHunk> found = scratch.conflicts(completed, base, theirs);
            if (found.stream().anyMatch(ConflictHunk::hasMarkers)) {
                hunks = found;
            } else if (found.stream().allMatch(this::isCombinedInOurs)) {
                setResult(scratch.merge(completed, base, theirs, Worktree.Resolution.OURS));
            } else if (found.stream().allMatch(this::isCombinedInTheirs)) {
                setResult(scratch.merge(completed, base, theirs, Worktree.Resolution.THEIRS));
            } else {
                hunks = found;
            }
        }
    }

    /** Words count only for lines that were edited after their conflict was reported. Otherwise they may agree by chance. */
    private boolean isCombinedInOurs(ConflictHunk hunk) {
        WorktreeState.PastConflict last = history.conflict();
        boolean edited = last != null
                && !wasReported(hunk)
                && !last.ours().equals(ours.version().blob());
        return hunk.oursHasTheirLines() || (edited && hunk.oursHasTheirChange());
    }

    private boolean isCombinedInTheirs(ConflictHunk hunk) {
        WorktreeState.PastConflict last = history.conflict();
        boolean edited = last != null
                && !wasReported(hunk)
                && !last.theirs().equals(theirs.version().blob());
        return hunk.swapped().oursHasTheirLines() || (edited && hunk.swapped().oursHasTheirChange());
    }

    private boolean wasReported(ConflictHunk hunk) {
        WorktreeState.PastConflict last = history.conflict();
        return last != null && last.hunks().contains(hunk.digest());
    }

    /** Merges as if there had been no earlier merge, so that lines that were {@link #superseded} are a conflict. */
    void reopen() throws IOException {
        superseded = false;
        builtOn = null;
        completed = ours;
        base = base();
        merge();
    }

    /** Settles the conflict. Markers settle only that of a text. */
    void resolve(Worktree.Resolution resolution) throws IOException {
        if (!hunks.isEmpty()) {
            setResult(scratch.merge(completed, base, theirs, resolution));
        } else if (resolution != Worktree.Resolution.MARKERS) {
            setResult(resolution == Worktree.Resolution.OURS ? ours : theirs);
        }
        resolved = result != null;
    }

    /** Leaves the checkout's file as it is, because something else there is in the way of the result. */
    void keepOurs() {
        result = ours;
        resolved = true;
    }

    /** A file keeps the user's permission bits, and takes only the worktree's change to the execute bit. */
    private void setResult(FileContent content) {
        if (!content.version().isFile() || !ours.version().isFile()) {
            result = content;
            return;
        }
        int mode = ours.version().mode();
        boolean executable = isExecutable(theirs.version());
        boolean changed = baseBlob.isAbsent() ? executable : executable != isExecutable(baseBlob);
        if (!history.merges().isEmpty()) {
            changed |= executable
                    != isExecutable(history.merges().getLast().theirs().version());
        }
        if (changed && theirs.version().isFile() && executable != isExecutable(ours.version())) {
            mode = withExecutable(mode, executable);
        }
        result = content.withMode(mode);
    }

    static boolean isExecutable(FileVersion version) {
        return (version.mode() & 0100) != 0;
    }

    static int withExecutable(int mode, boolean executable) {
        return executable ? mode | ((mode & 0444) >> 2) : mode & ~EXECUTE;
    }

    private boolean isText(FileContent one, FileContent common, FileContent other) throws IOException {
        return !ignored && MergeScratch.areText(one, common, other);
    }

    boolean changesCheckout() {
        return result != null && !result.version().equals(ours.version());
    }

    /** The conflict as the faces show it. */
    Worktree.Conflict conflict() {
        String reason;
        if (ours.isAbsent() || theirs.isAbsent()) {
            reason = ours.isAbsent()
                    ? "you deleted it, and the worktree changed it"
                    : "you changed it, and the worktree deleted it";
        } else {
            String kind = ignored ? ", and git ignores it" : hunks.isEmpty() ? ", and it is not text" : "";
            reason = (baseBlob.isAbsent() ? "both added it" : "both changed it") + kind;
        }
        return new Worktree.Conflict(
                RawPaths.text(path),
                reason,
                hunks.stream().map(ConflictHunk::readable).toList());
    }
}
