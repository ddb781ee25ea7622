package dev.reins.agents;

import static java.util.Objects.requireNonNull;

import dev.reins.agents.machine.Machine;
import dev.reins.agents.registry.Distribution;
import dev.reins.agents.registry.Index;
import dev.reins.agents.registry.Published;
import dev.reins.agents.registry.Runner;
import dev.reins.client.transport.AgentCommand;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes one list of the three sources. It looks at the disk and never at the network.
 *
 * @param latest the launch of a preset that has a {@link Preset#release}
 */
record Merger(Machine machine, Installer installer, Function<Preset, Launch> latest, LatestPackages packages) {

    /** Custom agents first, then the built-in ones in their order, then the rest of the registry. */
    List<Listing> merge(Map<String, AgentCommand> custom, Index index) {
        Map<String, Published> unclaimed = new LinkedHashMap<>(index.agents());
        List<Listing> others = new ArrayList<>();
        for (Preset preset : Presets.ALL) {
            others.add(overridden(join(preset, claim(preset, unclaimed))));
        }
        for (Published entry : unclaimed.values()) {
            others.add(overridden(published(entry.id(), entry, Presets.named(entry.id()), List.of(), null)));
        }
        Map<String, Listing> own = new LinkedHashMap<>();
        Map<String, List<String>> byIdentity = new HashMap<>();
        custom.forEach((id, command) -> {
            own.put(id, custom(id, command));
            byIdentity
                    .computeIfAbsent(Shape.of(command.argv(), machine).identity(), key -> new ArrayList<>())
                    .add(id);
        });
        List<Listing> kept = new ArrayList<>();
        for (Listing other : others) {
            String taker = own.isEmpty() ? null : taker(other, custom.keySet(), byIdentity);
            if (taker == null) {
                kept.add(other);
            } else {
                own.put(taker, requireNonNull(own.get(taker)).alsoCalled(other.names()));
            }
        }
        kept.addAll(0, own.values());
        return kept;
    }

    /**
     * An agent of the user's own. A plain npx or uvx command, such as {@code reins agents add} saves, starts as the registry's
     * would. A name without a version may well be a program of the project, unless it is a built-in agent's package.
     */
    Listing custom(String id, AgentCommand command) {
        Listing listing = Listing.custom(id, command, machine);
        Distribution.Packaged way = Index.namedBy(command);
        if (way == null || machine.onPath(way.runner().fetcher()) == null) {
            return listing;
        }
        boolean npx = way.runner() == Runner.NPX;
        if (npx ? Index.isExact(way.version()) : way.version().matches("\\d.*")) {
            return listing.with(Launch.of(id, way, installer).withCommand(command));
        } else if (npx && (way.version().equals("latest") || (way.version().isEmpty() && listing.preset() != null))) {
            return listing.with(packages.launch(id, way).withCommand(command));
        }
        return listing;
    }

    /** The custom agent that stands for a listing: the one of its name, or else the only one that starts the same. */
    private @Nullable String taker(Listing other, Set<String> ids, Map<String, List<String>> byIdentity) {
        for (String name : other.names()) {
            if (ids.contains(name)) {
                return name;
            }
        }
        AgentCommand command = other.launch().command();
        Shape shape = command == null ? null : Shape.of(command.argv());
        // Two downloads may well call their programs the same, so only a package or a preset is evidence.
        String identity = other.preset() != null
                ? other.preset().id() + " " + List.of()
                : shape != null && shape.runner() != null ? shape.identity() : "";
        List<String> same = byIdentity.getOrDefault(identity, List.of());
        return same.size() == 1 && variable(other, "COMMAND").isEmpty() ? same.getFirst() : null;
    }

    /** Takes the registry's entry for a preset out of the map: by id, by alias, or else by its package. */
    private static @Nullable Published claim(Preset preset, Map<String, Published> entries) {
        List<String> names = new ArrayList<>(preset.aliases());
        names.addFirst(preset.id());
        for (Published entry : entries.values()) {
            if (Presets.named(entry.id()) == null
                    && !entry.ways().isEmpty()
                    && entry.ways().getFirst() instanceof Distribution.Packaged way
                    && way.runner() == Runner.NPX
                    && preset.packages().contains(way.name())
                    && way.args().equals(preset.args())) {
                names.add(entry.id());
            }
        }
        for (String name : names) {
            if (entries.containsKey(name)) {
                return entries.remove(name);
            }
        }
        return null;
    }

    /** The agent keeps the preset's id whatever its source, so that saved sessions go on naming it. */
    private Listing join(Preset preset, @Nullable Published entry) {
        AgentCommand local = local(preset);
        if (entry != null) {
            String id = preset.answersTo(entry.id()) ? preset.id() : entry.id();
            Listing listing =
                    published(id, entry, preset, preset.aliases(), local).alsoCalled(List.of(preset.id()));
            if (local == null || listing.launch().obstacle() == null) {
                return listing;
            }
        }
        Listing listing = builtIn(preset, local);
        return entry == null ? listing : listing.alsoCalled(List.of(entry.id()));
    }

    Listing builtIn(Preset preset) {
        return overridden(builtIn(preset, local(preset)));
    }

    private Listing builtIn(Preset preset, @Nullable AgentCommand local) {
        Launch launch;
        if (local != null) {
            launch = Launch.local(local);
        } else if (preset.release() != null) {
            launch = latest.apply(preset);
        } else if (!preset.packages().isEmpty()) {
            String name = preset.packages().getFirst();
            launch = packages.launch(
                    preset.id(), new Distribution.Packaged(Runner.NPX, name, name, "", preset.args(), Map.of()));
        } else {
            launch = Launch.blocked(
                    "",
                    List.of(),
                    "Its program " + preset.programs().getFirst() + " is not on the PATH. Install it from "
                            + preset.guide() + ".");
        }
        return new Listing(
                preset.id(),
                preset.name(),
                preset.description(),
                Agent.Source.BUILT_IN,
                preset.aliases(),
                preset,
                launch,
                local);
    }

    private @Nullable AgentCommand local(Preset preset) {
        Path found = Presets.find(preset, machine);
        return found == null ? null : Launch.command(List.of(found.toString()), preset.args());
    }

    /** Takes the first distribution that can start, or else the first. */
    private Listing published(
            String id, Published entry, @Nullable Preset preset, List<String> aliases, @Nullable AgentCommand local) {
        Launch best = null;
        for (Distribution way : entry.ways()) {
            Launch launch = Launch.of(id, way, installer);
            if (best == null || (best.obstacle() != null && launch.obstacle() == null)) {
                best = launch;
            }
        }
        if (best == null) {
            best = Launch.blocked(
                    entry.version(),
                    List.of(),
                    "The registry has no build of it for " + machine.platform() + ". Install it by other means.");
        }
        return new Listing(id, entry.name(), entry.description(), Agent.Source.REGISTRY, aliases, preset, best, local);
    }

    /** Applies {@code <ID>_CLI_COMMAND} and {@code <ID>_CLI_ARGS}. */
    private Listing overridden(Listing listing) {
        String program = variable(listing, "COMMAND");
        String words = variable(listing, "ARGS");
        if (program.isEmpty()) {
            return words.isEmpty() ? listing : listing.with(listing.launch().withArgs(List.of(words.split("\\s+"))));
        }
        AgentCommand usual = listing.launch().command();
        List<String> args = !words.isEmpty()
                ? List.of(words.split("\\s+"))
                : listing.preset() != null
                        ? listing.preset().args()
                        : usual == null ? List.of() : Shape.of(usual.argv()).args();
        return listing.with(Launch.chosen(Launch.command(List.of(program), args), machine));
    }

    boolean hasOwnCommand(Listing listing) {
        return !variable(listing, "COMMAND").isEmpty();
    }

    private String variable(Listing listing, String part) {
        return machine.get(listing.id().toUpperCase(Locale.ROOT).replace('-', '_') + "_CLI_" + part)
                .strip();
    }
}
