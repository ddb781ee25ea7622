package dev.reins.agents;

import dev.reins.agents.machine.Machine;
import dev.reins.client.transport.AgentCommand;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One agent of a {@link Catalogue}: its names, its source and how it starts.
 *
 * @param preset the built-in agent that this is, or is a version of
 * @param local the command of a copy that was found on this machine
 */
record CatalogueEntry(
        String id,
        String name,
        String description,
        Agent.Source source,
        List<String> aliases,
        @Nullable Preset preset,
        AgentLaunch launch,
        @Nullable AgentCommand local) {

    static CatalogueEntry custom(String id, AgentCommand command, Machine machine) {
        Preset preset = Presets.startedBy(NormalizedCommand.of(command.argv(), machine));
        String description = preset == null ? "" : preset.description();
        AgentLaunch launch = AgentLaunch.chosen(command, machine);
        return new CatalogueEntry(id, id, description, Agent.Source.CUSTOM, List.of(), preset, launch, null);
    }

    /** Its id and its aliases. */
    List<String> names() {
        List<String> names = new ArrayList<>(aliases);
        names.addFirst(id);
        return names;
    }

    CatalogueEntry alsoCalled(Collection<String> more) {
        Set<String> all = new LinkedHashSet<>(aliases);
        all.addAll(more);
        all.remove(id);
        return new CatalogueEntry(id, name, description, source, List.copyOf(all), preset, launch, local);
    }

    CatalogueEntry with(AgentLaunch other) {
        return new CatalogueEntry(id, name, description, source, aliases, preset, other, local);
    }
}
