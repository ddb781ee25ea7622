package dev.reins.store.settings;

import dev.reins.client.json.Json;
import java.util.HashMap;
import java.util.Map;

/**
 * The new names of agents and templates, by their old ones.
 *
 * @param fingerprints of the templates that changed only in how they name an agent or a server
 */
public record Renaming(Map<String, String> agents, Map<String, String> templates, Map<String, String> fingerprints) {
    public static final Renaming NONE = new Renaming(Map.of(), Map.of(), Map.of());

    public String agent(String name) {
        return agents.getOrDefault(name, name);
    }

    public String template(String id) {
        return templates.getOrDefault(id, id);
    }

    public String fingerprint(String old) {
        return fingerprints.getOrDefault(old, old);
    }

    /** This and then a later one, as one. */
    public Renaming then(Renaming later) {
        Map<String, String> prints = chain(fingerprints, later.fingerprints);
        return new Renaming(chain(agents, later.agents), chain(templates, later.templates), prints);
    }

    private static Map<String, String> chain(Map<String, String> first, Map<String, String> second) {
        Map<String, String> both = new HashMap<>(second);
        first.forEach((old, name) -> both.put(old, second.getOrDefault(name, name)));
        return Map.copyOf(both);
    }

    public Json toJson() {
        return Json.object("agents", agents, "templates", templates, "fingerprints", fingerprints);
    }

    public static Renaming read(Json json) {
        return new Renaming(names(json.get("agents")), names(json.get("templates")), names(json.get("fingerprints")));
    }

    private static Map<String, String> names(Json json) {
        Map<String, String> names = new HashMap<>();
        json.fields().forEach((old, name) -> names.put(old, name.string(old)));
        return names;
    }
}
