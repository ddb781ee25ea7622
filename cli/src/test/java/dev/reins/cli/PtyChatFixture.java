package dev.reins.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The real chat in a pseudo-terminal. Each step waits for what a person would see before their next. */
abstract class PtyChatFixture {
    static final String IDLE = "Type a prompt";
    private static final String BORDER = "─ reins ";

    @TempDir
    Path folder;

    Reins reins;
    Tty tty;

    @BeforeEach
    void prepare() {
        reins = new Reins(folder);
        reins.terminals = "012";
    }

    @AfterEach
    void leave() {
        if (tty != null) {
            tty.close();
        }
    }

    void start(Object... args) throws IOException {
        leave();
        tty = new Tty(
                reins.builder(
                        Stream.concat(Stream.of("--offline"), Stream.of(args)).toArray()),
                80,
                24);
    }

    void demo(Object... args) throws IOException {
        start(Stream.concat(Stream.of("--demo"), Stream.of(args)).toArray());
        tty.awaitText("mode Default").awaitNoText("Starting");
    }

    /** The first row of the composer; empty while a dialog has its place. */
    String draft() {
        List<String> rows = tty.rows();
        for (int row = rows.size() - 1; row > 0; row--) {
            if (rows.get(row).startsWith("│ ›")) {
                return rows.get(row).substring(3).strip();
            }
        }
        return "";
    }

    void write(String text) {
        tty.type(text).until("the draft ends in " + text, () -> draft().endsWith(text.strip()));
    }

    /** Types a line and presses a key that takes it. */
    void enter(String text, String key) {
        write(text);
        tty.type(key).until(text + " is taken", () -> !draft().equals(text));
    }

    void enter(String text) {
        enter(text, Tty.ENTER);
    }

    /** Sends a prompt, and waits for the end of its turn. */
    void turn(String prompt, String answer) {
        enter(prompt);
        tty.until("the answer is printed", () -> count(answer) > 0 && draft().startsWith(IDLE));
    }

    /** Waits until a dialog with this text has the keyboard. */
    void dialog(String text) {
        tty.until(
                "a dialog with " + text + " is armed",
                () -> tty.screen().contains(text) && !tty.screen().contains(BORDER));
    }

    /** Moves up to a choice, and takes it. */
    void choose(String label) {
        Pattern selected = Pattern.compile("› (\\d+\\. )?" + Pattern.quote(label));
        for (int i = 0; i < 10 && !selected.matcher(tty.screen()).find(); i++) {
            List<String> before = markedRows();
            tty.type(Tty.UP).until("the selection moves", () -> !markedRows().equals(before));
        }
        tty.until(label + " is selected", () -> selected.matcher(tty.screen()).find())
                .type(Tty.ENTER);
    }

    /** The selected row is among them. Other rows, such as one that counts seconds, change without a key. */
    private List<String> markedRows() {
        return tty.rows().stream().filter(row -> row.contains("› ")).toList();
    }

    /** How many lines of the screen and the scrollback are exactly this, but for a margin. */
    long count(String line) {
        return tty.lines().stream().filter(row -> row.strip().equals(line)).count();
    }

    void quit() {
        tty.type("/quit").awaitText("Leave; asks first").type(Tty.ENTER);
        assertThat(tty.awaitExit()).isZero();
    }
}
