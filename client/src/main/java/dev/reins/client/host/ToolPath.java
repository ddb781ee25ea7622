package dev.reins.client.host;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A path that a tool is given.
 *
 * @param real where it leads, or null if there is no telling
 * @param names every absolute path that it goes by: the real one, and those before its links are followed
 * @param start where paths that are relative to it begin
 * @param inside whether it is sure to lead into the workspace
 */
public record ToolPath(@Nullable Path real, List<Path> names, Path start, boolean inside) {}
