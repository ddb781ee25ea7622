package dev.reins.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChatTurnsTest extends PtyChatFixture {
    private void slow() {
        enter("slow");
        tty.awaitText("Enter steers");
    }

    @Test
    void enterSteersAndEscStopsAndKeepsTheDraft() throws IOException {
        demo("--trace", "trace");
        slow();
        enter("go left");
        reins.awaitText("trace", "\"injected\"");
        tty.awaitText(IDLE);
        slow();
        write("half a thought");
        tty.type(Tty.ESC).awaitNoText("● ");

        reins.awaitText("trace", "\"stopReason\":\"cancelled\"");
        assertThat(draft()).isEqualTo("half a thought");
    }

    @Test
    void theQueueIsEditedPausedByAStopSavedAndSentInOrder() throws IOException {
        demo();
        slow();
        for (String word : List.of("one", "two", "three")) {
            enter("/echo " + word, "\t");
        }
        tty.awaitText("3 queued");
        write("my draft");
        tty.type("\033[1;3A").awaitText("(editing)");
        enter("!");
        tty.awaitText("↳ /echo three!")
                .awaitText("› my draft")
                .type(Tty.ctrl('u'))
                .type(Tty.ESC)
                .awaitText("paused");
        enter("/queue");
        dialog("Queue");
        tty.type(Tty.ctrl('d')).awaitText("2 queued");
        quit();

        demo("--continue");
        tty.awaitText("2 queued, paused");
        turn("/queue send", "three!");
        assertThat(tty.lines()).containsSubsequence("two", "three!").doesNotContain("one");
    }

    @Test
    void keysTypedAsADialogAppearsGoToTheDraftAndItStartsOnCancel() throws IOException {
        demo("--trace", "trace");
        enter("permission");
        // Typing on, as a person would, keeps the dialog from arming.
        await().atMost(Duration.ofSeconds(30))
                .pollInterval(Duration.ofMillis(20))
                .until(() -> tty.type("y").screen().contains("Allow once"));
        tty.type("1");
        dialog("echo pretend tests");
        assertThat(tty.screen()).containsPattern("› \\d\\. Cancel");
        choose("Allow once");

        reins.awaitText("trace", "\"granted\":true");
        tty.awaitText("Pretend to run the tests · you allowed once");
        // The longer the dialog took to come, the more rows the draft has.
        tty.until("the draft is back", () -> tty.screen().matches("(?s).*│ [› ] y*1\n╰.*"));
    }

    @Test
    void aFormIsFilledInOneFieldAtATimeAndReviewed() throws IOException {
        demo();
        enter("form");
        dialog("1 of 12");
        tty.type(Tty.ctrl('u')).type("halter").awaitText("› halter").type(Tty.ENTER);
        tty.awaitText("2 of 12").type(Tty.ctrl('x'));
        for (int field = 3; field <= 12; field++) {
            tty.awaitText("· " + field + " of 12").type(Tty.ENTER);
        }
        tty.awaitText("› 1. Submit").awaitText("(skipped)").type(Tty.ENTER);

        tty.awaitText("extras:").awaitText(IDLE);
        assertThat(tty.lines())
                .contains("? Describe a pretend release. · you answered", "• name: \"halter\"", "• reviewers: 2");
    }

    @Test
    void detailsFollowARunningTurn() throws IOException {
        demo();
        slow();
        tty.type(Tty.ctrl('o'));
        dialog("Esc back");
        String before = pager();

        tty.until("the details grow", () -> !pager().equals(before));
    }

    private String pager() {
        return tty.screen().replaceFirst("(?s).*─{40}", "").replaceFirst("(?s)Esc back.*", "");
    }

    @Test
    void aFormIsDeclined() throws IOException {
        demo("--trace", "trace");
        enter("form");
        dialog("Ctrl+D");
        tty.type(Tty.ctrl('d'));

        reins.awaitText("trace", "\"action\":\"decline\"");
    }

    @Test
    void mentionsAttachmentsLinksAndDroppedPicturesGoWithThePrompt() throws IOException {
        Files.writeString(folder.resolve("my notes.txt"), "the notes");
        Files.writeString(folder.resolve("other.txt"), "the other");
        Path picture = Files.write(folder.resolve("a shot.png"), HexFormat.of().parseHex("89504e470d0a1a0a"));
        demo("--trace", "trace");
        enter("/attach other.txt");
        tty.awaitText("+ other.txt");
        enter("/detach");
        enter("/resource https://example.com/spec");
        tty.paste("'" + picture + "'").awaitText("a shot.png");
        tty.type("read @note")
                .awaitText("› my notes.txt")
                .type(Tty.ENTER)
                .awaitText("read @\"my notes.txt\"")
                .type(Tty.ENTER);

        reins.awaitText("trace", "session/prompt");
        assertThat(reins.read("trace"))
                .contains("the notes", "https://example.com/spec", "a%20shot.png")
                .doesNotContain("the other");
    }

    @Test
    void anOptionIsCompletedSetAndRememberedForTheNextSession() throws IOException {
        demo();
        tty.type("/config thi")
                .awaitText("Thinking: On")
                .type("\t")
                .awaitText("Off")
                .type("f")
                .awaitText("› Off")
                .type(Tty.ENTER)
                .awaitText("○ Thinking");
        enter("/model");
        dialog("Leisurely");
        tty.type("lei").awaitNoText("✓ Brisk").type(Tty.ENTER).awaitText("Model: Leisurely");
        quit();

        demo();
        tty.awaitText("demo · Leisurely");
    }

    @Test
    void detailsShowTheDiffAndEscReturnsToTheDraft() throws IOException {
        demo("--approve", "all");
        enter("tools");
        tty.awaitText("only shown").awaitText(IDLE);
        write("a draft");
        tty.type(Tty.ctrl('o'));
        dialog("Esc");
        tty.type("\033[H").awaitText("@@").type(Tty.ESC).awaitText("› a draft").awaitNoText("@@");
    }

    @Test
    void aCrashKeepsThePartialAnswerAndSaysHowToGoOn() throws IOException {
        start(TestAgent.CRASHES);
        enter("go");

        tty.awaitText("half an ans")
                .awaitText("out of cheese")
                .awaitText("/reconnect")
                .awaitText("disconnected");
    }

    @Test
    void aSignInIsOfferedAndThePromptIsSentAfterIt() throws IOException {
        reins.env.put("PATH", "/bin");
        start(Stream.concat(Stream.of("--trace", "trace", "--"), Reins.java(SignInAgent.class).stream())
                .toArray());
        dialog("Sign in to");
        tty.type("Terminal").awaitText("› Terminal").type(Tty.ENTER);
        reins.awaitText("sign-in-log", "terminal set\nsession/new");
        dialog("Sign in to");
        tty.type(Tty.ESC).awaitText(IDLE);
        enter("my prompt");
        dialog("Sign in to");
        tty.type("Key")
                .awaitText("› Key")
                .type(Tty.ENTER)
                .awaitText("DOOR_KEY")
                .type(SignInAgent.KEY)
                .awaitText("••••")
                .type(Tty.ENTER);

        reins.awaitText("trace", "my prompt");
        assertThat(tty.raw() + reins.read("trace")).doesNotContain(SignInAgent.KEY);
    }

    @Test
    void answersStayInTheDetailsAndAfterAResume() throws IOException {
        demo();
        enter("permission");
        dialog("echo pretend tests");
        choose("Allow once");
        tty.awaitText("Permission granted").awaitText(IDLE);
        enter("form");
        dialog("1 of 12");
        tty.type(Tty.ctrl('d')).awaitText("you declined").awaitText(IDLE);
        quit();

        demo("--continue");
        tty.until("the past is printed", () -> count("? Describe a pretend release. · you declined") == 1);
        assertThat(count("✓ Pretend to run the tests · you allowed once")).isOne();
        tty.type(Tty.ctrl('o'));
        dialog("Esc back");
        tty.until("the form's answer is in the details", () -> pager().contains("you declined"))
                .type("\033[H");
        tty.until("the call's answer is in the details", () -> pager().contains("you allowed once"));
    }
}
