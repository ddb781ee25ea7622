package dev.reins.sessions.host;

import static java.util.Objects.requireNonNull;

import dev.reins.agents.Agent;
import dev.reins.agents.SignIn;
import dev.reins.client.AcpClient;
import dev.reins.client.AcpClientBuilder;
import dev.reins.client.Session;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Capability;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.Question;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.client.transport.Transport;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.plan.AgentProcessSpec;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.store.settings.Switches;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One agent that a {@link SessionHost} runs, with its client, reviewer and helper. It is the only caller of the client's
 * {@code connect} and {@code restart}, and its lock keeps those apart. Any thread may use it.
 */
public final class AgentProcess {
    /** The sessions that use it. The host's lock guards the changes. */
    final List<LocalSession> sessions = new CopyOnWriteArrayList<>();

    final AgentProcessSpec spec;
    final SideAgents sideAgents;
    final InteractiveSignIn signIn;
    final AgentConfinement confinement;
    private final Workbench workbench;
    private final Transport transport;
    private final AcpClient client;
    private final int renamingsBefore;

    /** {@code setUp} adds to the client's builder, and {@code wrap} goes around the way to the agent. */
    AgentProcess(
            SessionPlan plan,
            Workbench workbench,
            UnaryOperator<AcpClientBuilder> setUp,
            UnaryOperator<Transport> wrap) {
        this.workbench = workbench;
        this.spec = plan.spec();
        Map<String, String> variables = spec.variables();
        this.transport = plan.transport() instanceof Agent agent && !variables.isEmpty()
                ? agent.withEnv(variables)
                : plan.transport();
        this.sideAgents = new SideAgents(plan, workbench);
        this.signIn = new InteractiveSignIn(transport, workbench);
        this.confinement = new AgentConfinement(plan, transport, workbench);
        this.renamingsBefore = workbench.renamingCount();
        Switches switches = spec.switches();
        boolean distant = !plan.hasLocalWorkspace() && !(transport instanceof RemoteAgent);
        AcpClientBuilder builder = AcpClient.builder()
                .agent(wrap.apply(distant ? new RemoteCommand(signIn.transport) : signIn.transport))
                .protocol(spec.protocol())
                .permissions(sideAgents.policy(spec.approve()))
                .serveFiles(switches.readFiles(), switches.writeFiles())
                .serveTerminals(switches.terminals())
                .terminalEnv(transport instanceof RemoteAgent ? Map.of() : variables)
                .clock(workbench.clock());
        this.client = setUp.apply(confinement.addTo(builder)).build();
    }

    /** For listening, and for the calls that are about no live session. */
    public AcpClient client() {
        return client;
    }

    /** Starts the agent unless it runs. No session is resumed by that. */
    public synchronized AgentInfo connect() {
        try {
            return client.state() == ClientState.DISCONNECTED ? client.connect() : client.agent();
        } catch (AgentGoneException e) {
            confinement.explainEarlyEnd();
            throw e;
        }
    }

    /** As {@link #connect}, for a session that is to open. */
    synchronized AgentInfo connectForSession() {
        return confinement.bind(client, connect());
    }

    /** Puts a session under the rules that the settings now have for its folder. Its approval mode stays. */
    void renewRules(Session session, Path cwd) {
        sideAgents.renewRules(session, cwd);
        renewSandbox(session);
    }

    void renewSandbox(Session session) {
        confinement.update(session.permissions().rules(), workbench.renamedSince(renamingsBefore));
    }

    /** What the agent said of itself; null if it has never answered. */
    public @Nullable AgentInfo agent() {
        try {
            return client.agent();
        } catch (AgentGoneException never) {
            return null;
        }
    }

    /**
     * Resumes one session. With {@code afresh} the agent is replaced first, unless it serves another session. A session that
     * joins meanwhile waits in {@link #connect}.
     */
    void resume(Session session, boolean afresh) {
        synchronized (this) {
            if (afresh && sessions.size() == 1 && client.sessions().size() == 1) {
                signedIn(client::restart);
                return;
            }
            connect();
        }
        signedIn(() -> {
            session.reopen();
            return session;
        });
    }

    /** Tries first, since an agent that lists ways to sign in may need none. If it does and a key will do, tries once more. */
    <T> T signedIn(Supplier<T> call) {
        return SignIn.unattended(transport, client, call);
    }

    /** Whether a key in the environment was accepted. */
    boolean signInWithKey() {
        return transport instanceof Agent agent && agent.signInUnattended(client);
    }

    /** Removes what was kept of a sign-in, and signs out of the agent if it can do that. */
    void signOut() {
        boolean forgot = transport instanceof Agent agent
                && !workbench.catalogue().logins().forget(agent).isEmpty();
        if (!forgot || connect().supports(Capability.LOGOUT)) {
            client.logout();
        }
    }

    /** The open questions of a session. One that is about no session, or about one that is still opening, is that of each it may be for. */
    List<Question> questionsOf(@Nullable Session session) {
        return client.questions().stream()
                .filter(question -> mayConcern(question.sessionId(), session))
                .toList();
    }

    private boolean mayConcern(@Nullable String about, @Nullable Session session) {
        if (about == null || session != null) {
            return about == null || about.equals(requireNonNull(session).id());
        }
        return client.sessions().stream().noneMatch(other -> other.id().equals(about));
    }

    /** Stops the agent, and its reviewer and helper meanwhile. */
    public void stop() {
        signIn.cancel();
        sideAgents.beginStop();
        try (confinement) {
            client.close();
        } finally {
            sideAgents.close();
        }
    }
}
