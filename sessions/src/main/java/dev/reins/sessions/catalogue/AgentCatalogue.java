package dev.reins.sessions.catalogue;

import dev.reins.agents.Agent;
import dev.reins.agents.Catalogue;
import dev.reins.agents.CatalogueBuilder;
import dev.reins.agents.Download;
import dev.reins.client.transport.AgentCommand;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.Spelling;
import dev.reins.store.input.UsageException;
import dev.reins.store.secrets.Secrets;
import dev.reins.store.settings.AgentSettings;
import dev.reins.store.settings.Settings;
import dev.reins.store.settings.SettingsFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The catalogue under this user's settings, and what is kept of signing in to its agents. Any thread may use it. */
public final class AgentCatalogue {
    /** The id of every agent that is known by its command alone. */
    static final String BARE = "custom";

    private static final String TUNNEL_SCHEMES = "jdk.http.auth.tunneling.disabledSchemes";

    private final ProcessEnvironment environment;
    private final Settings settings;
    private final Secrets secrets;
    private final SavedLogins logins;
    private volatile Consumer<Download> progress = download -> {};
    private @Nullable Catalogue delegate;

    public AgentCatalogue(ProcessEnvironment environment, Settings settings, Secrets secrets) {
        this.environment = environment;
        this.settings = settings;
        this.secrets = secrets;
        this.logins = new SavedLogins(environment, secrets);
    }

    /** One for other settings, which tells the same listener of its downloads. */
    public AgentCatalogue under(Settings other) {
        AgentCatalogue catalogue = new AgentCatalogue(environment, other, secrets);
        catalogue.onDownload(progress);
        return catalogue;
    }

    /** Who is told how far a download has come, in place of any earlier listener. It covers agents found before. */
    public void onDownload(Consumer<Download> listener) {
        progress = listener;
    }

    /** The agents by what is in the cache, without their secrets. It uses neither the network nor the keychain. */
    public List<Agent> agents() {
        return local(delegate().agents());
    }

    /** As {@link #agents}, after a bounded wait for the registry and the latest versions. */
    public List<Agent> refresh() {
        return local(delegate().refresh());
    }

    private List<Agent> local(List<Agent> agents) {
        return agents.stream().filter(agent -> remote(agent.id()) == null).toList();
    }

    /** The agents in the settings that have a URL. Each hides the catalogue's agent of its name. */
    public List<AgentSettings> remotes() {
        return settings.agents().values().stream()
                .filter(own -> own.remote() != null)
                .toList();
    }

    /** Null unless the settings give this agent a URL. */
    public AgentSettings.@Nullable RemoteAddress remote(String name) {
        AgentSettings own = settings.agents().get(name);
        return own == null ? null : own.remote();
    }

    /**
     * The agent of this name, with its secrets and the variables of {@code --env-file}. It never waits for the registry if
     * it can do without.
     *
     * @throws UsageException if there is none
     */
    public Agent find(String name) {
        Agent agent = configured(listed(name));
        agent.advice().ifPresent(environment.warnings());
        return logins.restore(agent);
    }

    /** An agent that is known by its command alone, with the variables of {@code --env-file}. */
    public Agent bare(AgentCommand command) {
        return logins.restore(listed(command));
    }

    /** As {@link #find}, with nothing from the settings but its command, and no secret. */
    public Agent listed(String name) {
        return delegate().find(runnable(name)).orElseThrow(() -> unknown(name));
    }

    /** As {@link #bare}, with no secret. */
    public Agent listed(AgentCommand command) {
        Map<String, String> env = new HashMap<>(environment.addedEnv());
        env.putAll(command.env());
        return Agent.custom(BARE, command.withEnv(env));
    }

    /** As {@link #listed(String)}, after a bounded wait for its latest version. */
    public Agent latest(String name) {
        return delegate().findLatest(runnable(name)).orElseThrow(() -> unknown(name));
    }

