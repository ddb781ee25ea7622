package dev.reins.client.host;

import dev.reins.client.confinement.Confinement;
import dev.reins.client.conventions.RpcException;
import dev.reins.client.failure.AcpException;
import dev.reins.client.process.ProcessLauncher;
import dev.reins.client.process.ProcessTree;
import dev.reins.client.process.Waits;
import dev.reins.client.system.Threads;
import dev.reins.client.transport.Transport;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/**
 * A command that runs for the agent. Any thread may use it; the owner calls {@link #kill} in the end, also after the exit.
 *
 * <p>One thread reads the output, calls the listener and completes the exit. While the command runs, that thread polls:
 * a background child may hold the pipe open, and a blocked read could not tell when the command's own output is all in.
 * The terminal's lock guards the output and the exit, and is never held while the listener runs.
 */
public final class HostTerminal {
    private static final int DEFAULT_LIMIT = 1 << 20;
    private static final int MAX_LIMIT = Math.min(64 << 20, Transport.MAX_FRAME_BYTES);
    private static final int BUFFER_BYTES = 64 << 10;
    private static final long SHORTEST_POLL_NANOS = 50_000;
    private static final long LONGEST_POLL_NANOS = 20_000_000;
    private static final int KILLED_STATUS = 128 + 9;

    /**
     * What to run. With arguments, they are passed literally. With none, a command that names no program is a shell line.
     *
     * @param env added to the inherited environment
     * @param outputByteLimit how much of the output's end is kept: 1 MiB if null, and 64 MiB at most
     */
    public record Spec(
            String command,
            List<String> args,
            Map<String, String> env,
            Path cwd,
            @Nullable Long outputByteLimit) {}

    /** Stdout and stderr so far, whether their start was dropped, and the exit once there is one. */
    public record OutputSnapshot(
            String text, boolean truncated, @Nullable TerminalExit exit) {}

    /** A signal's name if {@link #kill} ended the command; otherwise a code, 128 plus the number for another's signal. */
    public record TerminalExit(
            @Nullable Integer code, @Nullable String signal) {}

    /** Follows a terminal, on its thread. The command waits while a call blocks; what a call throws is ignored. */
    public interface TerminalListener {
        /** Whole characters, about ten times a second at most, until 1 MiB has been passed on. */
        void output(String text);

        /** The last call, made before {@link HostTerminal#exited()} completes. */
        void exited(OutputSnapshot last);
    }

    private final ProcessTree tree;
    private final Process process;
    private final TerminalListener listener;
    private final OutputTail tail;
    private final CountDownLatch exitKnown = new CountDownLatch(1);
    private final CompletableFuture<TerminalExit> exited = new CompletableFuture<>();
    private volatile boolean killed;
    private @Nullable TerminalExit exit;

    private HostTerminal(ProcessTree tree, int limit, TerminalListener listener) {
        this.tree = tree;
        this.process = tree.leader();
        this.listener = listener;
        this.tail = new OutputTail(limit);
    }

    /**
     * Starts the command with an empty stdin, in a process group of its own.
     *
     * @throws RpcException if it cannot be started
     */
    public static HostTerminal start(Spec spec, @Nullable Confinement sandbox, TerminalListener listener) {
        Long asked = spec.outputByteLimit();
        long limit = asked == null ? DEFAULT_LIMIT : Math.min(asked, MAX_LIMIT);
        if (spec.command().isBlank()) {
            throw RpcException.invalidParams("The command is empty.");
        } else if (limit < 0) {
            throw RpcException.invalidParams("outputByteLimit must not be negative.");
        }
        List<String> argv = new ArrayList<>(spec.args());
        argv.addFirst(spec.command());
        try {
            HostTerminal terminal = new HostTerminal(
                    ProcessLauncher.terminal(argv, spec.env(), spec.cwd(), sandbox), (int) limit, listener);
            Threads.daemon("reins-terminal", terminal::readUntilExit);
            return terminal;
        } catch (AcpException e) {
            throw RpcException.internal(e.reason());
        }
    }

    /** The output so far. After the exit, background children may still add to it. */
    public synchronized OutputSnapshot output() {
        return new OutputSnapshot(tail.text(), tail.truncated(), exit);
    }

    /** Completes when the command itself has ended and all that it wrote is readable. Each caller gets its own future. */
    public CompletableFuture<TerminalExit> exited() {
        return exited.copy();
    }

    /** Stops the command and all that it started, and returns when they are gone. The output stays readable. */
    public void kill() {
        if (process.isAlive()) {
            killed = true;
        }
        tree.stop();
        Waits.upTo(Duration.ofSeconds(2), exitKnown::await);
    }

    private void readUntilExit() {
        byte[] buffer = new byte[BUFFER_BYTES];
        OutputBatcher feed = new OutputBatcher(text -> tell(() -> listener.output(text)), System.nanoTime());
        InputStream pipe = process.getInputStream();
        // When a child exits, the JDK takes this lock and closes the pipe, which would kill a background server with
        // SIGPIPE at its next line. The command waits for its stdin to close, so the lock is ours first.
        synchronized (pipe) {
            try (pipe) {
                process.getOutputStream().close();
                follow(pipe, buffer, feed);
                announceExit(feed);
                for (int count = pipe.read(buffer); count >= 0; count = pipe.read(buffer)) {
                    append(buffer, count);
                }
            } catch (IOException e) {
                if (!exited.isDone()) {
                    killed = true;
                    tree.stop();
                    announceExit(feed);
                }
            }
        }
    }

    private void follow(InputStream pipe, byte[] buffer, OutputBatcher feed) throws IOException {
        long pause = SHORTEST_POLL_NANOS;
        while (process.isAlive()) {
            if (takeAvailable(pipe, buffer, feed)) {
                tree.noteActivity();
                pause = SHORTEST_POLL_NANOS;
            } else {
                Waits.upTo(Duration.ofNanos(pause), process::waitFor);
                pause = Math.min(2 * pause, LONGEST_POLL_NANOS);
            }
            feed.tick(System.nanoTime());
        }
        tree.recordDescendants();
        takeAvailable(pipe, buffer, feed);
    }

    /** Reads what is in the pipe now and no more, and tells whether there was anything. */
    private boolean takeAvailable(InputStream pipe, byte[] buffer, OutputBatcher feed) throws IOException {
        int available = pipe.available();
        for (int left = available; left > 0; left -= buffer.length) {
            feed.add(append(buffer, pipe.readNBytes(buffer, 0, Math.min(left, buffer.length))));
        }
        return available > 0;
    }

    private synchronized String append(byte[] bytes, int length) {
        return tail.append(bytes, length);
    }

    private void announceExit(OutputBatcher feed) {
        int status = process.isAlive() ? KILLED_STATUS : process.exitValue();
        String signal = status == KILLED_STATUS ? "SIGKILL" : "SIGTERM";
        TerminalExit how = killed ? new TerminalExit(null, signal) : new TerminalExit(status, null);
        synchronized (this) {
            feed.add(tail.flush());
            exit = how;
        }
        exitKnown.countDown();
        feed.flush();
        tell(() -> listener.exited(output()));
        exited.complete(how);
    }

    private static void tell(Runnable call) {
        try {
            call.run();
        } catch (RuntimeException ignored) {
            // The agent is waiting for this command, whatever has become of the view.
        }
    }
}
