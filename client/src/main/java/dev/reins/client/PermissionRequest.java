package dev.reins.client;

import dev.reins.client.model.Question;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request for permission and what Reins worked out about it, for a {@link Reviewer} or a {@link PermissionInterceptor}.
 * All of its text comes from the agent.
 *
 * @param permission the question, as a person would get it
 * @param roots where the folders of the workspace really are, the session's own first
 * @param tool the agent's name for the tool, if it gives one
 * @param command the command line, if there is one
 * @param cwd the folder that the tool works in
 * @param paths the files that the request names. One that leads nowhere is left out
 */
public record PermissionRequest(
        Question.Permission permission,
        List<Path> roots,
        @Nullable String tool,
        @Nullable String command,
        Place cwd,
        List<Place> paths) {

    /** Where a path really leads, and whether that is inside the workspace. */
    public record Place(Path path, boolean inside) {}
}
