package dev.reins.client.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * A helper program, such as git, that is given its input and awaited within a time limit. One thread uses it, and any may close it.
 *
 * <p>Its output ends when it exits, since a daemon that it started may hold the pipes open for good.
 */
public final class Subprocess implements AutoCloseable {
    /** The variable with a hub's token, which no program that Reins starts inherits. */
    public static final String TOKEN_VARIABLE = "REINS_TOKEN";

    /** The status of a shell, or of {@link SessionWrapper}, that did not find the program. */
    public static final int NOT_FOUND = 127;

    /** How much is kept of stderr, and of the stdout of {@link #run}. */
    private static final int KEPT_BYTES = 1 << 20;

    private static final long SHORTEST_PAUSE_NANOS = 50_000;
    private static final long LONGEST_PAUSE_NANOS = 2_000_000;

    /** How a program ended, and what it wrote. */
    @SuppressWarnings("ArrayRecordComponent") // The output may be large, and results are not compared.
    public record ProcessResult(String program, int status, byte[] output, String errors) {
        /** The output as UTF-8. */
        public String text() {
            return new String(output, UTF_8);
        }

        /** The output of a program that succeeded. For any other, it throws what the program said. */
        public byte[] checked() throws IOException {
            if (status == NOT_FOUND) {
                throw new IOException(program + " is not installed, or not on the PATH");
            } else if (status != 0) {
                throw new IOException(
                        program + (errors.isBlank() ? " ended with status " + status : " said: " + errors.strip()));
            }
            return output;
        }

        /** Leaves out what was written, which may be a secret. */
        @Override
        public String toString() {
            return program + ": status " + status;
        }
    }

    /** Says that a program has not exited within its limit. */
    public static final class TimeLimitException extends IOException {
        private static final long serialVersionUID = 1;

        private TimeLimitException(String message) {
            super(message);
        }
    }

    private final String program;
    private final Process process;
    private final int maxOutput;
    private final FutureTask<byte[]> errors;

    /** Takes over a process that has just started. What it writes to stdout beyond {@code maxOutput} bytes is dropped. */
    public Subprocess(String program, Process process, int maxOutput) {
        this.program = program;
        this.process = process;
        this.maxOutput = maxOutput;
        errors = new FutureTask<>(() -> readUntilExit(process.getErrorStream(), KEPT_BYTES, Threads.FOREVER));
        Threads.daemon("reins-stderr", errors);
    }

    /** Describes any process that Reins starts. It inherits the environment, but for the token. */
    public static ProcessBuilder builder(List<String> argv) {
        ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(argv));
        builder.environment().remove(TOKEN_VARIABLE);
        return builder;
    }

    /** As {@link #builder(List)}, with this environment in place of the inherited one. */
    public static ProcessBuilder builder(List<String> argv, Map<String, String> env) {
        ProcessBuilder builder = builder(argv);
        builder.environment().clear();
        builder.environment().putAll(env);
        builder.environment().remove(TOKEN_VARIABLE);
        return builder;
    }

    /**
     * The executable file that a name or an absolute path stands for, or null. A relative folder of the search path is passed over,
     * so that a cloned repository cannot supply the program. Links are kept, since programs go by the name they are called with.
     */
    public static @Nullable Path findProgram(String program, String searchPath) {
        for (String folder : searchPath.split(":", -1)) {
            File file = program.startsWith("/") ? new File(program) : new File(folder, program);
            if ((program.startsWith("/") || folder.startsWith("/")) && file.isFile() && file.canExecute()) {
                return file.toPath();
            }
        }
        return null;
    }

    /** Runs a program that has little to say. If {@link #finish} fails, the program is killed with its descendants. */
    public static ProcessResult run(ProcessBuilder builder, String input, Duration limit) throws IOException {
        try (Subprocess running = new Subprocess(builder.command().getFirst(), builder.start(), KEPT_BYTES)) {
            return running.finish(input.getBytes(UTF_8), limit);
        }
    }

    /** Starts a program under the {@link SessionWrapper}, and keeps all its output. The caller closes it. */
    public static Subprocess startInOwnSession(ProcessBuilder builder) throws IOException {
        String program = builder.command().getFirst();
        // The wrapper would also look in a relative folder of the PATH, and so in the workspace.
        Path found = findProgram(program, builder.environment().getOrDefault("PATH", ""));
        if (found != null) {
            builder.command().set(0, found.toString());
        }
        return new Subprocess(program, SessionWrapper.wrap(builder).start(), Integer.MAX_VALUE);
    }

    /** As {@link #startInOwnSession}, but the program may prompt on this process's terminal, whose Ctrl+C reaches it. */
    public static Subprocess startWithTerminal(ProcessBuilder builder) throws IOException {
        String program = builder.command().getFirst();
        Path found = findProgram(program, builder.environment().getOrDefault("PATH", ""));
        if (found == null) {
            return startInOwnSession(builder);
        }
        builder.command().set(0, found.toString());
        return new Subprocess(program, builder.start(), Integer.MAX_VALUE);
    }

    /** Its stdin, for a caller that streams before it calls {@link #finish}. */
    public OutputStream input() {
        return process.getOutputStream();
    }

    /** Its stdout, likewise. */
    public InputStream output() {
        return process.getInputStream();
    }

    /**
     * Sends the last of the input, which the program need not read, and waits for its exit.
     *
     * @throws TimeLimitException if the limit passes first
     * @throws InterruptedIOException if the thread is interrupted, which it stays
     */
    public ProcessResult finish(byte[] input, Duration limit) throws IOException {
        Threads.daemon("reins-stdin", () -> {
            try (OutputStream stdin = input()) {
                stdin.write(input);
            } catch (IOException stoppedReading) {
                // Its status and its stderr say why.
            }
        });
        try {
            byte[] output = readUntilExit(output(), maxOutput, limit);
            return new ProcessResult(program, process.exitValue(), output, new String(errors.get(), UTF_8));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        } catch (ExecutionException e) {
            throw new IOException(program + " cannot be read from", e.getCause());
        }
    }

    /** Polls, because neither a time limit nor an interrupt ends a read that blocks on a pipe. */
    private byte[] readUntilExit(InputStream pipe, int maxBytes, Duration limit)
            throws IOException, InterruptedException {
        ByteArrayOutputStream kept = new ByteArrayOutputStream();
        long start = System.nanoTime();
        for (long pause = 0; ; ) {
            boolean exited = process.waitFor(pause, NANOSECONDS);
            byte[] bytes = pipe.readNBytes(pipe.available());
            kept.write(bytes, 0, Math.min(bytes.length, maxBytes - kept.size()));
            if (exited) {
                return kept.toByteArray();
            } else if (Thread.interrupted()) {
                throw new InterruptedException();
            } else if (limit.compareTo(Duration.ofNanos(System.nanoTime() - start)) <= 0) {
                throw new TimeLimitException(program + " did not finish in " + limit.toSeconds() + " s");
            }
            pause = bytes.length > 0 ? 0 : Math.clamp(2 * pause, SHORTEST_PAUSE_NANOS, LONGEST_PAUSE_NANOS);
        }
    }

    /** Kills the program and its descendants, if it still runs. */
    @Override
    public void close() {
        if (process.isAlive()) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
        }
        process.destroyForcibly();
    }
}
