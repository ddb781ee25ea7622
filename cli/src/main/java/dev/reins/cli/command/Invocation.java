package dev.reins.cli.command;

import dev.reins.cli.console.Console;
import dev.reins.cli.console.LogLevel;
import dev.reins.client.system.PrivateFiles;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.window.HostLauncher;
import dev.reins.store.history.History;
import dev.reins.store.home.Folders;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.UsageException;
import dev.reins.store.journal.Trace;
import dev.reins.store.live.LiveRegistry;
import dev.reins.store.secrets.EnvFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One call of a subcommand: its arguments, its console, and the user's settings and history. */
public record Invocation(Arguments arguments, Console console, Workbench workbench) {
    /** A variable that is already set wins over one in {@code --env-file}. */
    public static Invocation of(Arguments typed, Console console, Map<String, String> inherited) {
        String envFile = typed.value(Flag.ENV_FILE);
        Map<String, String> added = new HashMap<>(envFile == null ? Map.of() : EnvFile.read(Path.of(envFile)));
        added.keySet().removeAll(inherited.keySet());
        console.masker().rememberSecretsAmong(added);
        Map<String, String> env = new HashMap<>(inherited);
        env.putAll(added);
        Arguments arguments = typed.under(env);
        console.setLevel(arguments.choice(Flag.LOG_LEVEL, LogLevel.WARNING));
        String settings = arguments.value(Flag.CONFIG);
        List<Path> outputs = new ArrayList<>(List.of(Path.of("/dev/stdout"), Path.of("/dev/stderr")));
        for (String trace : arguments.values(Flag.TRACE)) {
            outputs.add(Path.of(trace));
        }
        ProcessEnvironment environment = new ProcessEnvironment(
                Folders.of(env, ProcessEnvironment.userHome(env)),
                env,
                added,
                settings == null ? null : Path.of(settings),
                outputs,
                arguments.has(Flag.OFFLINE),
                Clock.systemUTC(),
                console.masker(),
                console::warning);
        return new Invocation(arguments, console, new Workbench(environment));
    }

    public boolean has(Flag flag) {
        return arguments.has(flag);
    }

    public @Nullable String value(Flag flag) {
        return arguments.value(flag);
    }

    public ProcessEnvironment environment() {
        return workbench.environment();
    }

    /** Whether to work line by line, and not draw on the screen. */
    public boolean wantsPlain() {
        return has(Flag.PLAIN) || "dumb".equals(environment().env().get("TERM"));
    }

    /** The file of {@code --trace}; null if none is wanted. */
    public @Nullable Trace openTrace(Consumer<String> warnings) {
        String file = value(Flag.TRACE);
        try {
            return file == null ? null : new Trace(Path.of(file), clock(), console.masker(), warnings);
        } catch (IOException e) {
            throw new UsageException("Cannot write the trace: " + PrivateFiles.cause(e) + ".");
        }
    }

    public HostLauncher hostLauncher() {
        String trace = value(Flag.TRACE);
        return new HostLauncher(environment(), trace == null ? null : Path.of(trace));
    }

    public LiveRegistry liveSessions() {
        return new LiveRegistry(folders());
    }

    public History history() {
        return workbench.history();
    }

    public Folders folders() {
        return workbench.folders();
    }

    public Clock clock() {
        return workbench.clock();
    }
}
