package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.AcpClient;
import dev.reins.client.Policy;
import dev.reins.client.json.Json;
import dev.reins.client.transport.Transport;
import dev.reins.testkit.ScriptedAgent;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TerminalEnvTest {
    @Test
    void aTerminalGetsTheVariablesThatTheAgentDoesNotNameItself(@TempDir Path folder) {
        Transport agent = ScriptedAgent.playing(peer -> {
            peer.open();
            Json env = Json.array(Json.object("name", "REINS_ORIGIN", "value", "own"));
            Json args = Json.array("-c", "echo $REINS_PORT $REINS_ORIGIN >seen");
            Json terminal = peer.call("terminal/create", Json.object("command", "sh", "args", args, "env", env));
            peer.call("terminal/wait_for_exit", terminal.get("result"));
            peer.end();
            peer.linger();
        });
        Map<String, String> variables = Map.of("REINS_PORT", "20010", "REINS_ORIGIN", "/work");

        try (AcpClient client = AcpClient.builder()
                .agent(agent)
                .terminalEnv(variables)
                .permissions(Policy.all())
                .connect()) {
            client.newSession(folder).prompt("Go").await();
        }

        assertThat(folder.resolve("seen")).hasContent("20010 own");
    }
}
