package dev.reins.changes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.system.Subprocess;
import dev.reins.client.system.Subprocess.ProcessResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Runs the system's git in one folder. Unless it is given the terminal, each process leads a group of its own, so that Ctrl+C
 * does not reach it and it cannot prompt.
 */
final class Git {
    private static final List<String> SETTINGS =
            List.of("core.fsmonitor=false", "core.hooksPath=/dev/null", "gc.auto=0", "maintenance.auto=false");
    private static final Duration TIME_LIMIT = Duration.ofMinutes(5);

    /** A hook may run a whole test suite. */
    private static final Duration HOOK_TIME_LIMIT = Duration.ofHours(1);

    private static final List<String> REPOSITORY_VARIABLES = List.of(
            "GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX");

    private final Path folder;
    private final Map<String, String> env;

    private final List<String> settings;

    /** Whether it may prompt on the caller's terminal, where Ctrl+C then reaches it too. */
    private final boolean hasTerminal;

    private Git(Path folder, Map<String, String> env, List<String> settings, boolean hasTerminal) {
        this.hasTerminal = hasTerminal;
        this.settings = settings;
        this.folder = folder;
        this.env = env;
    }

    /** Git with the user's settings, for the repository around the folder whatever the environment names. */
    static Git in(Path folder, Map<String, String> inherited) {
        Map<String, String> env = new HashMap<>(inherited);
        env.keySet().removeIf(name -> name.startsWith("GIT_") && !name.startsWith("GIT_CONFIG_"));
        env.put("GIT_OPTIONAL_LOCKS", "0");
        env.put("GIT_TERMINAL_PROMPT", "0");
        env.put("LC_ALL", "C");
        return new Git(folder, env, SETTINGS, false);
    }

    /** Git as the user would run it: with their hooks, their language, and the variables that name their identity and their keys. */
    static Git asUser(Path folder, Map<String, String> inherited, boolean hasTerminal) {
        Map<String, String> env = new HashMap<>(inherited);
        env.keySet().removeAll(REPOSITORY_VARIABLES);
        if (!hasTerminal) {
            env.put("GIT_TERMINAL_PROMPT", "0");
        }
        return new Git(folder, env, List.of(), hasTerminal);
    }

    /** Git for a bare repository of ours, with none of the user's or the system's settings. */
    static Git bare(Path repository, Map<String, String> inherited) {
        Git git = in(repository, inherited);
        git.env.keySet().removeAll(List.of("HOME", "XDG_CONFIG_HOME"));
        git.env.keySet().removeIf(name -> name.startsWith("GIT_CONFIG_"));
        git.env.putAll(Map.of("GIT_DIR", ".", "GIT_CONFIG_NOSYSTEM", "1", "GIT_ATTR_NOSYSTEM", "1"));
        return git;
    }

    /**
     * This git with no way to fetch. A repository that an agent has made can say that its objects are elsewhere, and name a command to
     * get them with.
     */
    Git offline() {
        return with("GIT_ALLOW_PROTOCOL", "");
    }

    /** The settings of its filters, which are commands. Each is a key, a line break and a value. */
    List<String> filters() throws IOException {
        return RawPaths.fields(
                attempt("config", "-z", "--get-regexp", "^filter\\.").output());
    }

    /** This git with each filter turned off. */
    Git withoutFilters() throws IOException {
        Git git = config();
        for (String setting : filters()) {
            String key = setting.split("\n", 2)[0];
            if (!key.matches("[ -~&&[^=]]+")) {
                throw new IOException("a filter has a name that cannot be turned off");
            }
            git.settings.add(key + "=");
        }
        return git;
    }

    Git with(String variable, String value) {
        Git git = config();
        git.env.put(variable, value);
        return git;
    }

    /** This git with more settings, each as {@code -c} takes it. */
    Git config(String... more) {
        Git git = new Git(folder, new HashMap<>(env), new ArrayList<>(settings), hasTerminal);
        git.settings.addAll(List.of(more));
        return git;
    }

    byte[] run(String... arguments) throws IOException {
        return attempt(arguments).checked();
    }

    /** The output's fields, which {@code -z} separates, as raw strings. */
    List<String> fields(String... arguments) throws IOException {
        return RawPaths.fields(run(arguments));
    }

    /** The input and the output are raw strings. */
    String feed(CharSequence input, String... arguments) throws IOException {
        return RawPaths.raw(
                finish(start(arguments), RawPaths.bytes(input.toString())).checked());
    }

    boolean succeeds(String... arguments) throws IOException {
        return attempt(arguments).status() == 0;
    }

    ProcessResult attempt(String... arguments) throws IOException {
        return finish(start(arguments), new byte[0]);
    }

    /** As {@link #attempt}, for a command that runs hooks or waits for a person. */
    ProcessResult attemptPatiently(String... arguments) throws IOException {
        try (Subprocess process = start(arguments)) {
            return process.finish(new byte[0], HOOK_TIME_LIMIT);
        }
    }

    /** The output without the space around it; null if the command fails or prints nothing. */
    @Nullable
    String lineOrNull(String... arguments) throws IOException {
        ProcessResult result = attempt(arguments);
        return result.status() != 0 || result.text().isBlank()
                ? null
                : result.text().strip();
    }

    /** The output without its last line break. */
    String line(String... arguments) throws IOException {
        String output = new String(run(arguments), UTF_8);
        return output.endsWith("\n") ? output.substring(0, output.length() - 1) : output;
    }

    /** The id of the commit that a name stands for, or null if there is none. */
    @Nullable
    String commit(String name) throws IOException {
        ProcessResult result = attempt("rev-parse", "--verify", "--quiet", name + "^{commit}");
        return result.status() == 1 ? null : RawPaths.raw(result.checked()).strip();
    }

    Subprocess start(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("git"));
        settings.forEach(setting -> command.addAll(List.of("-c", setting)));
        command.addAll(List.of(arguments));
        return program(command);
    }

    /** Starts any program in the way that git is started. */
    Subprocess program(List<String> command) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new NoSuchFileException(folder.toString());
        }
        ProcessBuilder builder = Subprocess.builder(command, env).directory(folder.toFile());
        return hasTerminal ? Subprocess.startWithTerminal(builder) : Subprocess.startInOwnSession(builder);
    }

    /** Sends the last of the input, waits for the end, and closes the process. */
    static ProcessResult finish(Subprocess process, byte[] input) throws IOException {
        try (process) {
            return process.finish(input, TIME_LIMIT);
        }
    }
}
