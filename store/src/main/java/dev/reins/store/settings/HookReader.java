package dev.reins.store.settings;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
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

    static List<HookSettings> read(SettingNode hooks, ReadContext context) {
        Map<Json, HookSettings> read = new LinkedHashMap<>();
        for (String event : HookSettings.EVENTS) {
            for (SettingNode hook : hooks.members(event)) {
                HookSettings same = read.get(hook.json());
                Set<String> events = new HashSet<>(same == null ? Set.of() : same.events());
                events.add(event);
                read.put(hook.json(), hook(Set.copyOf(events), hook, context));
            }
        }
        return List.copyOf(read.values());
    }

    private static HookSettings hook(Set<String> events, SettingNode hook, ReadContext context) {
        if (!hook.json().isObject()) {
            throw hook.expected("an object, such as {\"command\": \"notify-send\", \"args\": [\"Done\"]}");
        } else if (hook.get("command") == null) {
            throw hook.mistake("has no command. Add the program to run.");
        }
        return new HookSettings(
                events,
                context.argv(hook, context.folder()),
                VariableSettings.read("hooks", hook, "env", context),
                requireNonNullElse(ReadContext.timeout(hook), USUAL_TIMEOUT));
    }
}
