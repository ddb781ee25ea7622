package dev.reins.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reins.terminal.text.Style;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The terminal's screen, in a real pseudo-terminal. */
class ScreenTest {
    private static final String RULE = "─".repeat(60);

    @TempDir
    Path folder;

    private Tty start(String... env) throws IOException {
        ProcessBuilder command = ScreenProbe.command(folder);
        for (int i = 0; i < env.length; i += 2) {
            command.environment().put(env[i], env[i + 1]);
        }
        return new Tty(command, 60, 16).awaitText("size 60x16");
    }

    @Test
    void closingErasesTheLiveAreaAndRestoresEveryMode() throws IOException {
        try (Tty tty = start()) {
            tty.type("/tell hi\r").awaitText("told hi");
            assertThat(tty.modes().termios()).isNotEqualTo(tty.modesBefore().termios());
            assertThat(tty.modes().privateModes()).containsKeys("?2004", "?1004", "kitty", "modifyOtherKeys", "titles");
            assertThat(tty.type(Tty.ctrl('d')).awaitExit()).isZero();
            assertThat(tty.modes()).isEqualTo(tty.modesBefore());
            assertThat(tty.lines()).containsExactly("told hi");
            assertThat(tty.cursor()).isEqualTo(new Tty.Position(1, 0));
        }
    }

    @ParameterizedTest
    @CsvSource({"TERM, 143", "HUP, 129"})
    void aSignalThatEndsTheProcessRestoresEveryMode(String signal, int exit) throws IOException {
        try (Tty tty = start()) {
            tty.signal(signal);
            assertThat(tty.awaitExit()).isEqualTo(exit);
            assertThat(tty.modes()).isEqualTo(tty.modesBefore());
            assertThat(tty.lines()).isEmpty();
        }
    }

    @Test
    void aCrashIsPrintedOnARestoredTerminal() throws IOException {
        try (Tty tty = start()) {
            assertThat(tty.type("/crash\r").awaitExit()).isEqualTo(1);
            assertThat(tty.modes()).isEqualTo(tty.modesBefore());
            assertThat(tty.lines().getFirst()).startsWith("Exception in thread");
            assertThat(tty.screen()).doesNotContain("─");
        }
    }

    @Test
    void aSuspendedProcessLeavesTheTerminalAsItWasAndComesBackWithItsDraft() throws IOException {
        try (Tty tty = start()) {
            Tty.Modes held = tty.type("draft").awaitText("> draft").modes();
            for (Runnable stop : List.<Runnable>of(() -> tty.type(Tty.ctrl('z')), () -> tty.signal("TSTP"))) {
                stop.run();
                tty.awaitStopped();
                assertThat(tty.modes()).isEqualTo(tty.modesBefore());
                assertThat(tty.screen()).isBlank();
                tty.resume();
                assertThat(tty.awaitText("> draft").modes()).isEqualTo(held);
            }
            tty.type("\r").awaitText("said draft");
        }
    }

    @Test
    void aBorrowerGetsEveryKeyAndItsCtrlCEndsOnlyIt() throws IOException {
        try (Tty tty = start()) {
            tty.type("/run echo re''ady; read a; printf \"got $a\"; exec cat\r").awaitText("ready");
            assertThat(tty.modes()).isEqualTo(tty.modesBefore());
            tty.type("secret\r").awaitText("got secret");
            tty.type(Tty.ctrl('c')).awaitText("status 130");
            tty.type("back\r").awaitText("said back");
            assertThat(tty.lines()).startsWith("ready", "secret", "got secret^C", "status 130", "said back");
        }
    }

    @Test
    void endingDuringAHandOverEndsTheBorrowerAndUndoesItsModes() throws IOException {
        try (Tty tty = start()) {
            tty.type("/run stty raw -echo; echo re''ady; exec cat\r")
                    .awaitText("ready")
                    .signal("TERM");
            assertThat(tty.awaitExit()).isEqualTo(143);
            assertThat(tty.modes()).isEqualTo(tty.modesBefore());
        }
    }

    @Test
    void theDraftComesBackFromTheUsersEditor() throws IOException {
        try (Tty tty = start("VISUAL", "sh -c 'read a; echo \"$a\" >> \"$0\"'")) {
            tty.type("first" + Tty.ctrl('x')).until("the editor has the terminal", () -> !tty.isOn("?2004"));
            await().atMost(Duration.ofSeconds(30)).until(() -> tty.modes().equals(tty.modesBefore()));
            tty.type("second\r").awaitText("> first\n  second\n" + RULE);
        }
    }

    @Test
    void aLiveAreaThatShrinksLeavesNothingAndOneTooTallNeverScrollsAway() throws IOException {
        try (Tty tty = start()) {
            tty.type("kept\r").awaitText("said kept");
            tty.type("/menu 40\r").awaitText("item 12");
            tty.type("/menu 1\r").awaitNoText("item 1");
            assertThat(tty.lines()).containsExactly("said kept", RULE, ">", RULE, "item 0", "size 60x16");
        }
    }

