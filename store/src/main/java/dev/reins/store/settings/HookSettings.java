package dev.reins.store.settings;

import java.time.Duration;
import java.util.List;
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

    /** Leaves out the arguments, which may hold a secret. */
    @Override
    public String toString() {
        return argv.getFirst();
    }
}
