package dev.reins.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** What people bring from other agents' terminals: a prompt on the command line, numbers, words at a question, ! and Shift+Tab. */
class ChatHabitsTest extends PtyChatFixture {
    @Test
    void aPromptOnTheCommandLineBeginsOrContinuesAChat() throws IOException {
        demo("/echo the first");
        tty.until("it is answered", () -> count("the first") == 1 && draft().startsWith(IDLE));
        quit();

        start("-c", "/echo the second");
        tty.until("it is answered", () -> count("the second") == 1);
        assertThat(tty.lines()).containsSubsequence("the first", "the second");
    }

    @Test
    void aNumberAnswersAQuestionAndWordsReachTheAgent() throws IOException {
        demo("--trace", "trace");
        enter("permission");
        dialog("1. Allow once");
        tty.type("1").awaitText("you allowed once").awaitText(IDLE);

        enter("permission");
        dialog("1. Allow once");
        tty.type("1 more thing: keep that file")
                .awaitText("› 1 more thing: keep that file")
                .type(Tty.ENTER);
        tty.awaitText("you declined");
        reins.awaitText("trace", "I declined your request. 1 more thing: keep that file");
    }

    @Test
    void wordsAtAQuestionThatGoesAwayAreInTheDraft() throws IOException {
        demo();
        enter("permission");
        dialog("1. Allow once");
        tty.type("not like that").awaitText("› not like that").type(Tty.ctrl('c'));
        tty.until("the words are in the draft", () -> draft().equals("not like that"));
    }

    @Test
    void shiftTabCyclesTheModes() throws IOException {
        demo();
        tty.type("\033[Z").awaitText("mode Plan → if it asks: you decide");
        tty.type("\033[Z\033[Z").awaitText("mode Default");
    }

    @Test
    void aCommandIsShownWhileItRunsAndEscStopsIt() throws IOException {
        demo();
        enter("!echo started; sleep 600");
        tty.awaitText("│ started").awaitText("Esc stops").type(Tty.ESC);
        tty.awaitText("· stopped").awaitText("+ output of echo started");
        enter("/detach");
        tty.awaitNoText("+ output of");
    }
}
