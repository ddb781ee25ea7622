package dev.reins.sessions.plan;

import dev.reins.agents.Agent;
import dev.reins.agents.SignIn;
import dev.reins.client.AcpClient;
import dev.reins.client.Policy;
import dev.reins.client.Rule;
import dev.reins.client.Session;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Capability;
import dev.reins.client.model.ClientState;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.client.transport.Transport;
import dev.reins.sessions.Workbench;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A client, with the agent that it starts.
 *
 * @param signIn null if no person can sign in to it
 */
public record AgentLink(
        AcpClient client, Transport transport, @Nullable SignIn signIn, Companions companions) {
    /** Starts the agent unless it runs. */
    public AgentInfo connect() {
        synchronized (this) {
            return client.state() == ClientState.DISCONNECTED ? client.connect() : client.agent();
        }
    }

    /** What the agent said of itself; null if it has never answered. */
    public @Nullable AgentInfo agent() {
        try {
            return client.agent();
        } catch (AgentGoneException never) {
            return null;
        }
    }

    /** Puts a session under the rules that the settings now have for its folder. Its approval mode stays. */
    public void renewRules(Session session, Path cwd) {
        List<Rule> rules = companions.currentRules(cwd);
        Policy policy = session.permissions();
        if (!policy.rules().equals(rules)) {
            session.setPermissions(companions.policy(policy.toString(), rules));
        }
    }

    /** Puts a session under another approval mode, with the rules that it has. */
    public void approve(Session session, String mode) {
        session.setPermissions(companions.policy(mode, session.permissions().rules()));
    }

    /** Stops the agent, and its reviewer and helper meanwhile. */
    void close() {
        companions.dismiss();
        try {
            client.close();
        } finally {
            companions.close();
        }
    }

    /** Tries first, since an agent that lists ways to sign in may need none. If it does and no person is needed, tries once more. */
    public <T extends @Nullable Object> T signedIn(Supplier<T> call) {
        try {
            return call.get();
        } catch (AgentErrorException e) {
            if (e.needsSignIn() && signInUnattended()) {
                return call.get();
            }
            throw e;
        }
    }

    /** Whether a key in the environment was accepted. */
    public boolean signInUnattended() {
        return transport instanceof Agent agent && agent.signInUnattended(client);
    }

    /** Has a person sign in by a method, and keeps what they entered for later runs. */
    public void signIn(String methodId, Workbench workbench) {
        if (transport instanceof RemoteAgent) {
            client.authenticate(methodId);
            return;
        }
        if (signIn == null || !(transport instanceof Agent agent)) {
            throw new NotSupportedException("This agent needs no sign-in.");
        }
        SignIn.Result result = signIn.now(client, methodId).orElseThrow();
        try {
            workbench.agency().logins().keep(agent, result.entered());
        } catch (UsageException e) {
            workbench.surroundings().warnings().accept("The sign-in lasts only until Reins ends. " + e.getMessage());
        }
    }

    /** Removes what was kept of a sign-in, and signs out of the agent if it can do that. */
    public void signOut(Workbench workbench) {
        boolean forgot = transport instanceof Agent agent
                && !workbench.agency().logins().forget(agent).isEmpty();
        if (!forgot || connect().supports(Capability.LOGOUT)) {
            client.logout();
        }
    }
}
