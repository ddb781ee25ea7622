package dev.reins.sessions.host;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.json.Json;
import dev.reins.client.model.McpServer;
import dev.reins.client.transport.Transport;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A way to an agent that adds variables to each terminal that the agent asks for. Those that the agent names itself win. */
record TerminalVariables(Transport agent, Map<String, String> variables) implements Transport {

    @Override
    public Channel open(Receiver receiver) {
        return agent.open(new Receiver() {
            @Override
            public void frame(String text) {
                receiver.frame(text.contains("terminal") && text.contains("create") ? withVariables(text) : text);
            }

            @Override
            public void oversized(String outline, long bytes) {
                receiver.oversized(outline, bytes);
            }

            @Override
            public void stderr(String line) {
                receiver.stderr(line);
            }

            @Override
            public void closed(String reason, @Nullable Integer exitStatus) {
                receiver.closed(reason, exitStatus);
            }

            @Override
            public void lost(String reason) {
                receiver.lost(reason);
            }
        });
    }

    private String withVariables(String text) {
        Json frame = Json.parseOrAbsent(text);
        Json params = frame.get("params");
        if (!AcpMethods.TERMINAL_CREATE.equals(frame.get("method").string()) || !params.isObject()) {
            return text;
        }
        List<Json> env = new ArrayList<>(params.get("env").items());
        params.get("env").fields().forEach((name, value) -> env.add(Json.object("name", name, "value", value)));
        Map<String, String> added = new TreeMap<>(variables);
        env.forEach(named -> added.remove(named.get("name").string("")));
        added.forEach((name, value) -> env.add(Json.object("name", name, "value", value)));
        return frame.with("params", params.with("env", env)).toString();
    }

    @Override
    public Optional<String> findProgram(McpServer.Stdio server) {
        return agent.findProgram(server);
    }

    @Override
    public String toString() {
        return agent.toString();
    }
}
