package dev.reins.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reins.client.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

class ChatScreenTest extends PtyChatFixture {
    @Test
    void anAnswerStreamsIntoTheScrollbackAndQuittingLeavesOnlyThat() throws IOException {
        demo();
        turn("hello", "session.prompt(\"hello\").await();");
        assertThat(tty.cursor()).isEqualTo(tty.find(IDLE));
        tty.awaitText("% left");
        quit();

        assertThat(tty.lines())
                .containsOnlyOnce("› hello", "session.prompt(\"hello\").await();")
                .noneMatch(line -> line.contains("**") || line.contains(IDLE));
        assertThat(tty.lines().getLast()).startsWith("Resume with reins --session ");
        assertThat(tty.raw()).doesNotContain("\033[2J", "\033[3J", "\033[?1049");
        assertThat(tty.commands()).anyMatch(command -> command.endsWith("hello - Reins"));
        assertThat(tty.modes()).isEqualTo(tty.modesBefore());
    }

    @Test
    void sigtermInATurnRestoresTheTerminalAndLeavesTheTurnToStop() throws Exception {
        start(TestAgent.CANCELLABLE);
        enter("go");
        tty.awaitText("working").signal("TERM");

        assertThat(tty.awaitExit()).isEqualTo(143);
        assertThat(tty.modes()).isEqualTo(tty.modesBefore());
        List<Long> pids = reins.read("pids").lines().map(Long::valueOf).toList();
        assertThat(pids).hasSize(2).noneMatch(Reins::hasEnded);
        Json live = reins.run("ps", "--json").json().items().getFirst();
        assertThat(live.get("state").string()).isEqualTo("working");

        assertThat(reins.run("stop", live.get("id").string()).exit()).isZero();
        assertThat(pids).allMatch(Reins::hasEnded);
    }

    /** Reins, whose main thread fails in the middle of the chat once there is a file named {@code crash}. */
    static final class Crashing {
        private Crashing() {}

        public static void main(String[] args) throws Exception {
            Thread chat = Thread.currentThread();
            Thread.ofPlatform().daemon().start(() -> {
                await().forever().dontCatchUncaughtExceptions().until(() -> Files.exists(Path.of("crash")));
                chat.interrupt();
            });
            Main.main(args);
        }
    }

    @Test
    void aCrashRestoresTheTerminal() throws IOException {
        ProcessBuilder command = reins.builder("--offline", "--demo");
        command.command().replaceAll(word -> word.equals(Main.class.getName()) ? Crashing.class.getName() : word);
        tty = new Tty(command, 80, 24);
        tty.awaitText("mode Default");
        assertThat(tty.isOn("?2004")).isTrue();
        Files.createFile(folder.resolve("crash"));

        assertThat(tty.awaitExit()).isNotZero();
        assertThat(tty.modes()).isEqualTo(tty.modesBefore());
    }

    @Test
    void aMenuThatShrinksLeavesNoRowBehind() throws IOException {
        demo();
        List<String> before = tty.lines();
        tty.type("/").awaitText("/effort").type("mode").awaitNoText("/effort");
        assertThat(tty.screen()).contains("› /mode ", "/model");

        tty.type(Tty.ctrl('u')).awaitText(IDLE);
        assertThat(tty.lines()).isEqualTo(before);
    }

    @Test
    void aResizeRedrawsOnlyTheLiveArea() throws IOException {
        demo();
        turn("/echo kept", "kept");
        write("a draft");

        tty.resize(50, 20);
        tty.awaitText("demo · mode Default");
        assertThat(List.of(count("kept"), count("│ › a draft"))).containsOnly(1L);
        assertThat(tty.cursor().column()).isEqualTo(11);
    }

