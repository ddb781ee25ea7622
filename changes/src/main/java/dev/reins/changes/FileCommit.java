package dev.reins.changes;

import static java.util.Collections.disjoint;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Works out what a commit of the agent's changes alone holds for one file.
 *
 * @param path raw, from the repository's top
 * @param history the agent's moves, with the contents that the files had
 * @param onDisk the file as it is
 * @param head its entry in HEAD
 * @param working the entry that {@code git add} would give it
 */
record FileCommit(
        RepositoryBlobs repository,
        LooseBlobs loose,
        String path,
        List<VersionMove> history,
        FileVersion onDisk,
        FileVersion head,
        FileVersion working) {

    /** The entry to commit, which is HEAD's if the agent has nothing left there. Null if its lines are mixed with the user's. */
    @Nullable
    FileVersion entry() throws IOException {
        if (head.equals(working)) {
            return head;
        }
        for (int at = history.size() - 1; at >= 0 && head.hasContent(); at--) {
            if (filtered(history.get(at).to()).equals(head)) {
                return entryFrom(at + 1);
            } else if (filtered(history.get(at).from()).equals(head)) {
                return entryFrom(at);
            }
        }
        for (int start : uncommittedStarts()) {
            FileVersion entry = entryFrom(start);
            if (entry != null) {
                return entry;
            }
        }
        return null;
    }

    /**
     * The places in the history from which on it may be uncommitted, the latest first: behind each move since which a line has come
     * into HEAD, and the start. None is behind a move that is the last to have made an uncommitted change.
     */
    private List<Integer> uncommittedStarts() throws IOException {
        String committed = repository.text(head);
        String next = repository.text(working);
        if (!head.hasContent() || committed == null || next == null) {
            return List.of(0);
        }
        Set<String> added = KeptLines.gained(committed, next);
        Set<String> removed = KeptLines.gained(next, committed);
        List<Integer> starts = new ArrayList<>();
        for (int at = history.size() - 1; at >= 0; at--) {
            String before = repository.text(filtered(history.get(at).from()));
            String after = repository.text(filtered(history.get(at).to()));
            if (before == null || after == null) {
                break;
            }
            Set<String> inHead = KeptLines.gained(before, committed);
            boolean adds = takeOut(added, KeptLines.gained(before, after), inHead);
            if (takeOut(removed, KeptLines.gained(after, before), KeptLines.gained(committed, before)) || adds) {
                starts.clear();
            } else if (!disjoint(inHead, KeptLines.gained(before, after))
                    || !disjoint(inHead, KeptLines.gained(after, next))) {
                starts.add(at + 1);
            }
            next = before;
        }
        starts.add(0);
        return starts;
    }

    /** Takes the lines of a move out of the uncommitted ones, unless HEAD has them, and says whether there were any. */
    private static boolean takeOut(Set<String> uncommitted, Set<String> ofMove, Set<String> inHead) {
        return uncommitted.removeIf(line -> ofMove.contains(line) && !inHead.contains(line));
    }

    private @Nullable FileVersion entryFrom(int start) throws IOException {
        List<VersionMove> onUsers = new ArrayList<>();
        VersionMove change = NetAgentChanges.compose(history.subList(start, history.size()), loose, onUsers::add);
        if (change == null) {
            return head;
        } else if (working.isAbsent() || !change.to().hasContent()) {
            return working.isAbsent() && !change.to().hasContent() ? FileVersion.ABSENT : head;
        } else if (!onUsers.isEmpty()) {
            // If the user had only put the file back as HEAD has it, what the agent did before does not count.
            FileVersion found = onUsers.getLast().from();
            return filtered(found).equals(head)
                    ? entryFrom(history.stream().map(VersionMove::from).toList().lastIndexOf(found))
                    : null;
        }
        FileVersion before = filtered(change.from());
        FileVersion after = filtered(change.to());
        int mode = head.isAbsent() || before.mode() != after.mode() ? working.mode() : head.mode();
        if (before.blob().equals(head.blob()) && after.blob().equals(working.blob())) {
            return new FileVersion(mode, working.blob());
        } else if (head.hasContent()
                && (before.blob().equals(after.blob()) || before.blob().equals(working.blob()))) {
            return new FileVersion(mode, head.blob());
        } else if (head.isAbsent() && before.hasContent()) {
            return before.blob().equals(working.blob()) ? head : null;
        }
        return merged(before, after, mode);
    }

    private @Nullable FileVersion merged(FileVersion before, FileVersion after, int mode) throws IOException {
        String base = repository.text(before);
        String agents = repository.text(after);
        String committed = repository.text(head);
        String now = repository.text(working);
        if (base == null || agents == null || committed == null || now == null) {
            return null;
        }
        String kept = KeptLines.of(base, agents, now, repository.comparer());
        String result = kept == null ? null : repository.comparer().merge(base, committed, kept);
        // A merge may place a line that HEAD has already a second time.
        if (result == null || !KeptLines.gained(committed, now).containsAll(KeptLines.gained(committed, result))) {
            return null;
        }
        return result.isEmpty() && head.isAbsent() ? head : repository.put(result, mode);
    }

    /** Whether an entry is the file as the agent had it at some time, with nothing of the user's. */
    boolean isAgents(FileVersion entry) throws IOException {
        FileVersion agents = null;
        for (VersionMove move : history) {
            agents = move.from().equals(agents) || filtered(move.from()).equals(head) ? move.to() : null;
            if (agents != null && filtered(agents).equals(entry)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the file was as an entry has it when the agent changed it, so that the file has grown out of that entry. */
    boolean hasChanged(FileVersion entry) throws IOException {
        for (VersionMove move : history) {
            if (filtered(move.from()).equals(entry)) {
                return true;
            }
        }
        return false;
    }

    /** The raw content that the agent deleted or moved away, if that held uncommitted work of the user's. */
    @Nullable
    String deletedWork() throws IOException {
        VersionMove last = history.isEmpty() ? null : history.getLast();
        if (last == null
                || !working.isAbsent()
                || last.to().hasContent()
                || !last.from().hasContent()) {
            return null;
        }
        FileVersion deleted = filtered(last.from());
        return deleted.blob().equals(head.blob()) || isAgents(deleted) ? null : loose.read(last.from());
    }

    /** Whether it is a new file that began with most of this content, as after a rename. */
    boolean beganAs(String content) throws IOException {
        VersionMove first = history.stream()
                .filter(move -> !move.from().hasContent() && move.to().hasContent())
                .findFirst()
                .orElse(null);
        if (first == null || head.hasContent() || working.isAbsent()) {
            return false;
        }
        Set<String> lines = KeptLines.gained("", content);
        int all = lines.size();
        lines.retainAll(KeptLines.gained("", loose.read(first.to())));
        return all > 0 && 2 * lines.size() >= all;
    }

    /** A version from the snapshots as git would store it. */
    private FileVersion filtered(FileVersion version) throws IOException {
        if (!version.hasContent()) {
            return FileVersion.ABSENT;
        }
        int mode = Integer.parseInt(version.gitMode(), 8);
        if (version.blob().equals(onDisk.blob()) || version.blob().equals(head.blob())) {
            return new FileVersion(mode, version.blob().equals(onDisk.blob()) ? working.blob() : head.blob());
        }
        String content = loose.read(version);
        if (version.isFile()
                && onDisk.hasContent()
                && onDisk.blob().equals(working.blob())
                && content.indexOf('\r') < 0) {
            // Git stores this file as it is.
            return repository.remember(new FileVersion(mode, version.blob()), content);
        }
        return version.isFile() ? repository.putFiltered(content, mode, path) : repository.put(content, mode);
    }
}
