package dev.reins.terminal.transcript;

import static dev.reins.client.model.Entry.Message.Role.AGENT;
import static dev.reins.client.model.Entry.Message.Role.THOUGHT;
import static dev.reins.client.model.Entry.Message.Role.USER;
import static dev.reins.terminal.transcript.Samples.message;
import static dev.reins.terminal.transcript.Samples.state;
import static dev.reins.terminal.transcript.Samples.texts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.client.model.Activity;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.Status;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.ToolContent;
import dev.reins.client.model.ToolKind;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FullTranscriptTest {
    private static SessionState conversation(String text) {
        var diff = new ToolContent.Diff(List.of(new ToolContent.Change("add", "/w/a", null, null, "new")), null);
        List<Entry> entries = List.of(
                new Entry.Message(
                        "u", USER, List.of(new Content.Text(text), new Content.Image("AAAA", "image/png", null))),
                message("r", THOUGHT, "1\n2\n3\n" + text),
                new Entry.Terminal("t", "make", null, text, false, new Entry.Terminal.Exit(0L, null), false),
                new Entry.ToolCall(
                        "c",
                        "Do " + text,
                        null,
                        ToolKind.EDIT,
                        Status.COMPLETED,
                        List.of(diff, new ToolContent.Terminal("t")),
                        List.of(new Entry.ToolCall.Location("/w/a", 3L)),
                        Json.object("dry", false),
                        Json.object("count", 1),
                        false),
                new Entry.Subagent("s", "child", "Scout", text, Activity.IDLE, StopReason.END_TURN, false),
                new Entry.Plan("p", List.of(new Entry.Plan.Step(text, "high", Status.PENDING)), null, null),
                new Entry.Compaction("k", Status.COMPLETED, List.of(new Content.Text(text)), null),
                new Entry.Notice("n", "error", text, null));
        return state(
                Activity.IDLE,
                entries,
                Map.of("child", state(Activity.IDLE, List.of(message("m", AGENT, "    " + text)), Map.of())));
    }

    @Test
    void everythingIsShownInLabelledSections() {
        assertThat(String.join("\n", texts(new Transcript(Samples.WORKSPACE).details(conversation("it"), 60))))
                .isEqualTo("""
                › it
                  [image: image/png, 1 KB]

                ∴ 1
                  2
                  3
                  it

                ✓ Do it
                  Input
                    dry: false
                  Locations
                    a:3
                  Changes
                    a (new) +1
                    @@ -0,0 +1,1 @@
                    + new
                  Command
                    make
                  Terminal
                    it
                  Result
                    count: 1

                ✓ Subagent: Scout
                  it
                  │ it

                Plan · 0/1 done
                  ○ it · high

                ✓ Context compacted
                  it

                ✗ it""");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5, 20, 60, 200})
    void rowsStayWithinAnyWidthAndHoldNoRemainsOfEscapes(int width) {
        SessionState state = conversation("日本語 \033[2Jwide\t👩‍💻 text".repeat(30));
        Transcript transcript = new Transcript(Samples.WORKSPACE);
        transcript.sync(state(Activity.RUNNING, state.entries(), state.subagents()));
        assertThat(new Transcript(Samples.WORKSPACE).details(state, width))
                .isNotEmpty()
                .allMatch(line -> line.width() <= width);
        assertThat(transcript.plan(width, 5)).isNotEmpty().allMatch(line -> line.width() <= width);
        assertThat(transcript.live(width, 1000))
                .isNotEmpty()
                .allMatch(line -> line.width() <= width && !line.text().contains("[2J"));
    }

    @Test
    void aPlanIsShownInEachVersionThatItHad() {
        Transcript transcript = new Transcript(Samples.WORKSPACE);
        SessionState state = null;
        for (Status status : List.of(Status.PENDING, Status.PENDING, Status.COMPLETED)) {
            Entry plan = new Entry.Plan("p", List.of(new Entry.Plan.Step("Read", "low", status)), null, null);
            state = new SessionState(
                    "s", null, Activity.RUNNING, List.of(plan), List.of(), List.of(), null, null, Map.of());
            transcript.sync(state);
        }

        assertThat(texts(transcript.details(state, 60)))
                .containsExactly("Plan · 0/1 done", "  ○ Read · low", "Plan · 1/1 done", "  ✓ Read · low");
    }
}
