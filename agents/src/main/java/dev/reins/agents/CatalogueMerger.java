package dev.reins.agents;

import static java.util.Objects.requireNonNull;

import dev.reins.agents.machine.Machine;
import dev.reins.agents.registry.Distribution;
import dev.reins.agents.registry.PackageRunner;
import dev.reins.agents.registry.RegistryEntry;
import dev.reins.agents.registry.RegistryIndex;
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
 * Merges the user's, the built-in and the registry's agents into one list. It looks at the disk and never at the network.
 *
 * @param latest the launch of a preset that has a {@link Preset#release}
 */
record CatalogueMerger(
        Machine machine, Installer installer, Function<Preset, AgentLaunch> latest, LatestPackages packages) {

    /** Custom agents first, then the built-in ones in their order, then the rest of the registry. */
    List<CatalogueEntry> merge(Map<String, AgentCommand> custom, RegistryIndex index) {
        Map<String, RegistryEntry> unclaimed = new LinkedHashMap<>(index.agents());
        List<CatalogueEntry> others = new ArrayList<>();
        for (Preset preset : Presets.ALL) {
            others.add(overridden(join(preset, claim(preset, unclaimed))));
        }
        for (RegistryEntry entry : unclaimed.values()) {
            others.add(overridden(published(entry.id(), entry, Presets.named(entry.id()), null)));
        }
        Map<String, CatalogueEntry> own = new LinkedHashMap<>();
        Map<String, List<String>> byIdentity = new HashMap<>();
        custom.forEach((id, command) -> {
            own.put(id, custom(id, command));
            String identity = NormalizedCommand.of(command.argv(), machine).identity();
            byIdentity.computeIfAbsent(identity, key -> new ArrayList<>()).add(id);
        });
        List<CatalogueEntry> kept = new ArrayList<>();
        for (CatalogueEntry other : others) {
            String taker = own.isEmpty() ? null : replacingCustomId(other, custom.keySet(), byIdentity);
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
    CatalogueEntry custom(String id, AgentCommand command) {
        CatalogueEntry listing = CatalogueEntry.custom(id, command, machine);
        Distribution.Packaged distribution = RegistryIndex.namedBy(command);
        if (distribution == null || machine.onPath(distribution.runner().fetcher()) == null) {
            return listing;
        }
        boolean npx = distribution.runner() == PackageRunner.NPX;
        String version = distribution.version();
        if (npx ? RegistryIndex.isExact(version) : version.matches("\\d.*")) {
            return listing.with(AgentLaunch.of(id, distribution, installer).withCommand(command));
        } else if (npx && (version.equals("latest") || (version.isEmpty() && listing.preset() != null))) {
            return listing.with(packages.launch(id, distribution).withCommand(command));
        }
        return listing;
    }

    /** The custom agent that stands for a listing: the one of its name, or else the only one that starts the same. */
    private @Nullable String replacingCustomId(
            CatalogueEntry other, Set<String> ids, Map<String, List<String>> byIdentity) {
        for (String name : other.names()) {
            if (ids.contains(name)) {
                return name;
            }
        }
        AgentCommand command = other.launch().command();
        NormalizedCommand normalized = command == null ? null : NormalizedCommand.of(command.argv());
        // Two downloads may well call their programs the same, so only a package or a preset is evidence.
        String ofPackage = normalized != null && normalized.runner() != null ? normalized.identity() : "";
        String identity = other.preset() != null ? other.preset().id() + " " + List.of() : ofPackage;
        List<String> same = byIdentity.getOrDefault(identity, List.of());
        return same.size() == 1 && variable(other, "COMMAND").isEmpty() ? same.getFirst() : null;
    }

    /** Takes the registry's entry for a preset out of the map: by id, by alias, or else by its package. */
    private static @Nullable RegistryEntry claim(Preset preset, Map<String, RegistryEntry> entries) {
        List<String> names = new ArrayList<>(preset.aliases());
        names.addFirst(preset.id());
        for (RegistryEntry entry : entries.values()) {
            if (Presets.named(entry.id()) == null
                    && !entry.distributions().isEmpty()
                    && entry.distributions().getFirst() instanceof Distribution.Packaged distribution
                    && distribution.runner() == PackageRunner.NPX
                    && preset.packages().contains(distribution.name())
                    && distribution.args().equals(preset.args())) {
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
    private CatalogueEntry join(Preset preset, @Nullable RegistryEntry entry) {
        AgentCommand local = local(preset);
        if (entry != null) {
            String id = preset.answersTo(entry.id()) ? preset.id() : entry.id();
            CatalogueEntry listing = published(id, entry, preset, local)
                    .alsoCalled(preset.aliases())
                    .alsoCalled(List.of(preset.id()));
            if (local == null || listing.launch().obstacle() == null) {
                return listing;
            }
        }
        CatalogueEntry listing = builtIn(preset, local);
        return entry == null ? listing : listing.alsoCalled(List.of(entry.id()));
    }

    CatalogueEntry builtIn(Preset preset) {
        return overridden(builtIn(preset, local(preset)));
    }

    private CatalogueEntry builtIn(Preset preset, @Nullable AgentCommand local) {
        AgentLaunch launch;
        if (local != null) {
            launch = AgentLaunch.local(local);
        } else if (preset.release() != null) {
            launch = latest.apply(preset);
        } else if (!preset.packages().isEmpty()) {
            String name = preset.packages().getFirst();
            launch = packages.launch(
                    preset.id(), new Distribution.Packaged(PackageRunner.NPX, name, name, "", preset.args(), Map.of()));
        } else {
            String missing = "Its program " + preset.programs().getFirst() + " is not on the PATH.";
            launch = AgentLaunch.blocked("", List.of(), missing + " Install it from " + preset.guide() + ".");
        }
        return preset.entry(launch, local);
    }

    private @Nullable AgentCommand local(Preset preset) {
        Path found = Presets.find(preset, machine);
        return found == null ? null : AgentLaunch.command(List.of(found.toString()), preset.args());
    }

    /** Takes the first distribution that can start, or else the first. */
    private CatalogueEntry published(
            String id, RegistryEntry entry, @Nullable Preset preset, @Nullable AgentCommand local) {
        AgentLaunch best = null;
        for (Distribution distribution : entry.distributions()) {
            AgentLaunch launch = AgentLaunch.of(id, distribution, installer);
            if (best == null || (best.obstacle() != null && launch.obstacle() == null)) {
                best = launch;
            }
        }
        if (best == null) {
            String missing = "The registry has no build of it for " + machine.platform();
            best = AgentLaunch.blocked(entry.version(), List.of(), missing + ". Install it by other means.");
        }
        return new CatalogueEntry(
                id, entry.name(), entry.description(), Agent.Source.REGISTRY, List.of(), preset, best, local);
    }

    /** Applies {@code <ID>_CLI_COMMAND} and {@code <ID>_CLI_ARGS}. */
    private CatalogueEntry overridden(CatalogueEntry listing) {
        String program = variable(listing, "COMMAND");
        String words = variable(listing, "ARGS");
        if (program.isEmpty()) {
            return words.isEmpty() ? listing : listing.with(listing.launch().withArgs(List.of(words.split("\\s+"))));
        }
        List<String> args = words.isEmpty() ? usualArgs(listing) : List.of(words.split("\\s+"));
        return listing.with(AgentLaunch.chosen(AgentLaunch.command(List.of(program), args), machine));
    }

    private static List<String> usualArgs(CatalogueEntry listing) {
        if (listing.preset() != null) {
            return listing.preset().args();
        }
        AgentCommand usual = listing.launch().command();
        return usual == null ? List.of() : NormalizedCommand.of(usual.argv()).args();
    }

    boolean hasOwnCommand(CatalogueEntry listing) {
        return !variable(listing, "COMMAND").isEmpty();
    }

    private String variable(CatalogueEntry listing, String part) {
        return machine.get(listing.id().toUpperCase(Locale.ROOT).replace('-', '_') + "_CLI_" + part)
                .strip();
    }
}