    @Test
    void aKeyWritesOnlyItsRowInOneSynchronizedFrameAndTheCursorRestsAtTheCaret() throws IOException {
        try (Tty tty = start()) {
            int before = tty.raw().length();
            byte[] wide = "漢".getBytes(UTF_8);
            tty.type("\033[1;1R" + Tty.LEFT)
                    .send(wide[0])
                    .send(wide[1], wide[2])
                    .awaitText("> 漢");
            assertThat(tty.raw().substring(before))
                    .startsWith("\033[?2026h")
                    .endsWith("\033[?2026l")
                    .containsOnlyOnce("\033[?2026h")
                    .doesNotContain("─", "size");
            assertThat(tty.cursor()).isEqualTo(new Tty.Position(1, 4));
            assertThat(tty.styleOf("size")).isEqualTo(Style.GOOD.withBold());
        }
    }

    @Test
    void keysThatTheKernelWouldTakeArriveAndNoPasteSubmits() throws IOException {
        try (Tty tty = start("NO_COLOR", "1")) {
            tty.type(Tty.ctrl('c') + Tty.ctrl('s') + Tty.ESC).awaitText("key ctrl+c\nkey ctrl+s\nkey esc");
            tty.type("one\rtwo\r").awaitText("> one\n  two\n\n");
            tty.paste("three\n").awaitText("  three\n\n");
            tty.type("x\r".repeat(20_000)).awaitText("[Pasted 20000 lines");
            assertThat(tty.screen()).doesNotContain("said");
            assertThat(tty.styleOf("size")).isEqualTo(Style.STRONG);
        }
    }

    @Test
    void titlesAndAlertsCarryNoControlCodeAndAFocusedWindowIsNotAlerted() throws IOException {
        try (Tty tty = start()) {
            tty.type("/tell a\r").awaitText("told a");
            tty.type("\033[I/tell b\r").awaitText("told b");
            assertThat(tty.commands())
                    .containsExactly("2;a ]0;  ;", "9;a ]0,  ,", "52;c;YQ==", "2;b ]0;  ;", "52;c;Yg==");
        }
    }

    @Test
    void aTerminalThatDoesNotRewrapLosesNoLineToAResize() throws IOException {
        try (Tty tty = start()) {
            tty.type("/stream 60\r").awaitText("line 20 ");
            tty.resize(40, 12);
            tty.awaitText("size 40x12").awaitText("line 60 ").resize(70, 20);
            tty.awaitText("size 70x20");
            assertThat(tty.lines().stream()
                            .filter(line -> line.startsWith("line "))
                            .map(line -> line.split(" ", -1)[1]))
                    .containsExactlyElementsOf(IntStream.rangeClosed(1, 60)
                            .mapToObj(String::valueOf)
                            .toList());
            assertThat(tty.lines())
                    .filteredOn(line -> line.matches(".*[─~].*"))
                    .containsExactly("─".repeat(70), "─".repeat(70));
            assertThat(tty.raw()).doesNotContainPattern("\033\\[([23]J|[0-9;]*[rH]|\\?1049h)");
        }
    }

    /** Resizes that follow each other closely are those that tmux reports late. */
    @ParameterizedTest
    @ValueSource(ints = {3, 70})
    void inTmuxEveryStreamedLineAppearsOnceAcrossResizes(int linesApart) {
        Assumptions.assumeTrue(Tmux.isInstalled(), "tmux is installed");
        try (Tmux tmux = new Tmux(ScreenProbe.command(folder), folder, 100, 30)) {
            tmux.awaitText("size 100x30");
            tmux.keys("/stream 300", "Enter");
            tmux.awaitText("line 10 ");
            tmux.keys("a draft that is long enough to be wrapped at the narrowest of these widths");
            int[][] sizes = {{120, 40}, {45, 24}, {70, 34}};
            for (int i = 0; i < sizes.length; i++) {
                tmux.awaitText("line " + (40 + i * linesApart) + " ");
                tmux.resize(sizes[i][0], sizes[i][1]);
            }
            tmux.awaitText("line 300 ");
            tmux.resize(90, 20);
            tmux.awaitText("size 90x20");
            List<String> expected = new ArrayList<>();
            IntStream.rangeClosed(1, 300)
                    .forEach(n -> expected.add("line " + n + " " + "word ".repeat(n % 25) + "end"));
            expected.addAll(List.of(
                    "─".repeat(90),
                    "> a draft that is long enough to be wrapped at the narrowest of these widths",
                    "─".repeat(90),
                    "size 90x20"));
            assertThat(tmux.lines()).containsExactlyElementsOf(expected);
        }
    }
}
