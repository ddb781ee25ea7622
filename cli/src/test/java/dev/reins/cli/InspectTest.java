package dev.reins.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.reins.client.json.Json;
import dev.reins.testkit.ScriptedAgent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InspectTest extends PtyChatFixture {
    private static final String BOX = "Type a prompt, a {frame}";

    private void send(String text) {
        tty.awaitText(BOX).type(text).awaitText("› " + text).type(Tty.ENTER);
    }

    private Reins.Result piped(String input, Object... args) throws Exception {
        reins.terminals = "";
        reins.stdin = input.getBytes(UTF_8);
        return reins.run(args);
    }

    @Test
    void aDigitAnswersOnlyWhileTheBoxIsEmptyAndTheTraceOpensAgain() throws IOException {
        start("inspect", "--demo", "--trace", "trace");
        tty.awaitText("session demo-");
        send("permission");
        tty.awaitText("permission #1 (id=0) execute").awaitText("[3] Reject once");
        tty.type("a")
                .awaitText("› a")
                .type("1")
                .awaitText("› a1")
                .type(Tty.ctrl('c'))
                .awaitText(BOX);
        tty.type("3").awaitText("selected · reject_once").awaitText("● idle");
        send("slow");
        tty.awaitText("● session/prompt").type(Tty.ctrl('x')).awaitText("cancelled");
        tty.resize(30, 6);
        tty.until("the box is on the last row", () -> tty.rows().getLast().startsWith(" › Type"));
        tty.type(Tty.ctrl('z')).awaitStopped();
        assertThat(tty.modes()).isEqualTo(tty.modesBefore());
        tty.resume();
        tty.until("it is back", () -> tty.isOn("?1049")).type(Tty.ctrl('c'));
        assertThat(tty.awaitExit()).isZero();
        assertThat(tty.modes()).isEqualTo(tty.modesBefore());

        start("inspect", "trace");
        tty.awaitText("1 of ").awaitNoText("reading").type("/reject_once\"}}").awaitText("client response · answers");
        tty.signal("TERM");
        assertThat(tty.awaitExit()).isEqualTo(143);
        assertThat(tty.modes()).isEqualTo(tty.modesBefore());
    }

    @Test
    void anAgentsDeathIsShownWithItsLastWordsAndItCanBeStartedAgain() throws IOException {
        start("inspect", TestAgent.CRASHES);
        send("go");
        tty.awaitText("✗ ended").awaitText("out of cheese").awaitText("no reply");
        tty.type("/restart").awaitText("› /restart").type(Tty.ENTER).awaitText("● idle");
    }

    @Test
    void escapeSequencesAndSecretsDoNotReachTheTerminal() throws IOException {
        reins.env.put("MY_API_KEY", "sk-0123456789");
        Json noise = Json.object("from", "stdout", "text", TestAgent.NASTY + "\u202e sk-0123456789");
        Files.writeString(folder.resolve("t"), noise + "\n");
        start("inspect", "t");
        tty.awaitText("a␛]0;title␇␛[2J<U+009B>1mb<U+202E> ***").type("q");

        assertThat(tty.awaitExit()).isZero();
        assertThat(tty.raw()).doesNotContain("\033]0;", "\033[2J", "\u009b", "\u202e", "sk-01");
    }

    @Test
    void withoutATerminalAScriptDrivesItAndEachFrameIsALine() throws Exception {
        Reins.Result live = piped(
                "\uFEFFpermission\r\n\r\n2\r\npermission\r\n/raw oops\r\n/call _nothing {\"api_key\":\"sk-0123456789\"}",
                "--offline",
                "inspect",
                "--demo",
                "--json",
                "--trace",
                "trace");
        List<Json> frames = live.out().lines().map(Json::parse).toList();

        assertThat(live.exit()).isZero();
        assertThat(frames.stream()
                        .filter(frame -> frame.get("request").isNumber())
                        .map(frame -> frame.get("summary").string()))
                .containsSubsequence("selected · allow_always", "end_turn", "cancelled");
        assertThat(frames.getLast().at("message", "error", "code")).isEqualTo(Json.of(-32601));
        assertThat(live.err()).contains("No line answers permission #2");
        assertThat(live.out() + reins.read("trace")).doesNotContain("sk-01");
        Reins.Result recorded = piped("", "inspect", "trace");
        assertThat(recorded.out().lines()).hasSameSizeAs(frames);
        assertThat(recorded.out()).contains("→ request initialize #1 {\"jsonrpc\"", "→ noise oops");
    }

    @Test
    void aScriptEndsWithTheCodeOfItsFailure() throws Exception {
        assertThat(piped("hello\n", "--offline", "inspect", TestAgent.SIGNED_OUT)
                        .exit())
                .isEqualTo(3);
        assertThat(piped("", "--offline", "inspect", "--timeout", "0.2", "--", "sleep", "60")
                        .exit())
                .isEqualTo(4);
        assertThat(piped("", "--offline", "inspect", "--", "false").exit()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--trace=trace", "--no-save"})
    void framesShowsTheChatsSessionLiveTellsOfAQuestionAndLeavesTheChatAsItWas(String flag) throws IOException {
        List<String> command = new ArrayList<>(List.of(flag, "--"));
        command.addAll(Reins.java(Asker.class));
        start(command.toArray());
        tty.awaitText(IDLE);
        enter("go");
        tty.awaitText("before");
        enter("/frames");
        tty.awaitText("Enter expands").awaitText("initialize #0");
        Files.createFile(folder.resolve("ask"));
        tty.awaitText("The agent has a question")
                .awaitText("session/request_permission")
                .type("q");
        dialog(". Cancel");

        assertThat(tty.lines()).containsOnlyOnce("› go", "before", "meanwhile");
        assertThat(tty.isOn("?1049")).isFalse();
    }

    /** An agent that asks for permission once a file is there. */
    static final class Asker {
        private Asker() {}

        public static void main(String[] args) {
            ScriptedAgent.playing(peer -> {
                        peer.timeLimit(Duration.ofMinutes(1));
                        peer.open();
                        peer.say("before\n\n");
                        await().atMost(Duration.ofMinutes(1)).until(() -> Files.exists(Path.of("ask")));
                        peer.say("meanwhile\n\n");
                        peer.requestPermission(Json.object("title", "Edit a.txt"));
                    })
                    .serve(System.in, System.out);
        }
    }
}
