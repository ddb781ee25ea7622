package dev.reins.automation;

import dev.reins.agents.Agent;
import dev.reins.agents.SignIn;
import dev.reins.client.AcpClient;
import dev.reins.client.Session;
import dev.reins.client.transport.Transport;
import java.nio.file.Path;

/** A client that is used as it is, in the task's own folder. */
record DirectLink(AcpClient client, Transport transport, Path workspace) implements Driver.Link {
    @Override
    public Session open() {
        client.connect();
        return SignIn.unattended(transport, client, () -> client.newSession(workspace));
    }

    @Override
    public boolean signIn() {
        return transport instanceof Agent agent && agent.signInUnattended(client);
    }
}
