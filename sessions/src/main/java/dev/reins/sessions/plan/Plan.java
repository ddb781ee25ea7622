package dev.reins.sessions.plan;

import dev.reins.agents.Agent;
import dev.reins.agents.TerminalProfile;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.McpServer;
import dev.reins.client.transport.Transport;
import dev.reins.store.history.Header;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A wish, settled as far as that can be done before the agent starts.
 *
 * @param transport starts the recipe's agent
 * @param kept the additional directories that the session keeps, which are all but its template's
 * @param saved the session to go on from
 * @param options in the order in which to set them
 * @param defaults those of the options that are only defaults in the agent's entry, and may be left out
 * @param shortfalls where it is less than the session or the settings ask for, and why
 */
public record Plan(
        Wish wish,
        Recipe recipe,
        Transport transport,
        Path cwd,
        List<Path> kept,
        @Nullable SavedSession saved,
        Kinship kinship,
        Map<String, String> options,
        Set<String> defaults,
        List<String> shortfalls) {

    /** Whether the agent is the one that the saved session was with. */
    public enum Kinship {
        SAME,
        OTHER,
        /** Its command is another, so it takes the name that it gives in the handshake to tell. */
        UNKNOWN
    }

    /** Whether the agent that has answered can know the saved session. */
    public boolean isWithSameAgent(AgentInfo agent) {
        return kinship == Kinship.SAME
                || (kinship == Kinship.UNKNOWN
                        && saved != null
                        && saved.agentName().equals(agent.name())
                        && (!agent.name().isEmpty()
                                || recipe.agent().resembles(saved.header().agent())));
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
        return saved != null && wish.copy() == Wish.Copy.NO ? saved.id() : null;
    }

    /** A wish for a new session that is set up as this one is. */
    public Wish another() {
        Header.TemplateUsed template = recipe.template();
        return new Wish(
                new Wish.Who.Again(recipe.agent(), transport),
                new Wish.Which.Fresh(),
                Wish.Copy.NO,
                recipe.protocol(),
                template == null ? null : template.id(),
                cwd,
                wish.directories(),
                wish.options(),
                wish.approve(),
                wish.save(),
                wish.reach());
    }

    /** Whether the agent works on this machine's files. */
    public boolean hasLocalWorkspace() {
        return ChosenAgent.worksHere(transport, recipe.entry(), wish.reach());
    }

    /** A program with a profile of the user's own may be a shell, which would run a briefing or a note as commands. */
    public boolean readsProse() {
        return !(transport instanceof Agent agent)
                || agent.terminal().isEmpty()
                || agent.terminal().get().equals(TerminalProfile.named("aider"));
    }

    /** This plan with further MCP servers. One whose name is taken is left out. */
    public Plan withServers(List<McpServer> further) {
        Map<String, McpServer> servers = new LinkedHashMap<>();
        recipe.mcpServers().forEach(server -> servers.put(server.name(), server));
        further.forEach(server -> servers.putIfAbsent(server.name(), server));
        return new Plan(
                wish,
                recipe.withServers(List.copyOf(servers.values())),
                transport,
                cwd,
                kept,
                saved,
                kinship,
                options,
                defaults,
                shortfalls);
    }

    /** What to call the agent, which may not have answered. */
    public String agentName(@Nullable AgentInfo agent) {
        return recipe.agent().label(agent == null ? "" : agent.name());
    }
}
