package dev.reins.changes;

import java.io.IOException;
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
        for (int start = history.size(); start > 0 && head.hasContent(); start--) {
            FileVersion version = history.get(start - 1).to();
            if (version.blob().equals(head.blob()) && version.gitMode().equals(head.gitMode())) {
                return entryFrom(start);
            }
        }
        FileVersion entry = entryFrom(0);
        for (int start = history.size(); start > 0 && (entry == null || entry.equals(head)); start--) {
            if (isInHead(history.get(start - 1))) {
                return entryFrom(start);
            }
        }
        return entry;
    }

    /** Whether HEAD has the lines that a move added, so that it has been committed. */
    private boolean isInHead(VersionMove move) throws IOException {
        String before = repository.text(filtered(move.from()));
        FileVersion to = filtered(move.to());
        String after = repository.text(to);
        String committed = repository.text(head);
        if (head.isAbsent() || before == null || after == null || committed == null) {
            return head.hasContent() && to.blob().equals(head.blob());
        }
        Set<String> added = KeptLines.gained(before, after);
        return !added.isEmpty() && KeptLines.gained(before, committed).containsAll(added);
    }

    private @Nullable FileVersion entryFrom(int start) throws IOException {
        VersionMove change = NetAgentChanges.compose(history.subList(start, history.size()), loose);
        if (change == null) {
            return head;
        } else if (working.isAbsent() || !change.to().hasContent()) {
            return working.isAbsent() && !change.to().hasContent() ? FileVersion.ABSENT : head;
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
        if (result == null || !KeptLines.gained("", now).containsAll(KeptLines.gained(committed, result))) {
            return null;
        }
        return result.isEmpty() && head.isAbsent() ? head : repository.put(result, mode);
    }

    /** Whether an entry is the file as the agent had it at some time, with nothing of the user's. The agent has then staged it. */
    boolean isAgents(FileVersion entry) throws IOException {
        for (int end = 1; end <= history.size(); end++) {
            VersionMove change = NetAgentChanges.compose(history.subList(0, end), loose);
            if (change != null && filtered(change.to()).equals(entry)) {
                return filtered(change.from()).equals(head);
            }
        }
        return false;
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
        return version.isFile() ? repository.putFiltered(content, mode, path) : repository.put(content, mode);
    }
}
