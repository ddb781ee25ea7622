package dev.reins.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.json.Json;
import dev.reins.store.masking.Masker;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Data goes to stdout, and all else to stderr, masked. No control code of an agent's reaches a terminal; a pipe or a file
 * on stdout gets the exact text.
 *
 * <p>Any thread may write. The two streams share a lock only when they share a screen, so a reader that stalls on one
 * does not hold up the other.
 */
public final class Console {
    /** The colour of a line on stderr. */
    public enum Color {
        PLAIN("0"),
        DIM("2"),
        GOOD("32"),
        WARNING("33"),
        BAD("31");

        private final String code;

        Color(String code) {
            this.code = code;
        }
    }

    private static final String ERASE_LINE = "\r\033[K";

    private final InputStream in;
    private final OutputStream out;
    private final OutputStream err;
    private final boolean inIsTerminal;
    private final boolean outIsTerminal;
    private final boolean errIsTerminal;
    private final boolean colour;
    private final Masker masker;
    private final Object errLock = new Object();
    private final Object outLock;
    private volatile LogLevel level = LogLevel.WARNING;
    private volatile Consumer<String> onBrokenOutput = cause -> {};
    private volatile @Nullable String outputFailure;

    // What the cursor's line holds, guarded by errLock.
    private boolean dataOnLine;
    private int statusRows;

    /** {@code terminals} holds the digit of each standard stream that is a terminal. */
    public Console(InputStream in, OutputStream out, OutputStream err, String terminals, Map<String, String> env) {
        this.in = in;
        this.out = out;
        this.err = err;
        this.inIsTerminal = terminals.contains("0");
        this.outIsTerminal = terminals.contains("1");
        this.errIsTerminal = terminals.contains("2") && !"dumb".equals(env.get("TERM"));
        this.colour = errIsTerminal && env.getOrDefault("NO_COLOR", "").isEmpty();
        this.masker = new Masker(env);
        this.outLock = sharesScreen() ? errLock : new Object();
    }

    /**
     * Java cannot tell which single stream is a terminal without loading native code, so the launcher says. Without
     * the launcher, a console stands for all three.
     */
    @SuppressWarnings("SystemConsoleNull") // Since Java 25 it is null again without a terminal.
    public static Console ofProcess(Map<String, String> env) {
        String terminals = System.getProperty("reins.terminals");
        if (terminals == null) {
            java.io.Console console = System.console();
            terminals = console != null && console.isTerminal() ? "012" : "";
        }
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        return new Console(System.in, out, new FileOutputStream(FileDescriptor.err), terminals, env);
    }

    /** The secrets that this process knows. */
    public Masker masker() {
        return masker;
    }

    /** Stdin, or null if it is a terminal. */
    public @Nullable InputStream pipedInput() {
        return inIsTerminal ? null : in;
    }

    /** Whether stdin and stdout are a terminal. */
    public boolean isInteractive() {
        return inIsTerminal && outIsTerminal;
    }

    public boolean sharesScreen() {
        return outIsTerminal && errIsTerminal;
    }

    public boolean canShowStatus() {
        return errIsTerminal;
    }

    public void setLevel(LogLevel next) {
        level = next;
    }

    public boolean shows(LogLevel wanted) {
        return wanted.compareTo(level) <= 0;
    }

    /** Is told the cause, once, when stdout takes no more. */
    public void onBrokenOutput(Consumer<String> action) {
        onBrokenOutput = action;
    }

    /** Why some data could not be written; null if all was. */
    public @Nullable String outputFailure() {
        return outputFailure;
    }

    /** Writes text to stdout. */
    public void data(String text) {
        write(outIsTerminal ? SafeText.text(text) : text);
    }

    /** Writes text to stdout, which a terminal shows in bold if it is to stand out. */
    public void data(String text, boolean standsOut) {
        if (standsOut && outIsTerminal && colour) {
            write("\033[1m" + SafeText.text(text) + "\033[0m");
        } else {
            data(text);
        }
    }

    /** Writes a line to stdout, which a terminal shows in a colour. */
    public void dataLine(String text, Color color) {
        write((outIsTerminal ? painted(color, SafeText.message(SafeText.text(text))) : text) + "\n");
    }

    /** Stdout, for bytes that have to stay exact, or null if it is a terminal. */
    public @Nullable OutputStream pipedOutput() {
        return outIsTerminal ? null : out;
    }

    /** Writes one line of JSON to stdout. */
    public void data(Json json) {
        jsonLine(json.toString());
    }

