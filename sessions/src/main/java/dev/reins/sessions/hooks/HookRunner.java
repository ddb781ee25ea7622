package dev.reins.sessions.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.json.Json;
import dev.reins.client.system.Subprocess;
import dev.reins.client.system.Threads;
import dev.reins.client.transport.AgentCommand;
import dev.reins.present.wording.FailureText;
import dev.reins.sessions.Workbench;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.settings.HookSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one command for one session's events, in their order, on a thread that lasts while any waits. Its monitor guards it. */
final class HookRunner {
    private static final int MAX_WAITING = 100;

    private final HookSettings hook;
    private final Path workspace;
    private final Workbench workbench;
    private final Deque<Supplier<Json>> waiting = new ArrayDeque<>();
    private boolean running;
    private @Nullable String lastWarning;

    HookRunner(HookSettings hook, Path workspace, Workbench workbench) {
        this.hook = hook;
        this.workspace = workspace;
        this.workbench = workbench;
    }

    synchronized void offer(String type, Supplier<Json> event) {
        if (!hook.events().contains(type)) {
            return;
        } else if (waiting.size() == MAX_WAITING) {
            waiting.remove();
            warn("is more than " + MAX_WAITING + " events behind, and misses the oldest.");
        }
        waiting.add(event);
        if (!running) {
            running = true;
            Threads.daemon("reins-hook", this::drain);
        }
    }

    /** When the time is up, only the latest of the events that still wait gets its run. */
    synchronized void finish(long since) {
        Threads.await(this, () -> !running, hook.timeout().minusNanos(System.nanoTime() - since));
        while (waiting.size() > 1) {
            waiting.remove();
        }
        Threads.await(this, () -> !running, Threads.FOREVER);
    }

    private void drain() {
        for (Supplier<Json> event = next(); event != null; event = next()) {
            try {
                run(event.get());
            } catch (RuntimeException e) {
                warn("did not run. " + FailureText.of(e));
            }
        }
    }

    private synchronized @Nullable Supplier<Json> next() {
        running = !waiting.isEmpty();
        notifyAll();
        return waiting.poll();
    }

    /** Whatever the command has started is stopped when it exits. */
    private void run(Json event) {
        Process process = AgentCommand.of(hook.argv())
                .withEnv(environment())
                .withCwd(Files.isDirectory(workspace) ? workspace : Path.of(""))
                .start();
        try {
            int status = new Subprocess(hook.argv().getFirst(), process, 0)
                    .finish((event + "\n").getBytes(UTF_8), hook.timeout())
                    .status();
            if (status != 0) {
                warn("exited with code " + status + ".");
            }
        } catch (Subprocess.TimeLimitException e) {
            warn("was stopped after " + hook.timeout().toMillis() + " ms. Make it quicker, or raise its timeout_ms.");
        } catch (IOException e) {
            warn("was stopped: " + e.getMessage() + ".");
        } finally {
            process.toHandle().destroyForcibly();
        }
    }

    /** An inherited variable that holds a secret is emptied. The token is never inherited. */
    private Map<String, String> environment() {
        ProcessEnvironment environment = workbench.environment();
        Map<String, String> own = hook.env().resolve(workbench.secrets());
        Map<String, String> env = new HashMap<>();
        environment.env().forEach((name, value) -> {
            if (environment.masker().isSecret(name, value)) {
                env.put(name, "");
            } else if (environment.addedEnv().containsKey(name)) {
                env.put(name, value);
            }
        });
        env.remove(Subprocess.TOKEN_VARIABLE);
        env.put(CommandHooks.INSIDE, "1");
        env.putAll(own);
        return env;
    }

    /** A command that fails in the same way at each turn is reported once. */
    private synchronized void warn(String predicate) {
        if (!predicate.equals(lastWarning)) {
            lastWarning = predicate;
            ProcessEnvironment environment = workbench.environment();
            environment.warn(environment.masker().text("The hook " + hook + " " + predicate));
        }
    }
}
