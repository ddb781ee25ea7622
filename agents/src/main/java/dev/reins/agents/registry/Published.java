package dev.reins.agents.registry;

import java.util.List;

/**
 * An agent in the registry.
 *
 * @param ways those that can work on this kind of computer, the preferred one first
 */
public record Published(String id, String name, String version, String description, List<Distribution> ways) {}
