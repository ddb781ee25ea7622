package dev.reins.client.model;

import dev.reins.client.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that a tool call shows. */
public sealed interface ToolContent {
    /** Text, an image or other ordinary content. */
    record Output(Content content) implements ToolContent {}

    /** Changes to files. A v1 agent gives each file's old and new text; a v2 agent may give one patch in git's format. */
    record Diff(List<Change> changes, @Nullable String patch) implements ToolContent {}

    /**
     * A change to one file.
     *
     * @param operation usually {@code add}, {@code delete}, {@code modify}, {@code move} or {@code copy}
     * @param oldPath the source of a move or copy
     */
    record Change(
            String operation,
            String path,
            @Nullable String oldPath,
            @Nullable String oldText,
            @Nullable String newText) {}

    /** A command's output, which is in the {@link Entry.Terminal} with this id. */
    record Terminal(String entryId) implements ToolContent {}

    /** The work of a subagent. */
    record Subagent(String sessionId) implements ToolContent {}

    /** A kind of content that this version does not know. */
    record Unknown(Json json) implements ToolContent {}
}
