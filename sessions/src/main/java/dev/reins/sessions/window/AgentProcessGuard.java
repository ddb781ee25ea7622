package dev.reins.sessions.window;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.sessions.hooks.CommandHooks;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.UsageException;
import dev.reins.store.live.LiveRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an agent from answering its own questions by running Reins. It recognises a process by the marker that every agent's
 * processes inherit, and by its ancestors. One that has shed both is not recognised: only a sandbox holds such an agent.
 */
public final class AgentProcessGuard {
    private static final String MARKER = "REINS_TREE_";

    private AgentProcessGuard() {}

    /** Throws a {@link UsageException} inside an agent's processes. A hook's command is the user's own. */
    public static void requireOutside(ProcessEnvironment environment) {
        Map<String, String> env = environment.env();
        boolean hook = env.containsKey(CommandHooks.INSIDE);
        long markers =
                env.keySet().stream().filter(name -> name.startsWith(MARKER)).count();
        ProcessHandle launched = launchedByOwner(environment);
        if (markers > (hook ? 1 : 0) || (launched != null && !(hook && isHook(launched)))) {
            throw new UsageException(
                    "This runs inside an agent's own processes, and an agent may not grant or answer anything."
                            + " Do it from a terminal of your own.");
        }
    }

    /** This process or the ancestor that the owner of a live session has started; null if there is none. */
    private static @Nullable ProcessHandle launchedByOwner(ProcessEnvironment environment) {
        Set<Long> owners = new LiveRegistry(environment.folders())
                .list().stream().map(entry -> entry.owner().pid()).collect(Collectors.toSet());
        ProcessHandle child = ProcessHandle.current();
        for (var parent = child.parent(); parent.isPresent(); parent = child.parent()) {
            if (owners.contains(parent.get().pid())) {
                return child;
            }
            child = parent.get();
        }
        return null;
    }

    /** An agent can set the variable for a command, but not in what its own process began with. Only Linux shows that. */
    private static boolean isHook(ProcessHandle process) {
        try {
            byte[] variables = Files.readAllBytes(Path.of("/proc/" + process.pid() + "/environ"));
            return ("\0" + new String(variables, UTF_8)).contains("\0" + CommandHooks.INSIDE + "=");
        } catch (IOException hidden) {
            return !Files.exists(Path.of("/proc/self"));
        }
    }
}
