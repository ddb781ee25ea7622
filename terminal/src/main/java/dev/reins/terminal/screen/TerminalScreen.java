package dev.reins.terminal.screen;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.reins.client.system.Subprocess;
import dev.reins.client.system.Threads;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.View;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jline.terminal.Size;
import org.jspecify.annotations.Nullable;

/**
 * The screen of this process's own terminal.
 *
 * <p>It either holds the terminal (raw, with its modes on and its keyboard reading), has lent it out, or is closed. {@link #take}
 * and {@link #release} are the only ways between those. The drawing thread, signal handlers and the shutdown hook all come here,
 * so the screen's lock guards all of it. That lock is never held while an input is delivered or a borrower runs.
 */
public final class TerminalScreen implements Screen {
    /** Bracketed paste, focus reports and modifyOtherKeys. */
    private static final String MODES_ON = "\033[?2004h\033[?1004h\033[>4;2m";

    private static final String MODES_OFF = "\033[>4;0m\033[?1004l\033[?2004l\033[0m";

    /** Kitty's flags for unambiguous keys, and for naming a key by its place as well. */
    private static final String PUSH_KEYS = "\033[>5u";

    private static final String POP_KEYS = "\033[<u";

    /** The alternate screen has keyboard flags of its own. */
    private static final String ENTER_ALTERNATE = "\033[?1049h" + PUSH_KEYS;

    private static final String LEAVE_ALTERNATE = POP_KEYS + "\033[?1049l\033[?25h";
    private static final Duration GRACE = Duration.ofSeconds(1);

    private final Map<String, String> env;
    private final Consumer<Input> inputs;
    private final TtyDevice device;
    private final InlinePainter painter;
    private final FullScreenPainter fullPainter;
    private final SignalHandler resized = new SignalHandler("WINCH", () -> redraw(false));
    private final SignalHandler continued = new SignalHandler("CONT", () -> redraw(true));
    private final SignalHandler stopped = new SignalHandler("TSTP", this::suspend);
    private final SignalHandler interrupted = new SignalHandler("INT", () -> {});

    /** Finished lines that came while the terminal was lent out. */
    private final List<Line> unprinted = new ArrayList<>();

    /** Present exactly while the terminal is held. */
    private @Nullable KeyboardReader keyboard;

    private @Nullable Process borrower;
    private @Nullable String title;
    private int handOvers;
    private boolean filled;
    private boolean closed;
    private volatile Size size;
    private volatile boolean focused;

    private TerminalScreen(Map<String, String> env, Consumer<Input> inputs) throws IOException {
        this.env = env;
        this.inputs = inputs;
        this.device = new TtyDevice();
        boolean coloured = env.getOrDefault("NO_COLOR", "").isEmpty();
        this.painter = new InlinePainter(Reflow.of(env), coloured);
        this.fullPainter = new FullScreenPainter(coloured);
        this.size = device.size();
    }

    /**
     * Takes the terminal. It is restored on {@link #close}, when the JVM shuts down, and before an exception that ends the
     * calling thread is printed.
     *
     * @param inputs called from several threads, and must not block
     * @throws IOException if the standard input and output are not a terminal
     */
    public static TerminalScreen open(Map<String, String> env, Consumer<Input> inputs) throws IOException {
        TerminalScreen screen = new TerminalScreen(env, inputs);
        Runtime.getRuntime().addShutdownHook(new Thread(screen::closeForExit, "reins-restore-terminal"));
        Thread.UncaughtExceptionHandler report = Thread.currentThread().getUncaughtExceptionHandler();
        Thread.currentThread().setUncaughtExceptionHandler((thread, crash) -> {
            screen.close();
            report.uncaughtException(thread, crash);
        });
        screen.take();
        return screen;
    }

    @Override
    public int width() {
        return size.getColumns();
    }

    @Override
    public int height() {
        return size.getRows();
    }

    @Override
    public synchronized void draw(List<Line> finished, View live) {
        if (closed) {
            return;
        }
        unprinted.addAll(finished);
        if (keyboard != null) {
            // The signal of a resize may still be on its way.
            size = device.size();
            write(leaveAlternate() + painter.frame(unprinted, live, width(), height()));
            unprinted.clear();
        }
    }

    /** The live area is erased first, so that only finished lines are rewrapped by a resize meanwhile. */
    @Override
    public synchronized void fill(View view) {
        if (keyboard != null) {
            size = device.size();
            write((filled ? "" : painter.erase(width()) + ENTER_ALTERNATE)
                    + fullPainter.frame(view, width(), height()));
            filled = true;
        }
    }

    private String leaveAlternate() {
        String leave = filled ? LEAVE_ALTERNATE : "";
        filled = false;
        fullPainter.invalidate();
        return leave;
    }

