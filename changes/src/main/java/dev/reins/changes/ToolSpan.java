package dev.reins.changes;

import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A time in which one of the agent's tools could write. The times are the system's, which stamps the files.
 *
 * @param path the absolute file or folder that the tool names; null if it can write anywhere, as a command can
 * @param to null while it runs
 * @param granted whether the span begins with a permission, before which the tool cannot have written. Any other start is
 *     only when Reins heard of the tool, which may be a little after its write
 * @param completed whether the agent has said that the tool, which is one that writes files, did its work
 */
public record ToolSpan(
        @Nullable Path path, Instant from, @Nullable Instant to, boolean granted, boolean completed) {}
