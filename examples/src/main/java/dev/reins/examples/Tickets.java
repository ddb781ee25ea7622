package dev.reins.examples;

import dev.reins.automation.extensions.Extensions;
import dev.reins.client.AcpClient;
import dev.reins.client.Policy;
import dev.reins.client.json.Json;
import dev.reins.client.transport.AgentCommand;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;

/** {@code Tickets PROMPT COMMAND…} gives the agent an extension: a Java method, which it finds among its MCP tools. */
public final class Tickets {
    private static final Map<String, String> TITLES =
            Map.of("T-1", "The export drops the last row", "T-2", "Dates are shown in the server's time zone");

    public static void main(String[] args) {
        Extensions tickets = Extensions.builder()
                .describe(
                        "_tickets/find",
                        "Gives the title of a ticket, such as T-1",
                        Json.object("id", Json.object("type", "string", "required", true)))
                .handle("_tickets/find", params -> find(params.get("id").string("")))
                .build();
        try (var client = AcpClient.builder()
                .agent(AgentCommand.of(List.of(args).subList(1, args.length)))
                .permissions(Policy.all())
                .extension(tickets)
                .connect()) {
            System.out.println(
                    client.newSession(Path.of(".")).prompt(args[0]).await().text());
        }
    }

    /** What this throws reaches the agent as an error. */
    private static Json find(String id) {
        System.err.println("The agent looks up " + Json.of(id));
        String title = TITLES.get(id);
        if (title == null) {
            throw new NoSuchElementException("There is no ticket " + id);
        }
        return Json.object("title", title);
    }
}
