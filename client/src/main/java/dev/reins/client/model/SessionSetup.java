package dev.reins.client.model;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a session is opened with. A part that the agent cannot take is left out, with a notice in the session.
 *
 * @param cwd the workspace
 * @param additionalDirectories further roots; a relative one starts at the workspace
 * @param instructions text to add to the agent's system prompt
 */
public record SessionSetup(
        Path cwd,
        List<Path> additionalDirectories,
        List<McpServer> mcpServers,
        @Nullable String instructions) {

    /** Makes every path absolute. */
    public SessionSetup {
        cwd = tidy(cwd.toAbsolutePath());
        List<Path> roots = new ArrayList<>();
        for (Path directory : additionalDirectories) {
            roots.add(tidy(cwd.resolve(directory)));
        }
        additionalDirectories = List.copyOf(roots);
        mcpServers = List.copyOf(mcpServers);
    }

    /** Drops each "." but keeps "..", whose meaning depends on links. */
    private static Path tidy(Path absolute) {
        Path tidied = requireNonNull(absolute.getRoot());
        for (Path name : absolute) {
            tidied = name.toString().equals(".") ? tidied : tidied.resolve(name);
        }
        return tidied;
    }

    /** A workspace and nothing else. */
    public static SessionSetup in(Path cwd) {
        return new SessionSetup(cwd, List.of(), List.of(), null);
    }

    /** This set-up with these further roots. */
    public SessionSetup withAdditionalDirectories(List<Path> directories) {
        return new SessionSetup(cwd, directories, mcpServers, instructions);
    }

    /** This set-up with these MCP servers. */
    public SessionSetup withMcpServers(List<McpServer> servers) {
        return new SessionSetup(cwd, additionalDirectories, servers, instructions);
    }

    /** This set-up with text to add to the agent's system prompt. */
    public SessionSetup withInstructions(String text) {
        return new SessionSetup(cwd, additionalDirectories, mcpServers, text);
    }
}
