package dev.reins.interop;

import com.agentclientprotocol.sdk.agent.AcpAgent;
import com.agentclientprotocol.sdk.agent.CommandResult;
import com.agentclientprotocol.sdk.agent.SyncPromptContext;
import com.agentclientprotocol.sdk.agent.transport.StdioAcpAgentTransport;
import com.agentclientprotocol.sdk.spec.AcpSchema.InitializeResponse;
import com.agentclientprotocol.sdk.spec.AcpSchema.NewSessionResponse;
import com.agentclientprotocol.sdk.spec.AcpSchema.PromptResponse;
import java.nio.file.Path;

/**
 * An agent on the official Java SDK. Each turn asks permission, reads a line of {@code notes.txt} and runs a command in
 * a client terminal, and says what the client answered.
 */
public final class JavaSdkAgent {
    private JavaSdkAgent() {}

    public static void main(String[] args) {
        AcpAgent.sync(new StdioAcpAgentTransport())
                .initializeHandler(_ -> InitializeResponse.ok())
                // A session's id is its directory, so there is no state to keep.
                .newSessionHandler(request -> new NewSessionResponse(request.cwd(), null, null))
                .promptHandler((request, client) -> turn(Path.of(request.sessionId()), client))
                .build()
                .run();
    }

    private static PromptResponse turn(Path cwd, SyncPromptContext client) {
        client.sendMessage("allowed: " + client.askPermission("Look around") + "\n");
        client.sendMessage("line 2: " + client.readFile(cwd.resolve("notes.txt").toString(), 2, 1));
        CommandResult result = client.execute("sh", "-c", "pwd; exit 3");
        client.sendMessage("output: " + result.output() + "exit code: " + result.exitCode() + "\n");
        return PromptResponse.endTurn();
    }
}