    @Test
    void inTmuxEveryStreamedLineAppearsOnceAcrossThreeResizes() throws IOException {
        Assumptions.assumeTrue(Tmux.isInstalled(), "tmux is installed");
        try (Tmux tmux = new Tmux(reins.builder("--offline", TestAgent.NUMBERS), folder, 100, 30)) {
            tmux.awaitText(IDLE);
            tmux.keys("count", "Enter");
            int[][] sizes = {{60, 20}, {140, 40}, {45, 24}};
            for (int i = 0; i < sizes.length; i++) {
                tmux.awaitText("line " + (50 + 70 * i) + " ");
                tmux.resize(sizes[i][0], sizes[i][1]);
            }
            tmux.awaitText("line 300 ");
            tmux.awaitText(IDLE);

            assertThat(tmux.lines())
                    .filteredOn(line -> line.startsWith("line "))
                    .containsExactlyElementsOf(IntStream.rangeClosed(1, 300)
                            .mapToObj(n -> "line " + n + " of the count")
                            .toList());
            assertThat(tmux.lines()).containsOnlyOnce("╭───").noneMatch(line -> line.contains("Working"));
        }
    }

    @Test
    void aPasteNeverSendsAndTheLastPromptComesBackInTheNextRun() throws IOException {
        demo();
        tty.paste("/echo one\ntwo\n").awaitText("› /echo one\n│   two");
        assertThat(count("one")).isZero();
        tty.type(Tty.ENTER).until("it is sent", () -> count("one") == 1 && draft().startsWith(IDLE));
        quit();

        demo();
        tty.type(Tty.ctrl('r')).type("two").awaitText("/echo one");
    }

    @Test
    void noControlCodeOfAnAgentReachesTheTerminal() throws IOException {
        reins.env.put("NO_COLOR", "1");
        start(TestAgent.ESCAPES);
        enter("go");
        tty.awaitText("✗").awaitText(IDLE);

        assertThat(tty.raw()).doesNotContain("]0;title", "\033[2J", "\u009b").doesNotContainPattern(";3[1-6]m");
    }

    @Test
    void ctrlCClearsTheDraftAndTwiceMoreQuits() throws IOException {
        demo();
        write("a draft");
        tty.type(Tty.ctrl('c'))
                .awaitText(IDLE)
                .type(Tty.ctrl('c'))
                .awaitText("again to quit")
                .type(Tty.ctrl('c'));

        assertThat(tty.awaitExit()).isZero();
    }

    @Test
    void theFirstStartOffersTheDemo() throws IOException {
        start();
        dialog("Choose an agent");
        tty.type("demo").awaitText("› demo").type(Tty.ENTER).awaitText("mode Default");
    }

    @Test
    void withNoTerminalItPointsToRun() throws Exception {
        reins.terminals = "";
        Reins.Result result = reins.run("--demo");

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains("reins run");
    }

    @Test
    void thePlainModeWritesNoControlCodeAndAsksByNumber() throws IOException {
        start("--demo", "--plain");
        tty.until("it asks for a line", () -> tty.lines().contains(">"))
                .type("permission\r")
                .awaitText("Allow once");
        tty.type("1\r").awaitText("chose").type("/quit\r");

        assertThat(tty.awaitExit()).isZero();
        assertThat(tty.raw()).doesNotContain("\033");
    }

    @Test
    void thePlainModePlaysAScriptInOrder() throws Exception {
        reins.terminals = "";
        reins.stdin = "/echo one\n/mode plan\n/options\n".getBytes(UTF_8);
        Reins.Result result = reins.run("--demo", "--plain");

        assertThat(result.exit()).isZero();
        assertThat(result.out()).containsSubsequence("\none\n", "Mode: Plan", "/options", "plan");
    }

    @Test
    void aScriptsPromptIsAnsweredThoughItFirstWaitsForASnapshot() throws Exception {
        assertThat(new ProcessBuilder("git", "init", "-q")
                        .directory(reins.folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
        reins.terminals = "";
        reins.stdin = "/echo one\n/echo two\n/echo three\n".getBytes(UTF_8);
        Reins.Result result = reins.run("--demo", "--plain");

        assertThat(result.out()).containsSubsequence("\none\n", "\ntwo\n", "\nthree\n");
    }
}
