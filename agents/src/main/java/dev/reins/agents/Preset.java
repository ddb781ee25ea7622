package dev.reins.agents;

import dev.reins.agents.registry.ReleaseFeed;
import dev.reins.client.transport.AgentCommand;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Describes a built-in agent: its names, programs, packages and variables.
 *
 * @param aliases its ids in the registry and its other names, the current one first
 * @param programs its names on the PATH
 * @param packages its names on npm, the current one first
 * @param args those that make it speak ACP
 * @param variables those that choose its account or its settings
 * @param adapted the program of which it is an ACP adapter
 * @param guide where a user reads how to install it
 * @param setup the arguments with which its own program signs in
 */
record Preset(
        String id,
        String name,
        String description,
        SignIn.Strategy strategy,
        List<String> aliases,
        List<String> programs,
        List<String> packages,
        List<String> args,
        List<String> variables,
        @Nullable String adapted,
        @Nullable String guide,
        List<String> setup,
        @Nullable ReleaseFeed release) {

    boolean answersTo(String word) {
        return id.equals(word) || aliases.contains(word);
    }

    /** This preset as it is built in. */
    CatalogueEntry entry(AgentLaunch launch, @Nullable AgentCommand local) {
        return new CatalogueEntry(id, name, description, Agent.Source.BUILT_IN, aliases, this, launch, local);
    }

    /** Collects one row of the table. */
    static final class PresetBuilder {
        private final String id;
        private final String name;
        private final String description;
        private List<String> aliases = List.of();
        private List<String> programs = List.of();
        private List<String> packages = List.of();
        private List<String> args = List.of();
        private List<String> variables = List.of();
        private List<String> setup = List.of();
        private @Nullable String adapted;
        private @Nullable String guide;
        private @Nullable ReleaseFeed release;

        PresetBuilder(String id, String name, String description) {
            this.id = id;
            this.name = name;
            this.description = description;
        }

        PresetBuilder aliases(String... words) {
            aliases = List.of(words);
            return this;
        }

        PresetBuilder programs(String... words) {
            programs = List.of(words);
            return this;
        }

        PresetBuilder packages(String... words) {
            packages = List.of(words);
            return this;
        }

        PresetBuilder args(String... words) {
            args = List.of(words);
            return this;
        }

        PresetBuilder variables(String... words) {
            variables = List.of(words);
            return this;
        }

        PresetBuilder setup(String... words) {
            setup = List.of(words);
            return this;
        }

        PresetBuilder adapts(String program) {
            adapted = program;
            return this;
        }

        PresetBuilder guide(String address) {
            guide = address;
            return this;
        }

        PresetBuilder latest(ReleaseFeed source) {
            release = source;
            return this;
        }

        Preset signsIn(SignIn.Strategy strategy) {
            return new Preset(
                    id,
                    name,
                    description,
                    strategy,
                    aliases,
                    programs,
                    packages,
                    args,
                    variables,
                    adapted,
                    guide,
                    setup,
                    release);
        }
    }
}
