package dev.reins.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.pty4j.PtyProcess;
import com.pty4j.PtyProcessBuilder;
import com.pty4j.WinSize;
import dev.reins.client.system.Threads;
import dev.reins.terminal.text.Cells;
import dev.reins.terminal.text.Style;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A command in a real pseudo-terminal with an emulator behind it. It runs as the job of a small shell, so that it can be
 * suspended, and the terminal can be looked at after it has ended. A thread of its own feeds the emulator, under this object's
 * lock, and what a test sees is never half a synchronized frame.
 */
final class Tty implements AutoCloseable {
    record Position(int row, int column) {}

    /**
     * @param termios as {@code stty -g} has it
     * @param privateModes those that are on, such as {@code ?2004}, {@code ?25}, {@code kitty}, {@code modifyOtherKeys} and
     *     {@code titles} (the depth of the title stack)
     */
    record Modes(String termios, Map<String, Integer> privateModes) {}

    static final String ENTER = "\r";
    static final String ESC = "\033";
    static final String UP = "\033[A";
    static final String DOWN = "\033[B";
    static final String RIGHT = "\033[C";
    static final String LEFT = "\033[D";
    static final String BACKSPACE = "\177";

    private static final Duration TIME_LIMIT = Duration.ofSeconds(30);
    private static final String FRAME_START = "\033[?2026h";
    private static final String FRAME_END = "\033[?2026l";

    /**
     * The shell reports in the output itself, so that a report comes after all that the command wrote. Under {@code nohup} the
     * command would inherit an ignored SIGHUP, which no shell can undo and GNU's {@code env} can.
     */
    private static final String SHELL = """
            say() { printf '\\033]tty;%s;%s\\007' "$1" "$2"; }
            stty cols "$1" rows "$2"; shift 2
            if env --default-signal=HUP true 2>/dev/null; then set -- env --default-signal=HUP "$@"; fi
            say device "$(tty)"; say termios "$(stty -g)"
            exec 3>&2; set -m; exec 2>/dev/null; trap : INT
            sh -c 'printf "\\033]tty;pid;%s\\007" $$; exec "$@" 2>&3 3>&-' sh "$@"; status=$?
            while [ $status -gt 128 ] && kill -l $status | grep -Eq 'TSTP|STOP'; do
                say state stopped; read -r line; say state running; fg >/dev/null; status=$?
            done
            say exit $status; exec sleep 600
            """;

    private final PtyProcess shell;
    private final Emulator emulator;
    private final Map<String, Integer> firstModes;
    private final StringBuilder raw = new StringBuilder();
    private int emulated;

    /** Takes the builder's command, environment and directory. The terminal is an xterm, whichever one runs the tests. */
    Tty(ProcessBuilder command, int columns, int rows) throws IOException {
        List<String> argv = new ArrayList<>(List.of("/bin/sh", "-c", SHELL, "sh", "" + columns, "" + rows));
        argv.addAll(command.command());
        Map<String, String> env = new HashMap<>(command.environment());
        env.keySet().removeIf(name -> name.matches("TMUX.*|TERM_PROGRAM|LC_TERMINAL|(VTE|KONSOLE|WT|ALACRITTY)_.*"));
        if (Objects.equals(env.get("TERM"), System.getenv("TERM")) || !env.containsKey("TERM")) {
            env.put("TERM", "xterm-256color");
        }
        emulator = new Emulator(columns, rows);
        firstModes = Map.copyOf(emulator.modes);
        shell = new PtyProcessBuilder(argv.toArray(String[]::new))
                .setEnvironment(env)
                .setDirectory(
                        requireNonNullElse(command.directory(), new File(".")).getPath())
                .setInitialColumns(columns)
                .setInitialRows(rows)
                .start();
        Threads.daemon("tty", this::pump);
    }

    static String ctrl(char letter) {
        return Character.toString(letter & 0x1F);
    }

    /** In one write. A line and one {@link #ENTER} is typing; more after that enter, with no pause, is a paste. */
    Tty type(String text) {
        return send(text.getBytes(UTF_8));
    }

