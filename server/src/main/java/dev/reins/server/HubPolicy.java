package dev.reins.server;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.Rule;
import dev.reins.client.transport.Transport;
import dev.reins.server.peer.HubLog;
import dev.reins.server.peer.ParamsGuard;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.confinement.SandboxMode;
import dev.reins.sessions.plan.AgentRef;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.plan.SessionRoots;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.input.UsageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Applies the hub's flags to the settings, which may change or be broken while it runs. Any thread may use it. */
final class HubPolicy {
    /** With the hub's workspace as its {@code cwd}. */
    final SessionRequest defaults;

    final Path workspace;

    final HubSetup setup;
    final Workbench workbench;
    final HubLog log;
    private final Planner planner;

    private final AtomicBoolean warned = new AtomicBoolean();

    HubPolicy(Workbench workbench, HubSetup setup, HubLog log) {
        this.workbench = workbench;
        this.planner = new Planner(workbench);
        this.workspace = requireNonNullElse(setup.defaults().cwd(), Path.of("").toAbsolutePath());
        this.defaults = setup.defaults().withCwd(workspace);
        this.setup = setup;
        this.log = log;
    }

    /**
     * Tries the flags and the settings, and gives the name of the agent if they choose one that can start. A fault in the
     * settings is only a warning, since the workspace is where it can be seen and put right.
     *
     * @throws UsageException if a flag is at fault
     */
    @Nullable
    String check() {
        try {
            if (!planner.lacksAgent(defaults)) {
                return planner.plan(defaults).agentName(null);
            }
            var _ = roots();
        } catch (UsageException fault) {
            requireValidFlags();
            log.warning(fault.getMessage()
                    + "\nThe hub runs all the same, and follows the settings as they are put right.");
        }
        return null;
    }

    private void requireValidFlags() {
        SessionRoots.require(defaults);
        try {
            var _ = workbench.settings();
        } catch (UsageException mistake) {
            if (Files.exists(workbench.environment().settingsFile())) {
                return;
            }
            throw mistake;
        }
        var _ = roots();
        if (defaults.agent() instanceof AgentRef.Named(String name)
                && !name.equals("demo")
                && !workbench.settings().agents().containsKey(name)) {
            var _ = workbench.catalogue().listed(name);
        }
    }

    /** For a new room or connection. Without readable settings it has only the folders of the flags. */
    ParamsGuard guard() {
        try {
            return new ParamsGuard(workspace, roots(), setup.peerCommands());
        } catch (UsageException mistake) {
            return new ParamsGuard(workspace, defaults.directories(), setup.peerCommands());
        }
    }

    /** They are the same whatever the agent, and the hub may have none. */
    private List<Path> roots() {
        AgentRef any = new AgentRef.Resolved(new AgentIdentity(null, List.of("default"), ""), this::startPrivately);
        return planner.planAgentCall(defaults.withAgent(any)).spec().directories();
    }

    /** Starts the agent of a private connection. */
    Transport.Channel startPrivately(Transport.Receiver receiver) {
        if (planner.lacksAgent(defaults)) {
            throw new UsageException("The hub has no agent for /acp. Start it with one, or set a default agent.");
        }
        SessionPlan plan = planner.planAgentCall(defaults);
        boolean restricted = plan.spec().approve().equals("none")
                || plan.spec().rules().stream().anyMatch(rule -> rule.effect() != Rule.Effect.ALLOW);
        if (restricted && !warned.getAndSet(true)) {
            log.warning("A client without a room answers its agent itself, so the hub's approval mode and rules do not"
                    + " bind it. --rooms-only turns such clients away.");
        }
        if (plan.sandboxMode() != SandboxMode.OFF) {
            throw new UsageException(
                    "The hub confines its agents, and a client without a room would run their commands itself. Name a room in the URL, as in /acp?room=work.");
        }
        return plan.transport().open(receiver);
    }
}
