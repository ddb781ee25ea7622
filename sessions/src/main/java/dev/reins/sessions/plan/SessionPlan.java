package dev.reins.sessions.plan;

import static java.util.Objects.requireNonNull;

import dev.reins.agents.Agent;
import dev.reins.agents.TerminalProfile;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.McpServer;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.client.transport.Transport;
import dev.reins.sessions.confinement.SandboxMode;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A request, settled as far as that can be done before the agent starts.
 *
 * @param transport starts the spec's agent
 * @param savedDirectories the additional directories that the session keeps, which are all but its template's
 * @param saved the session to go on from
 * @param options in the order in which to set them
 * @param defaults those of the options that are only defaults in the agent's entry, and may be left out
 * @param shortfalls where it is less than the session or the settings ask for, and why
 */
public record SessionPlan(
        SessionRequest request,
        AgentProcessSpec spec,
        Transport transport,
        Path cwd,
        List<Path> savedDirectories,
        @Nullable SavedSession saved,
        AgentMatch agentMatch,
        Map<String, String> options,
        Set<String> defaults,
        List<String> shortfalls) {

    /** Whether the agent that has answered can know the saved session. */
    public boolean isWithSameAgent(AgentInfo agent) {
        if (agentMatch != AgentMatch.UNKNOWN || saved == null) {
            return agentMatch == AgentMatch.SAME;
        }
        AgentIdentity earlier = saved.header().agent();
        return saved.agentName().equals(agent.name())
                && (!agent.name().isEmpty() || spec.agent().resembles(earlier));
    }

    /** Throws a {@link UsageException} if the saved session is with another agent than the one that has answered. */
    public void requireSameAgent(AgentInfo agent) {
        if (saved != null && !isWithSameAgent(agent)) {
            throw new UsageException("The session " + saved.shortId() + " is with " + saved.agent() + ", and this is "
                    + (saved.agent().equals(agentName(agent)) ? "another agent" : agentName(agent))
                    + ". To hand it over, use `reins run --session " + saved.shortId() + "` with this agent.");
        }
    }

    /** The id of the saved session that it goes on with in place, if it does. */
    public @Nullable String resumes() {
        return saved != null && request.copy() == CopyMode.NO ? saved.id() : null;
    }

    /** A request for a new session that is set up as this one is. */
    public SessionRequest requestAnother() {
        String template = spec.template() == null ? null : spec.template().id();
        return request.forNew(agentRef(), spec.protocol(), template, cwd, request.options())
                .withReach(request.reach().withDefaultRoom(spec.agent().room()))
                .withSandbox(
                        (saved != null && saved.header().sandboxed())
                                ? spec.sandbox().enabled()
                                : request.sandbox());
    }

    /** Names the agent whatever the settings' default, and wherever the request is planned. */
    private AgentRef agentRef() {
        AgentIdentity launch = spec.agent();
        if (request.agent() instanceof AgentRef.ByCommand command) {
            return new AgentRef.ByCommand(command.argv(), Path.of(requireNonNull(launch.directory())));
        } else if (request.agent() != null) {
            return request.agent();
        }
        return launch.id() != null ? new AgentRef.Named(launch.id()) : new AgentRef.OfSession(requireNonNull(saved));
    }

    public PlanOutline outline() {
        String server = transport instanceof RemoteAgent remote ? remote.toString() : null;
        return new PlanOutline(
                requestAnother(),
                cwd,
                spec.agent(),
                spec.approve(),
                sandboxMode(),
                hasLocalWorkspace(),
                server,
                saved,
                resumes() != null);
    }

    /** How its agent starts. One that is known never to ask gets a read-only workspace where the mode is to stop every change. */
    public SandboxMode sandboxMode() {
        boolean neverAsks = transport instanceof Agent agent && agent.neverAsks();
        if (neverAsks
                && forbidsChanges(spec.approve())
                && hasLocalWorkspace()
                && !Boolean.FALSE.equals(spec.sandbox().enabled())) {
            return SandboxMode.READ_ONLY;
        }
        return spec.sandboxPlan().isOn() ? SandboxMode.ON : SandboxMode.OFF;
    }

    /** Whether an approval mode is chosen so that nothing changes unasked. */
    public static boolean forbidsChanges(String approve) {
        return approve.equals("none") || approve.equals("reads");
    }

    /** Whether the agent works on this machine's files. */
    public boolean hasLocalWorkspace() {
        return ChosenAgent.worksHere(transport, spec.entry(), request.reach());
    }

    /** Whether a sandbox of this Reins could hold the agent. */
    public boolean canBeConfined() {
        return hasLocalWorkspace() && !(transport instanceof RemoteAgent);
    }

    /** A program with a profile of the user's own may be a shell, which would run a briefing or a note as commands. */
    public boolean takesBriefing() {
        return !(transport instanceof Agent agent)
                || agent.terminal().isEmpty()
                || agent.terminal().get().equals(TerminalProfile.named("aider"));
    }

    /** This plan with further MCP servers. One whose name is taken is left out. */
    public SessionPlan withServers(List<McpServer> further) {
        Map<String, McpServer> servers = new LinkedHashMap<>();
        spec.mcpServers().forEach(server -> servers.put(server.name(), server));
        further.forEach(server -> servers.putIfAbsent(server.name(), server));
        AgentProcessSpec more = spec.withServers(List.copyOf(servers.values()));
        return new SessionPlan(
                request, more, transport, cwd, savedDirectories, saved, agentMatch, options, defaults, shortfalls);
    }

    /** What to call the agent, which may not have answered. */
    public String agentName(@Nullable AgentInfo agent) {
        return spec.agent().label(agent == null ? "" : agent.name());
    }
}
