package dev.reins.workbench.catalogue;

import static java.util.Objects.requireNonNull;

import dev.reins.agents.Agent;
import dev.reins.client.transport.AgentCommand;
import dev.reins.workbench.home.Surroundings;
import dev.reins.workbench.secrets.Secrets;
import dev.reins.workbench.settings.Settings;
import dev.reins.workbench.usage.UsageException;

/** The catalogue under this user's settings, and signing in to its agents. */
public final class Agency {
    public Agency(Surroundings surroundings, Settings settings, Secrets secrets) {}

    /**
     * The agent of this name, with its secrets and the variables of {@code --env-file}. It never waits for the registry if
     * it can do without.
     *
     * @throws UsageException if there is none
     */
    public Agent find(String name) {
        requireNonNull(name);
        throw new UsageException("There is no agent \"" + name + "\".");
    }

    /** An agent that is known by its command alone, with the variables of {@code --env-file}. */
    public Agent bare(AgentCommand command) {
        return Agent.custom("custom", command);
    }
}
