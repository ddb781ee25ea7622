package dev.reins.store.settings;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One command of the {@code hooks} object.
 *
 * @param events a command that stands under both, with the same keys, is one hook
 */
public record HookSettings(Set<String> events, List<String> argv, VariableSettings env, Duration timeout) {
    public static final String TURN_ENDED = "turn_ended";
    public static final String NEEDS_USER = "needs_user";
    public static final List<String> EVENTS = List.of(TURN_ENDED, NEEDS_USER);

    private static final Duration USUAL_TIMEOUT = Duration.ofSeconds(10);

    /** Leaves out the arguments, which may hold a secret. */
    @Override
    public String toString() {
        return argv.getFirst();
    }

    /** Reads the {@code hooks} object. */
    static List<HookSettings> readAll(SettingNode hooks, ReadContext context) {
        Map<Json, HookSettings> byContent = new LinkedHashMap<>();
        for (String event : EVENTS) {
            for (SettingNode hook : hooks.members(event)) {
                HookSettings same = byContent.get(hook.json());
                Set<String> events = new HashSet<>(same == null ? Set.of() : same.events());
                events.add(event);
                byContent.put(hook.json(), read(Set.copyOf(events), hook, context));
            }
        }
        return List.copyOf(byContent.values());
    }

    private static HookSettings read(Set<String> events, SettingNode hook, ReadContext context) {
        if (!hook.json().isObject()) {
            throw hook.expected("an object, such as {\"command\": \"notify-send\", \"args\": [\"Done\"]}");
        } else if (hook.get("command") == null) {
            throw hook.mistake("has no command. Add the program to run.");
        }
        List<String> argv = context.argv(hook, context.folder());
        VariableSettings env = VariableSettings.read("hooks", hook, "env", context);
        return new HookSettings(events, argv, env, requireNonNullElse(ReadContext.timeout(hook), USUAL_TIMEOUT));
    }
}
