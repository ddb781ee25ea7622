package dev.reins.changes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.system.SessionWrapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Runs the system's git in one folder. Each process leads a group of its own, so that Ctrl+C does not reach it, and has
 * no terminal to prompt on.
 */
final class Git {
    private static final List<String> SETTINGS =
            List.of("core.fsmonitor=false", "core.hooksPath=/dev/null", "gc.auto=0", "maintenance.auto=false");
    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final int NOT_FOUND = 127;

    private final Path folder;
    private final Map<String, String> env;

    private Git(Path folder, Map<String, String> env) {
        this.folder = folder;
        this.env = env;
    }

    /** Git with the user's settings, for the repository around the folder whatever the environment names. */
    static Git in(Path folder, Map<String, String> inherited) {
        Map<String, String> env = new HashMap<>(inherited);
        env.keySet()
                .removeIf(name ->
                        (name.startsWith("GIT_") && !name.startsWith("GIT_CONFIG_")) || name.equals("REINS_TOKEN"));
        env.put("GIT_OPTIONAL_LOCKS", "0");
        env.put("GIT_TERMINAL_PROMPT", "0");
        env.put("LC_ALL", "C");
        return new Git(folder, env);
    }

    /** Git for a bare repository of ours, with none of the user's or the system's settings. */
    static Git bare(Path repository, Map<String, String> inherited) {
        Git git = in(repository, inherited);
        git.env.keySet().removeAll(List.of("HOME", "XDG_CONFIG_HOME"));
        git.env.keySet().removeIf(name -> name.startsWith("GIT_CONFIG_"));
        git.env.putAll(Map.of("GIT_DIR", ".", "GIT_CONFIG_NOSYSTEM", "1", "GIT_ATTR_NOSYSTEM", "1"));
        return git;
    }

    Git with(String variable, String value) {
        Git git = new Git(folder, new HashMap<>(env));
        git.env.put(variable, value);
        return git;
    }

    byte[] run(String... arguments) throws IOException {
        return start(arguments).exchange(new byte[0]).checked();
    }

    byte[] feed(byte[] input, String... arguments) throws IOException {
        return start(arguments).exchange(input).checked();
    }

    Result attempt(String... arguments) throws IOException {
        return start(arguments).exchange(new byte[0]);
    }

    /** The output without its last line break. */
    String line(String... arguments) throws IOException {
        String output = new String(run(arguments), UTF_8);
        return output.endsWith("\n") ? output.substring(0, output.length() - 1) : output;
    }

    /** The id of the commit that a name stands for, or null if there is none. */
    @Nullable
    String commit(String name) throws IOException {
        Result result = attempt("rev-parse", "--verify", "--quiet", name + "^{commit}");
        return result.status == 1 ? null : Names.raw(result.checked()).strip();
    }

    Call start(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("git"));
        SETTINGS.forEach(setting -> command.addAll(List.of("-c", setting)));
        command.addAll(List.of(arguments));
        return program(command);
    }

    /** Starts any program in the way that git is started. */
    Call program(List<String> command) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw new NoSuchFileException(folder.toString());
        }
        ProcessBuilder builder =
                new ProcessBuilder(new ArrayList<>(SessionWrapper.command())).directory(folder.toFile());
        builder.command().addAll(command);
        builder.environment().clear();
        builder.environment().putAll(env);
        return new Call(command.getFirst(), builder.start());
    }

    /** Runs blocking work on a thread of its own. */
    static <T> Future<T> beside(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        Thread.ofPlatform().daemon().name("reins-git").start(task);
        return task;
    }

    /** Waits for work, and interrupts it if the wait ends first. */
    static <T> T await(Future<T> work) throws IOException {
        try {
            return work.get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        } catch (TimeoutException e) {
            throw new IOException("git did not finish in " + PATIENCE.toMinutes() + " minutes", e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        } finally {
            work.cancel(true);
        }
    }

    /** How a process ended. */
    static final class Result {
        final int status;
        final byte[] output;
        private final String complaint;

        private Result(int status, byte[] output, String complaint) {
            this.status = status;
            this.output = output;
            this.complaint = complaint;
        }

        byte[] checked() throws IOException {
            if (status != 0) {
                throw new IOException(complaint);
            }
            return output;
        }
    }

    /** A running process. Closing it kills it. */
    static final class Call implements AutoCloseable {
        private final String program;
        private final Process process;
        private final Future<byte[]> errors;

        private Call(String program, Process process) {
            this.program = program;
            this.process = process;
            errors = beside(process.getErrorStream()::readAllBytes);
        }

        OutputStream input() {
            return process.getOutputStream();
        }

        InputStream output() {
            return process.getInputStream();
        }

        /** Sends the last of the input, and waits for the rest of the output and for the end. */
        Result exchange(byte[] input) throws IOException {
            try {
                Future<byte[]> output = beside(output()::readAllBytes);
                Future<Integer> status = beside(() -> {
                    try (OutputStream in = input()) {
                        in.write(input);
                    } catch (IOException stoppedReading) {
                        // Its status and its complaint say why.
                    }
                    return process.waitFor();
                });
                int code = await(status);
                String said = new String(await(errors), UTF_8).strip();
                String complaint = code == NOT_FOUND
                        ? program + " is not installed, or not on the PATH"
                        : said.isEmpty() ? program + " ended with status " + code : program + " said: " + said;
                return new Result(code, await(output), complaint);
            } finally {
                close();
            }
        }

        @Override
        public void close() {
            if (process.isAlive()) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
            }
            process.destroyForcibly();
        }
    }
}
