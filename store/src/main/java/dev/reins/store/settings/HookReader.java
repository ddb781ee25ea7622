package dev.reins.store.settings;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.store.jsonc.JsoncNode;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the {@code hooks} object. */
final class HookReader {
    private static final Duration USUAL_TIMEOUT = Duration.ofSeconds(10);

    private HookReader() {}

    static List<HookSettings> read(JsoncNode hooks, ReadContext reading) {
        Section byEvent = reading.section(hooks, ObjectType.HOOKS);
        Map<Json, HookSettings> read = new LinkedHashMap<>();
        for (String event : List.of(HookSettings.TURN_ENDED, HookSettings.NEEDS_USER)) {
            for (JsoncNode given : byEvent.all(event)) {
                for (JsoncNode node : given.json().isArray() ? given.items() : List.of(given)) {
                    HookSettings same = read.get(node.json());
                    Set<String> events = new HashSet<>(same == null ? Set.of() : same.events());
                    events.add(event);
                    read.put(node.json(), hook(Set.copyOf(events), node, reading));
                }
            }
        }
        return List.copyOf(read.values());
    }

    private static HookSettings hook(Set<String> events, JsoncNode node, ReadContext reading) {
        if (!node.json().isObject()) {
            throw node.expected("an object, such as {\"command\": \"notify-send\", \"args\": [\"Done\"]}");
        }
        Section hook = reading.section(node, ObjectType.HOOK);
        JsoncNode command = hook.get("command");
        if (command == null) {
            throw node.location().mistake("has no command. Add the program to run.");
        }
        return new HookSettings(
                events,
                reading.argv(command, hook.get("args"), reading.folder()),
                VariableSettings.read("hooks", hook.get("env"), null, reading),
                requireNonNullElse(SideAgentReader.timeout(hook), USUAL_TIMEOUT));
    }
}