    /** Writes one line to stdout, with a JSON array of these. */
    public void data(Stream<Json> items) {
        jsonLine("[" + String.join(",", items.map(Json::toString).toList()) + "]");
    }

    private void jsonLine(String json) {
        write((outIsTerminal ? SafeText.json(json) : json) + "\n");
    }

    /** Ends the data's last line, unless a message on the same screen has done that. */
    public void endLine() {
        synchronized (outLock) {
            if (dataOnLine || !sharesScreen()) {
                write("\n");
            }
        }
    }

    private void write(String text) {
        if (text.isEmpty() || outputFailure != null) {
            return;
        }
        try {
            synchronized (outLock) {
                if (sharesScreen()) {
                    clearStatus();
                    dataOnLine = !text.endsWith("\n");
                }
                out.write(text.getBytes(UTF_8));
            }
        } catch (IOException e) {
            String cause = "Cannot write to stdout: " + e.getMessage() + ".";
            outputFailure = cause;
            onBrokenOutput.accept(cause);
        }
    }

    public void error(String message) {
        line(Color.BAD, "error:", message);
    }

    public void warning(String message) {
        if (shows(LogLevel.WARNING)) {
            line(Color.WARNING, "warning:", message);
        }
    }

    public void success(String message) {
        line(Color.GOOD, "✓", message);
    }

    public void info(String message) {
        line(Color.PLAIN, "·", message);
    }

    /** As {@link #info}, but dim. */
    public void note(String message) {
        line(Color.DIM, "·", message);
    }

    public void waiting(String message) {
        line(Color.DIM, "…", message);
    }

    /** Reports a fault in Reins itself. */
    public void fault(Throwable fault) {
        if (fault instanceof OutOfMemoryError) {
            error("Reins ran out of memory. Allow it more with, for example, REINS_JAVA_OPTS=-Xmx4g.");
        } else if (shows(LogLevel.DEBUG)) {
            StringWriter trace = new StringWriter();
            fault.printStackTrace(new PrintWriter(trace));
            error(trace.toString());
        } else {
            error("Reins has a fault: " + fault + "\nRun again with --log-level debug, and report what that prints.");
        }
    }

    /** Writes a message to stderr, after a mark in a colour. */
    public void line(Color color, String mark, String message) {
        String text = SafeText.message(masker.text(message)).stripTrailing();
        synchronized (errLock) {
            clearStatus();
            writeError(freshLine() + painted(color, mark) + " " + (color == Color.DIM ? painted(color, text) : text)
                    + "\n");
        }
    }

    /** Writes whole lines to stderr, with no mark. */
    public void block(String lines) {
        String text = SafeText.message(masker.text(lines));
        synchronized (errLock) {
            clearStatus();
            writeError(freshLine() + text);
        }
    }

    /** Shows a line that the next output replaces. Without {@link #canShowStatus} it shows nothing. */
    public void status(String message) {
        if (errIsTerminal) {
            status(Color.DIM, message);
        }
    }

    /** The same in any colour, and for several lines, which have to fit the screen. It needs {@link #canShowStatus}. */
    public void status(Color color, String lines) {
        String text = painted(color, SafeText.message(masker.text(lines)));
        int rows = text.split("\n", -1).length;
        synchronized (errLock) {
            // With wrapping off, a narrow window cuts a line instead of leaving rows that cannot be erased.
            String frame = (rows < statusRows ? eraseStatus() : "\033[A".repeat(Math.max(0, statusRows - 1)))
                    + ERASE_LINE + "\033[?7l" + text.replace("\n", "\n" + ERASE_LINE) + "\033[?7h";
            writeError(freshLine() + (rows > 1 ? "\033[?2026h" + frame + "\033[?2026l" : frame));
            statusRows = rows;
        }
    }

    public void clearStatus() {
        if (errIsTerminal) {
            synchronized (errLock) {
                writeError(statusRows > 0 ? eraseStatus() : "");
                statusRows = 0;
            }
        }
    }

    private String eraseStatus() {
        return ERASE_LINE + ("\033[A" + ERASE_LINE).repeat(statusRows - 1);
    }

    private String freshLine() {
        String start = dataOnLine ? "\n" : "";
        dataOnLine = false;
        return start;
    }

    private String painted(Color color, String text) {
        return colour && color != Color.PLAIN ? "\033[" + color.code + "m" + text + "\033[0m" : text;
    }

    private void writeError(String text) {
        try {
            err.write(text.getBytes(UTF_8));
        } catch (IOException ignored) {
            // There is nowhere left to say so, and the work need not stop for it.
        }
    }
}
