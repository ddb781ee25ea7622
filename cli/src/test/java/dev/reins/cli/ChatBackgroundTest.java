package dev.reins.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.store.history.SavedSession;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The chat as one window on a session that outlives it. */
class ChatBackgroundTest extends PtyChatFixture {
    private Json live() throws Exception {
        reins.terminals = "";
        Json rows = reins.run("ps", "--json").json();
        reins.terminals = "012";
        return rows.items().isEmpty() ? Json.ABSENT : rows.items().getFirst();
    }

    @Test
    void aClosedTerminalLeavesTheTurnAndTheDraftAndAnAttachShowsEachLineOnce() throws Exception {
        start(TestAgent.NUMBERS);
        enter("count");
        tty.awaitText("of the count");
        write("half a thought");
        tty.signal("HUP");
        assertThat(tty.awaitExit()).isEqualTo(129);

        start("--continue");
        tty.until("the draft is back", () -> draft().equals("half a thought")).awaitText("line 300 of the count");

        assertThat(tty.lines().stream().filter(line -> line.endsWith("of the count")))
                .containsExactlyElementsOf(IntStream.rangeClosed(1, 300)
                        .mapToObj(n -> "line " + n + " of the count")
                        .toList());
    }

    @Test
    void aFirstPromptThatWasNeverSentComesBackInTheNextChat() throws Exception {
        demo();
        write("a long first prompt");
        tty.signal("HUP");
        tty.awaitExit();

        demo();

        tty.until("the draft is back", () -> draft().equals("a long first prompt"));
    }

    @Test
    void quittingInATurnAsksWhetherToLeaveItOrStopIt() throws Exception {
        demo();
        enter("slow");
        tty.awaitText("Counting").type(Tty.ctrl('d'));
        dialog("A turn is still running");
        choose("Leave it running");
        assertThat(tty.awaitExit()).isZero();
        Json left = live();
        assertThat(left.get("state").string()).isEqualTo("working");
        assertThat(tty.screen())
                .contains("reins attach " + SavedSession.shortId(left.get("id").string()));

        start("ps", "--watch");
        tty.awaitText("working · demo").type(Tty.ENTER);
        tty.awaitText("Esc stops").type(Tty.ctrl('d'));
        dialog("A turn is still running");
        choose("Stop it and quit");

        assertThat(tty.awaitExit()).isZero();
        assertThat(live()).isEqualTo(Json.ABSENT);
    }

    @Test
    void theNextChatNamesAWaitingSessionAndShowsAnAnswerFromAShell() throws Exception {
        demo();
        enter("permission");
        dialog("Cancel");
        tty.type("/")
                .awaitText("Filter")
                .type("background")
                .awaitText("leave the sessions running")
                .type(Tty.ENTER);
        assertThat(tty.awaitExit()).isZero();
        String id = live().get("id").string();

        demo();
        tty.awaitText("The session " + SavedSession.shortId(id) + " waits for your answer");
        enter("/load " + id);
        dialog("Cancel");
        assertThat(reins.run("deny", id).exit()).isZero();

        tty.awaitText("declined in another window");
    }

    @Test
    void aNewSessionLeavesTheWorkThatAnotherWindowGaveThisOne() throws Exception {
        demo();
        String id = live().get("id").string();
        reins.run("send", id, "slow");
        tty.awaitText("Counting");

        enter("/new");

        tty.awaitText("working");
        assertThat(live().get("id").string()).isEqualTo(id);
        assertThat(live().get("state").string()).isEqualTo("working");
    }

    @Test
    void afterItsHostIsKilledTheNextPromptResumesTheSession() throws Exception {
        demo();
        turn("/echo before", "before");

        ProcessHandle.of(live().get("pid").integer()).orElseThrow().destroyForcibly();
        tty.awaitText("The process that held the session has ended");
        turn("/echo after", "after");

        assertThat(count("before")).isEqualTo(1);
        assertThat(reins.journals()).hasSize(1);
    }
}
