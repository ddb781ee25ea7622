package dev.reins.agents.registry;

import java.util.List;

/**
 * An agent as the registry lists it.
 *
 * @param distributions those that can work on this kind of computer, the preferred one first
 */
public record RegistryEntry(
        String id, String name, String version, String description, List<Distribution> distributions) {}
