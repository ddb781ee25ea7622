package dev.reins.sessions.plan;

import dev.reins.client.model.McpServer;
import dev.reins.client.transport.Transport;
import dev.reins.store.input.UsageException;
import dev.reins.store.secrets.Secrets;
import dev.reins.store.settings.McpSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes the MCP servers of the settings ready for one session.
 *
 * @param localAgent finds the servers' programs; null if the agent works elsewhere, where they are its own to find
 */
public record UsableServers(
        Secrets secrets, Path workspace, @Nullable Transport localAgent) {

    /** Those that can be used. Each of the others gets a sentence, and stops nothing. */
    List<McpServer> among(List<McpSettings> servers, Consumer<String> leftOut) {
        List<McpServer> usable = new ArrayList<>();
        for (McpSettings server : servers) {
            try {
                usable.add(resolve(server));
            } catch (UsageException e) {
                leftOut.accept(
                        secrets.masker().text("The MCP server " + server.name() + " is left out. " + e.getMessage()));
            }
        }
        return usable;
    }

    /** A server that cannot be used is a {@link UsageException}, which says why. */
    public McpServer resolve(McpSettings server) {
        if (localAgent == null || !(server instanceof McpSettings.LocalServer local)) {
            return server.resolve(secrets, workspace);
        }
        McpServer.Stdio given = local.program(secrets, workspace);
        String program = localAgent.findProgram(given).orElseThrow(() -> missing(local, given.command()));
        return local.inItsFolder(
                new McpServer.Stdio(given.name(), program, given.args(), given.env()), secrets, workspace);
    }

    /** A whole command line in the place of the program may hold a token, so only its first word is repeated. */
    private static UsageException missing(McpSettings.LocalServer server, String command) {
        int space = command.indexOf(' ');
        String program = space < 0 ? command : "\"" + command.substring(0, space) + " …\"";
        String advice = command.startsWith("/")
                ? ", which was not found or is not executable. Correct the path."
                : ", which was not found on the PATH. Install it, or give its full path.";
        String hint = space < 0 ? "" : " Arguments go in args.";
        return server.command().location().mistake("names " + program + advice + hint);
    }
}