    Tty send(byte... bytes) {
        try {
            shell.getOutputStream().write(bytes);
            shell.getOutputStream().flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return this;
    }

    /** As a terminal does: with carriage returns, and in brackets if the command asked for them. */
    Tty paste(String text) {
        String sent = text.replace('\n', '\r');
        return type(isOn("?2004") ? "\033[200~" + sent + "\033[201~" : sent);
    }

    synchronized void resize(int columns, int rows) {
        emulator.terminal.setSize(columns, rows);
        shell.setWinSize(new WinSize(columns, rows));
    }

    /** Sends a signal, such as {@code TERM}, to the command alone. */
    void signal(String name) {
        run("kill -s " + name + " " + awaitReport("pid"));
    }

    /** Waits until the text is on the screen. */
    Tty awaitText(String text) {
        return until("the screen shows " + text, () -> screen().contains(text));
    }

    Tty awaitNoText(String text) {
        return until("the screen does not show " + text, () -> !screen().contains(text));
    }

    /** The condition is tried after each piece of output, and has to be about the terminal. A failure shows the screen. */
    synchronized Tty until(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + TIME_LIMIT.toNanos();
        try {
            while (!condition.getAsBoolean()) {
                if (deadline - System.nanoTime() <= 0 || report("exit") != null) {
                    throw new AssertionError("Waited in vain until " + what + " (exit " + report("exit") + "):\n"
                            + String.join("\n", lines()));
                }
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            throw new AssertionError("Interrupted while waiting until " + what + ":\n" + screen(), e);
        }
        return this;
    }

    /** 128 and the signal's number if a signal ended the command. */
    int awaitExit() {
        return Integer.parseInt(awaitReport("exit"));
    }

    void awaitStopped() {
        until("the command is stopped", () -> "stopped".equals(report("state")));
    }

    /** Does what {@code fg} does. */
    void resume() {
        awaitStopped();
        type("\n").until("the command goes on", () -> "running".equals(report("state")));
    }

    /** Every row of the screen, without blanks at its end. */
    synchronized List<String> rows() {
        return emulator.rows();
    }

    synchronized List<String> scrollback() {
        return emulator.scrollback();
    }

    /** The scrollback and the screen, without the empty rows at the end. */
    synchronized List<String> lines() {
        List<String> lines = new ArrayList<>(scrollback());
        lines.addAll(rows());
        while (!lines.isEmpty() && lines.getLast().isEmpty()) {
            lines.removeLast();
        }
        return lines;
    }

    String screen() {
        return String.join("\n", rows());
    }

    synchronized Position cursor() {
        return emulator.cursor();
    }

    /** Where the last row that holds the text has it. */
    synchronized Position find(String text) {
        List<String> rows = rows();
        for (int row = rows.size() - 1; row >= 0; row--) {
            int index = rows.get(row).indexOf(text);
            if (index >= 0) {
                return new Position(row, Cells.width(rows.get(row).substring(0, index)));
            }
        }
        throw new AssertionError("The screen does not show " + text + ":\n" + screen());
    }

    /** The emulator does not keep a strike. */
    synchronized Style style(Position cell) {
        return emulator.style(cell);
    }

    synchronized Style styleOf(String text) {
        return style(find(text));
    }

    /** All that the command wrote so far. */
    synchronized String raw() {
        return raw.substring(0, emulated).replaceAll("\033]tty;[^\007]*\007", "");
    }

    /** The contents of each OSC so far, such as {@code 2;A title}. */
    synchronized List<String> commands() {
        return emulator.commands.stream()
                .filter(command -> !command.startsWith("tty;"))
                .toList();
    }

    synchronized boolean isOn(String privateMode) {
        return emulator.modes.containsKey(privateMode);
    }

    Modes modesBefore() {
        return new Modes(awaitReport("termios"), firstModes);
    }

    Modes modes() {
        String termios = run("stty -g < " + awaitReport("device"));
        synchronized (this) {
            return new Modes(termios, Map.copyOf(emulator.modes));
        }
    }

    /** What still runs gets a moment to end by itself, and so to remove its temporary files. */
    @Override
    public void close() {
        List<ProcessHandle> running = ProcessHandle.of(shell.pid()).stream()
                .flatMap(ProcessHandle::descendants)
                .toList();
        running.forEach(ProcessHandle::destroy);
        try {
            if (report("exit") == null && !"stopped".equals(report("state"))) {
                await().atMost(TIME_LIMIT).pollInterval(Duration.ofMillis(10)).until(() -> report("exit") != null);
            }
        } finally {
            running.forEach(ProcessHandle::destroyForcibly);
            shell.destroyForcibly();
        }
    }

    private void pump() {
        char[] read = new char[16_384];
        try (Reader reader = new InputStreamReader(shell.getInputStream(), UTF_8)) {
            for (int count = reader.read(read); count >= 0; count = reader.read(read)) {
                take(new String(read, 0, count));
            }
        } catch (IOException closed) {
            // The test is over.
        }
    }

    private synchronized void take(String output) {
        raw.append(output);
        String fresh = raw.substring(emulated);
        int start = fresh.lastIndexOf(FRAME_START);
        boolean midFrame = start > fresh.lastIndexOf(FRAME_END) && !fresh.contains("\033]tty;exit;");
        String whole = midFrame ? fresh.substring(0, start) : fresh;
        emulator.write(whole);
        emulated += whole.length();
        notifyAll();
    }

    private synchronized @Nullable String report(String name) {
        String prefix = "tty;" + name + ";";
        return emulator.commands.reversed().stream()
                .filter(command -> command.startsWith(prefix))
                .map(command -> command.substring(prefix.length()))
                .findFirst()
                .orElse(null);
    }

    private String awaitReport(String name) {
        until("the shell reports the " + name, () -> report(name) != null);
        return requireNonNull(report(name));
    }

    private static String run(String script) {
        try {
            Process process = new ProcessBuilder("/bin/sh", "-c", script)
                    .redirectErrorStream(true)
                    .start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            assertThat(process.onExit().join().exitValue())
                    .as("%s: %s", script, output)
                    .isZero();
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
