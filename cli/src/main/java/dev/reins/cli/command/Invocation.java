package dev.reins.cli.command;

import dev.reins.cli.arguments.Arguments;
import dev.reins.cli.console.Console;
import dev.reins.workbench.home.Folders;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;

/** A command's arguments and surroundings. */
public record Invocation(Arguments arguments, Console console, Folders folders, Clock clock) {
    public static Invocation of(Arguments arguments, Console console, Map<String, String> env) {
        // The JVM takes its home from the password file, and so ignores a HOME that a script has set.
        String home = env.getOrDefault("HOME", "");
        Folders folders = Folders.of(env, Path.of(home.isEmpty() ? System.getProperty("user.home") : home));
        return new Invocation(arguments, console, folders, Clock.systemUTC());
    }
}
