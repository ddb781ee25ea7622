package dev.reins.sessions.host;

import dev.reins.agents.Agent;
import dev.reins.client.AcpClient;
import dev.reins.client.AcpClientBuilder;
import dev.reins.client.Rule;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.client.transport.Transport;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.confinement.SandboxMode;
import dev.reins.sessions.confinement.SessionSandbox;
import dev.reins.sessions.plan.AgentProcessSpec;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.store.input.UsageException;
import dev.reins.store.settings.Renaming;
import dev.reins.store.settings.SettingsFile;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** The sandbox of one {@link AgentProcess}, if it has one, and what that means for its approval mode. Any thread may use it. */
final class AgentConfinement implements AutoCloseable {
    private final SessionPlan plan;
    private final Transport agent;
    private final Workbench workbench;
    private final AtomicBoolean explained = new AtomicBoolean();
    private volatile @Nullable SessionSandbox sandbox;

    AgentConfinement(SessionPlan plan, Transport agent, Workbench workbench) {
        this.plan = plan;
        this.agent = agent;
        this.workbench = workbench;
        SandboxMode mode =
                plan.hasLocalWorkspace() && !(agent instanceof RemoteAgent) ? plan.sandboxMode() : SandboxMode.OFF;
        SessionSandbox own = mode == SandboxMode.OFF ? null : sandbox(mode);
        this.sandbox = own;
        // A download is left to the thread that opens the session, which shows it and can be interrupted.
        if (own != null && !(agent instanceof Agent known && known.needsInstall())) {
            own.startSoon();
        }
    }

    private SessionSandbox sandbox(SandboxMode mode) {
        AgentProcessSpec spec = plan.spec();
        return new SessionSandbox(
                mode,
                () -> spec.sandboxPlan()
                        .builder(workbench, plan.cwd(), spec.variables(), agent)
                        .mcpServers(spec.mcpServers())
                        .onHostSaved(this::save));
    }

    private void save(String host) {
        try {
            SettingsFile.addSandboxHost(workbench.environment(), host);
            workbench.reload();
        } catch (UsageException e) {
            workbench.warn("The host " + host + " is allowed for this session only. " + e.getMessage());
        }
    }

    AcpClientBuilder addTo(AcpClientBuilder builder) {
        SessionSandbox own = sandbox;
        return own == null ? builder : builder.sandbox(own);
    }

    SandboxMode mode() {
        SessionSandbox own = sandbox;
        return own == null ? SandboxMode.OFF : own.mode();
    }

    /** Whether a further session could run on its agent. A sandbox is made for one workspace, and answers about hosts are one session's. */
    boolean canServe(SessionPlan other, @Nullable AgentInfo known) {
        boolean mayBeConfined =
                SessionPlan.forbidsChanges(plan.spec().approve()) && (known == null || known.neverAsks());
        return mode() == SandboxMode.OFF && (!mayBeConfined || other.cwd().equals(plan.cwd()));
    }

    /** An agent may turn out never to ask only when it says who it is. Then it starts again, before any session, with a read-only workspace. */
    AgentInfo bind(AcpClient client, AgentInfo answered) {
        AgentInfo bound = restartIfUnbound(client, answered);
        if (mode() == SandboxMode.READ_ONLY && !explained.getAndSet(true)) {
            workbench.warn(
                    "The agent " + plan.agentName(bound) + " never asks for permission, so under the approval mode "
                            + plan.spec().approve() + " it runs in a sandbox with a read-only workspace.");
        }
        return bound;
    }

    /** A file that is hidden is the likeliest cause of an agent's end before it has answered. */
    void explainEarlyEnd() {
        if (mode() != SandboxMode.OFF) {
            workbench.warn(
                    "The agent was started in a sandbox, which hides most files. `reins sandbox -- ls FOLDER` shows what"
                            + " it sees, and sandbox.read and sandbox.write in the settings add paths.");
        }
    }

    private AgentInfo restartIfUnbound(AcpClient client, AgentInfo answered) {
        String approve = plan.spec().approve();
        if (!answered.neverAsks() || !SessionPlan.forbidsChanges(approve) || mode() == SandboxMode.READ_ONLY) {
            return answered;
        }
        String why = "The agent " + plan.agentName(answered)
                + " never asks for permission, so only a sandbox can hold it to the approval mode " + approve + ". ";
        if (Boolean.FALSE.equals(plan.spec().sandbox().enabled())
                || !plan.hasLocalWorkspace()
                || agent instanceof RemoteAgent) {
            throw new UsageException(
                    why + (plan.hasLocalWorkspace() ? "Add --sandbox, or choose" : "Choose") + " another mode.");
        }
        SessionSandbox strict = sandbox(SandboxMode.READ_ONLY);
        try (var _ = sandbox) {
            sandbox = strict;
            return client.restartIn(strict);
        } catch (AcpException e) {
            throw new AcpException(why + e.getMessage(), e);
        }
    }

    /** Throws unless a live session can change to this approval mode. */
    void requireFit(String approve, @Nullable AgentInfo known) {
        String remedy = " Start or resume a session with --approve " + approve + ".";
        if (approve.equals("auto") && mode() == SandboxMode.OFF) {
            throw new UsageException("The mode auto relies on a sandbox, and this session runs in none." + remedy);
        } else if (known != null
                && known.neverAsks()
                && SessionPlan.forbidsChanges(approve) != (mode() == SandboxMode.READ_ONLY)) {
            throw new UsageException(
                    "This agent never asks, so its mode is held by whether its workspace is read-only, which is settled when it starts."
                            + remedy);
        }
    }

    /** Gives the sandbox the rules that its session has now, and the hosts of the settings. */
    void update(List<Rule> rules, Renaming renaming) {
        SessionSandbox own = sandbox;
        try {
            if (own != null) {
                own.update(rules, plan.spec().hostsUnder(workbench.settings(), renaming));
            }
        } catch (AcpException e) {
            workbench.warn(e.reason());
        }
    }

    @Override
    public void close() {
        SessionSandbox own = sandbox;
        if (own != null) {
            own.close();
        }
    }
}
