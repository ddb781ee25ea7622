package dev.reins.sessions.worktrees;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.reins.client.json.Json;
import dev.reins.client.transport.AgentCommand;
import dev.reins.client.transport.Transport;
import dev.reins.sandbox.Sandbox;
import dev.reins.sandbox.SandboxBuilder;
import dev.reins.sessions.confinement.RefusedHosts;
import dev.reins.store.masking.Masker;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A command of the user's that runs in a worktree, such as its set-up or a task's check. It is run as an agent is, so that all it
 * starts is stopped when it ends.
 *
 * @param command a line for {@code sh}, or an array of a program and its arguments
 */
public record ShellCommand(Json command, Duration limit) {
    private static final int MAX_OUTPUT_CHARS = 16_384;

    /** The shell finds a relative program in the workspace, joins both outputs in order, and keeps stdout open. */
    private static final List<String> WRAPPER = List.of("/bin/sh", "-c", "(exec \"$@\") </dev/null >&2; exit", "sh");

    /** The command under a key of a task; null if none is given. */
    public static @Nullable ShellCommand read(Json task, String key, Duration limit) {
        Json given = task.get(key);
        List<Json> words = given.isArray() ? given.items() : List.of(given);
        boolean hasProgram = !words.isEmpty() && !words.getFirst().string("").isBlank();
        boolean allText = words.stream().noneMatch(word -> word.string("\0").contains("\0"));
        if (given.hasValue() && !(hasProgram && allText)) {
            throw new IllegalArgumentException(
                    "\"" + key + "\" must be a shell command, or a list of strings: a program and its arguments.");
        }
        return given.hasValue() ? new ShellCommand(given, limit) : null;
    }

    /**
     * Runs it until it exits, its time is up or {@code stop} completes, and describes the run as a batch's result does.
     *
     * @param variables are added to the environment
     * @param sandbox describes the one to run it in; null for none
     * @param lines hears each line of the output, masked, on another thread
     */
    public Json run(
            Path cwd,
            Map<String, String> variables,
            @Nullable SandboxBuilder sandbox,
            Masker masker,
            CompletableFuture<?> stop,
            Consumer<String> lines) {
        CommandOutput output = new CommandOutput(line -> lines.accept(masker.text(line)));
        AgentCommand process = AgentCommand.of(argv()).withCwd(cwd);
        if (sandbox == null) {
            return masker.json(await(process.withEnv(variables), output, stop));
        }
        try (Sandbox running = sandbox.start()) {
            running.decideHostsWith(new RefusedHosts(output::stderr));
            Map<String, String> kept = new HashMap<>(variables);
            kept.entrySet().removeIf(each -> running.withholds(each.getKey(), each.getValue()));
            return masker.json(await(process.withEnv(kept).confinedBy(running), output, stop));
        }
    }

    private List<String> argv() {
        List<String> argv = new ArrayList<>(WRAPPER);
        if (command.isString()) {
            argv.addAll(List.of("/bin/sh", "-c", "--", command.string("")));
        }
        command.items().forEach(word -> argv.add(word.string("")));
        return argv;
    }

    private Json await(AgentCommand process, CommandOutput output, CompletableFuture<?> stop) {
        long start = System.nanoTime();
        Transport.Channel channel = process.open(output);
        CompletableFuture<Boolean> late =
                new CompletableFuture<Boolean>().completeOnTimeout(true, limit.toMillis(), MILLISECONDS);
        CompletableFuture.anyOf(output.exit, late, stop).join();
        Json exit = output.exit.getNow(Json.NULL);
        boolean timedOut = !late.complete(false) && exit.isNull();
        long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
        channel.abort();
        return Json.object(
                "command", command,
                "passed", exit.equals(Json.of(0)),
                "exit_code", exit,
                "timed_out", timedOut,
                "duration_ms", millis,
                "output", output.tail());
    }

    /** Passes each line on, and keeps the last ones. */
    private static final class CommandOutput implements Transport.Receiver {
        final CompletableFuture<Json> exit = new CompletableFuture<>();
        private final Consumer<String> listener;
        private final Deque<String> lines = new ArrayDeque<>();
        private int chars;

        CommandOutput(Consumer<String> listener) {
            this.listener = listener;
        }

        synchronized String tail() {
            return String.join("\n", lines);
        }

        @Override
        public synchronized void stderr(String line) {
            listener.accept(line);
            lines.add(line);
            chars += line.length() + 1;
            while (chars > MAX_OUTPUT_CHARS && lines.size() > 1) {
                chars -= lines.remove().length() + 1;
            }
        }

        @Override
        public void frame(String text) {}

        @Override
        public void oversized(String outline, long bytes) {}

        @Override
        public void closed(String reason, @Nullable Integer exitStatus) {
            exit.complete(Json.of(exitStatus));
        }
    }
}
