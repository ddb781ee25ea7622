package dev.reins.agents.pty;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.pty4j.PtyProcessBuilder;
import com.pty4j.unix.UnixPtyProcess;
import dev.reins.client.process.ProcessLauncher;
import dev.reins.client.process.ProcessTree;
import dev.reins.client.process.Waits;
import dev.reins.client.system.Subprocess;
import dev.reins.client.system.Threads;
import dev.reins.client.transport.AgentCommand;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A program on a pseudo-terminal, and the only class that knows pty4j. One thread reads and one writes, so no caller waits
 * for the program. The lock guards what passes between them; output that nobody takes holds the program back.
 */
final class Pty {
    private static final int MAX_UNREAD_CHARS = 64 << 10;
    private static final int MAX_UNSENT_REPLIES = 64;
    private static final Duration FINAL_OUTPUT_WAIT = Duration.ofSeconds(2);

    /** A plain terminal, at which no pager waits for a key. The agent's own variables win. */
    private static final Map<String, String> PLAIN = Map.of(
            "TERM", "dumb",
            "COLUMNS", Integer.toString(PtyScreen.COLUMNS),
            "LINES", Integer.toString(PtyScreen.ROWS),
            "PAGER", "cat",
            "GIT_PAGER", "cat");

    /**
     * How the program stands towards its terminal.
     *
     * @param raw whether it takes each key as it comes, as a line editor does
     * @param echoes whether the terminal itself repeats what is typed
     * @param waitsIn the kernel function in which it sleeps, where the system tells
     */
    record TerminalMode(boolean raw, boolean echoes, String waitsIn) {}

    private final ProcessTree tree;
    private final UnixPtyProcess process;
    private final StringBuilder unread = new StringBuilder();
    private final Deque<String> unsent = new ArrayDeque<>();
    private final CountDownLatch ended = new CountDownLatch(1);
    private @Nullable Integer status;
    private boolean woken;
    private boolean stopping;

    private Pty(ProcessTree tree) {
        this.tree = tree;
        this.process = (UnixPtyProcess) tree.leader();
    }

    static Pty start(AgentCommand command, Path directory) {
        Map<String, String> env = new HashMap<>(PLAIN);
        env.putAll(command.env());
        Pty pty = new Pty(ProcessLauncher.session(
                command.argv(), env, directory, command.sandbox().orElse(null), Pty::spawn));
        Threads.daemon("reins-pty-read", pty::read);
        Threads.daemon("reins-pty-write", pty::write);
        return pty;
    }

    private static Process spawn(ProcessBuilder described) throws IOException {
        return new PtyProcessBuilder(described.command().toArray(String[]::new))
                .setEnvironment(described.environment())
                .setDirectory(described.directory().getPath())
                .setInitialColumns(PtyScreen.COLUMNS)
                .setInitialRows(PtyScreen.ROWS)
                .setRedirectErrorStream(true)
                .setUnixOpenTtyToPreserveOutputAfterTermination(true)
                .start();
    }

    /** The output so far. With none, it first waits for some, for the exit, for {@link #wake} or for the limit. */
    synchronized String take(Duration limit) {
        if (unread.isEmpty() && !woken) {
            pause(limit);
        }
        String output = unread.toString();
        unread.setLength(0);
        woken = false;
        if (!output.isEmpty()) {
            notifyAll();
        }
        return output;
    }

    synchronized void wake() {
        woken = true;
        notifyAll();
    }

    /** The exit status, once all output has been taken and all that the program started is gone. */
    synchronized @Nullable Integer status() {
        return unread.isEmpty() ? status : null;
    }

    /** Whether it has ended or been stopped. */
    synchronized boolean isOver() {
        return stopping || status != null;
    }

    synchronized void send(String keys) {
        unsent.add(keys);
        notifyAll();
    }

    /** As {@link #send}, for what a program that asks and never reads can go without. */
    synchronized void reply(String keys) {
        if (unsent.size() < MAX_UNSENT_REPLIES) {
            send(keys);
        }
    }

    synchronized boolean isSending() {
        return !unsent.isEmpty();
    }

    /** Presses Ctrl+C in place of whatever was still to be typed. */
    synchronized void interrupt() {
        unsent.clear();
        send("\003");
    }

    void noteActivity() {
        tree.noteActivity();
    }

    /** Java cannot read a terminal's settings, so this asks {@code stty}. */
    TerminalMode mode() {
        try {
            String terminal = process.getPty().getSlaveName();
            ProcessBuilder stty = Subprocess.builder(List.of("/bin/sh", "-c", "command -p stty -a <\"$0\"", terminal));
            String settings = Subprocess.run(stty, "", Duration.ofSeconds(10)).text();
            List<String> flags = List.of(settings.split("\\s+"));
            return new TerminalMode(flags.contains("-icanon"), !flags.contains("-echo"), waitsIn());
        } catch (IOException e) {
            return new TerminalMode(false, true, "");
        }
    }

    /** Whether the program, or one that it started, is known to wait for keys. */
    boolean hasWaitingReader() {
        return TerminalReaders.any(process.pid(), process.getPty().getSlaveName());
    }

    private String waitsIn() {
        try {
            return Files.readString(Path.of("/proc/" + process.pid() + "/wchan"));
        } catch (IOException notTold) {
            return "";
        }
    }

    /** Hangs up, as a closing window does, and returns when the program and all that it started are gone. */
    void stop() {
        synchronized (this) {
            stopping = true;
            notifyAll();
        }
        tree.recordDescendants();
        if (process.isAlive()) {
            process.hangup();
        }
        tree.stop();
        Waits.upTo(FINAL_OUTPUT_WAIT, ended::await);
    }

    private void read() {
        char[] buffer = new char[8192];
        try (Reader output = new InputStreamReader(process.getInputStream(), UTF_8)) {
            for (int count = output.read(buffer); count >= 0; count = output.read(buffer)) {
                offer(buffer, count);
                if (!process.isAlive()) {
                    // Or else a child that goes on printing would hide the exit.
                    tree.stop();
                }
            }
        } catch (IOException closed) {
            // The status below says what there is to say.
        }
        Waits.upTo(FINAL_OUTPUT_WAIT, process::waitFor);
        tree.stop();
        int exit = Waits.upTo(FINAL_OUTPUT_WAIT, process::waitFor) ? process.exitValue() : -1;
        synchronized (this) {
            status = exit;
            wake();
        }
        ended.countDown();
    }

    private synchronized void offer(char[] output, int count) {
        while (unread.length() >= MAX_UNREAD_CHARS && !stopping) {
            pause(Duration.ofDays(1));
        }
        if (unread.length() < MAX_UNREAD_CHARS) {
            unread.append(output, 0, count);
            notifyAll();
        }
    }

    private void write() {
        try {
            for (String keys = nextKeys(); keys != null; keys = nextKeys()) {
                process.getOutputStream().write(keys.getBytes(UTF_8));
                process.getOutputStream().flush();
            }
        } catch (IOException closed) {
            // The reader reports the exit.
        }
    }

    private synchronized @Nullable String nextKeys() {
        while (unsent.isEmpty() && status == null) {
            pause(Duration.ofDays(1));
        }
        return status == null ? unsent.poll() : null;
    }

    private void pause(Duration limit) {
        try {
            TimeUnit.NANOSECONDS.timedWait(this, limit.toNanos());
        } catch (InterruptedException e) {
            throw new IllegalStateException("A thread of the terminal was interrupted.", e);
        }
    }
}