    /** A listed agent with its variables and its folder from the settings, but nothing from an earlier sign-in. */
    public Agent configured(Agent agent) {
        AgentSettings own = settingsOf(agent);
        if (own == null) {
            return agent;
        }
        Agent withEnv = (own.terminal() == null ? agent : agent.withTerminal(own.terminal())).withEnv(own.env(secrets));
        return own.cwd() == null ? withEnv : withEnv.withCwd(own.cwd());
    }

    /** What the settings say of a listed agent, under its id or, if they only add to it, under an alias. */
    public @Nullable AgentSettings settingsOf(Agent agent) {
        AgentSettings own = settings.agents().get(agent.id());
        for (String alias : agent.aliases()) {
            AgentSettings addition = settings.agents().get(alias);
            if (own == null
                    && addition != null
                    && addition.argv().isEmpty()
                    && addition.refusal() == null
                    && addition.remote() == null) {
                own = addition;
            }
        }
        return own;
    }

    /** Installs a listed agent now. A package gets its variables from the settings, since some may be for npm. */
    public void install(Agent agent) {
        (agent.needs().isEmpty() ? agent : configured(agent)).install();
    }

    public SavedLogins logins() {
        return logins;
    }

    /**
     * Saves the command of a listed agent in the settings, which the registry then no longer changes, and gives it.
     *
     * @throws UsageException if it has no command that will last
     */
    public AgentCommand add(Agent agent) {
        if (agent.detected().isEmpty()
                && agent.unavailable().isEmpty()
                && agent.needs().isEmpty()) {
            throw new UsageException("No copy of " + agent.id() + " that you installed was found. It needs no entry in"
                    + " the settings: `reins run --agent " + agent.id() + "` starts it.");
        }
        AgentCommand command = agent.detected().or(agent::packageCommand).orElseGet(agent::command);
        Map<String, String> env = new TreeMap<>(command.env());
        env.keySet().removeAll(environment.addedEnv().keySet());
        // The settings would read such a value as a reference to one of the user's secrets.
        env.values().removeIf(value -> value.contains("${"));
        AgentSettings own = settingsOf(agent);
        SettingsFile.addAgent(environment, own == null ? agent.id() : own.name(), command.argv(), env);
        return command;
    }

    private String runnable(String name) {
        AgentSettings own = settings.agents().get(name);
        if (own != null && own.refusal() != null) {
            throw new UsageException(own.refusal());
        } else if (own != null && own.remote() != null) {
            throw new UsageException(
                    "The agent " + name + " runs at " + own.remote() + ", so it has no command on this machine.");
        }
        return name;
    }

    private UsageException unknown(String name) {
        List<String> ids = Stream.concat(
                        agents().stream().map(Agent::id), remotes().stream().map(AgentSettings::name))
                .toList();
        return new UsageException("There is no agent \"" + name + "\". " + Spelling.hint(name, ids)
                + (environment.offline()
                        ? "Reins is offline, so `reins agents --offline` lists all that it knows."
                        : "`reins agents` lists them."));
    }

    private synchronized Catalogue delegate() {
        if (delegate == null) {
            // The JDK otherwise withholds the password in https_proxy from the very proxy that it is for.
            System.getProperties().putIfAbsent(TUNNEL_SCHEMES, "");
            CatalogueBuilder builder = Catalogue.builder()
                    .cache(environment.folders().cache())
                    .offline(environment.offline())
                    .env(environment.addedEnv())
                    .onWarning(environment.warnings())
                    .onDownload(download -> progress.accept(download));
            if (settings.registryUrl() != null) {
                builder.registry(settings.registryUrl());
            }
            for (AgentSettings own : settings.agents().values()) {
                if (!own.argv().isEmpty()) {
                    builder.custom(own.name(), AgentCommand.of(own.argv()));
                }
            }
            delegate = builder.build();
        }
        return delegate;
    }
}