    @Override
    public synchronized void title(String text) {
        if (!text.equals(title)) {
            write((title == null ? WindowSequences.PUSH_TITLE : "") + WindowSequences.title(text));
            title = text;
        }
    }

    @Override
    public synchronized void alert(String text) {
        if (!focused) {
            write(WindowSequences.alert(text, env));
        }
    }

    @Override
    public synchronized void copy(String text) {
        write(WindowSequences.copy(text));
    }

    @Override
    public int handOver(ProcessBuilder program) throws IOException {
        try {
            return lendTo(program).onExit().join().exitValue();
        } finally {
            takeBack();
        }
    }

    @Override
    public <T> T lendDuring(Supplier<T> work) {
        try {
            try {
                lend();
                return work.get();
            } finally {
                takeBack();
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot lend the terminal: " + e.getMessage(), e);
        }
    }

    /** The signal goes to the whole job, as the terminal's own does. The shell that sends it stops and goes on with the rest. */
    @Override
    public void suspend() {
        if (release()) {
            ProcessBuilder stop = Subprocess.builder(List.of("/bin/sh", "-c", "kill -s TSTP 0"));
            try {
                try {
                    stop.start().onExit().join();
                } finally {
                    take();
                }
            } catch (IOException e) {
                throw new UncheckedIOException("Cannot suspend and resume: " + e.getMessage(), e);
            }
            inputs.accept(new Input.Resize());
        }
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        release();
        if (borrower != null) {
            // Left running, it would fight the shell for the terminal.
            borrower.destroy();
            CompletableFuture<Process> exit = borrower.onExit();
            exit.completeOnTimeout(borrower, GRACE.toMillis(), MILLISECONDS).join();
            device.restore();
        }
        resized.uninstall();
        continued.uninstall();
        interrupted.uninstall();
    }

    /** A terminal that has stopped reading blocks the last write, which must not keep the process alive. */
    private void closeForExit() {
        if (!Threads.join(Threads.daemon("reins-exit", this::close), GRACE.multipliedBy(2))) {
            device.restore();
        }
    }

    private synchronized void take() throws IOException {
        if (closed || keyboard != null) {
            return;
        }
        device.makeRaw();
        focused = false;
        try {
            keyboard = new KeyboardReader(inputs, has -> focused = has);
        } catch (IOException e) {
            device.restore();
            throw e;
        }
        write(MODES_ON + PUSH_KEYS + (title == null ? "" : WindowSequences.PUSH_TITLE + WindowSequences.title(title)));
        resized.install();
        continued.install();
        stopped.install();
        size = device.size();
    }

    /** The one restore. False if the terminal was not held. */
    private synchronized boolean release() {
        if (keyboard == null) {
            return false;
        }
        String popTitle = title == null ? "" : WindowSequences.POP_TITLE;
        write(leaveAlternate() + painter.erase(device.size().getColumns()) + POP_KEYS + MODES_OFF + popTitle);
        try {
            keyboard.close();
        } catch (IOException hungUp) {
            // The channel counts as closed all the same.
        }
        keyboard = null;
        device.restore();
        stopped.uninstall();
        return true;
    }

    private synchronized Process lendTo(ProcessBuilder program) throws IOException {
        lend();
        borrower = program.inheritIO().start();
        return borrower;
    }

    private synchronized void lend() throws IOException {
        if (closed) {
            throw new IOException("The terminal is closed.");
        }
        handOvers++;
        interrupted.install();
        release();
    }

    private void takeBack() throws IOException {
        synchronized (this) {
            borrower = null;
            take();
            // A row of blanks moves on to the next row only if the program left its last line unfinished.
            write(" ".repeat(width()) + "\r");
            // The Ctrl+C that ended the program may not have been handled here yet.
            int latest = handOvers;
            Threads.after(GRACE, () -> heedInterrupts(latest));
        }
        inputs.accept(new Input.Resize());
    }

    private synchronized void heedInterrupts(int handOver) {
        if (handOver == handOvers) {
            interrupted.uninstall();
        }
    }

    /** After a SIGSTOP, which gives no chance to release the terminal, the shell has set its own modes. */
    private void redraw(boolean wasStopped) {
        synchronized (this) {
            if (keyboard == null) {
                return;
            }
            if (wasStopped) {
                try {
                    device.makeRaw();
                } catch (IOException hungUp) {
                    return;
                }
                write(MODES_ON);
            }
            size = device.size();
            painter.invalidate();
            fullPainter.invalidate();
        }
        inputs.accept(new Input.Resize());
    }

    private void write(String text) {
        if (keyboard != null && !text.isEmpty()) {
            device.write(text);
        }
    }
}
