package dev.reins.examples;

import dev.reins.client.AcpClient;
import dev.reins.client.Session;
import dev.reins.client.transport.AgentCommand;
import java.nio.file.Path;
import java.util.List;

/** {@code Hello COMMAND…} sends one prompt and prints the answer. */
public final class Hello {
    public static void main(String[] args) {
        var agent = AgentCommand.of(List.of(args));
        try (var client = AcpClient.builder().agent(agent).connect()) {
            Session session = client.newSession(Path.of("."));
            System.out.println(session.prompt("Say hello").await().text());
        }
    }
}
