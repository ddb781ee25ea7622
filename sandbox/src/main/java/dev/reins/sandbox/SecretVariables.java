package dev.reins.sandbox;

import dev.reins.client.conventions.SecretNames;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells which of the user's variables stay out of a sandbox: those that look like secrets, and those that name the host's sockets. */
final class SecretVariables {
    private static final Set<String> OF_HOST = Set.of(
            "SSH_AUTH_SOCK",
            "SSH_AGENT_PID",
            "GPG_AGENT_INFO",
            "DBUS_SESSION_BUS_ADDRESS",
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "XAUTHORITY",
            "XDG_RUNTIME_DIR",
            "DOCKER_HOST",
            "TMUX",
            "TMUX_PANE",
            "REINS_HOME",
            "REINS_CONFIG",
            "GIT_CONFIG_PARAMETERS",
            "GIT_CONFIG_COUNT");

    private final Set<String> named;
    private final List<String> ownPrefixes;
    private final Map<String, String> environment;

    SecretVariables(SandboxBuilder given) {
        named = Set.copyOf(given.variables);
        ownPrefixes = given.needs.variables();
        environment = given.environment;
    }

    /** A variable with another value than the user's has been set for the agent on purpose. */
    boolean withholds(String name, String value) {
        boolean sensitive = OF_HOST.contains(name)
                || name.startsWith("GIT_CONFIG_VALUE_")
                || SecretNames.isSecretVariable(name, value);
        return sensitive
                && (value.equals(environment.get(name)) || value.equals(System.getenv(name)))
                && !named.contains(name)
                && ownPrefixes.stream().noneMatch(name::startsWith);
    }
}
