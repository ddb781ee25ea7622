package dev.reins.sessions.worktrees;

import dev.reins.changes.Worktree;
import dev.reins.client.ToolObserver;
import dev.reins.client.model.Entry;
import dev.reins.client.model.ToolKind;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Tells a worktree which files an agent's tools edit, so that a drop does not take one of them for build output. */
public final class EditedFiles implements ToolObserver {
    private final Worktree worktree;
    private final Path workspace;
    private final Set<Path> noted = ConcurrentHashMap.newKeySet();

    public EditedFiles(Worktree worktree, Path workspace) {
        this.worktree = worktree;
        this.workspace = workspace;
    }

    @Override
    public void toolChanged(Entry.ToolCall call, List<String> paths, List<String> commands) {
        if (call.kind().equals(ToolKind.EDIT) || call.kind().equals(ToolKind.MOVE)) {
            paths.forEach(path -> note(workspace.resolve(path.replaceFirst("^file://", ""))));
        }
    }

    @Override
    public Runnable beforeServing(@Nullable Path file) {
        if (file != null) {
            note(file);
        }
        return () -> {};
    }

    private void note(Path file) {
        if (noted.add(file)) {
            worktree.noteEdited(file);
        }
    }
}
