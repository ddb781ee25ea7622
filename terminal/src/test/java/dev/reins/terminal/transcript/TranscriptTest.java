package dev.reins.terminal.transcript;

import static dev.reins.client.model.Entry.Message.Role.AGENT;
import static dev.reins.client.model.Entry.Message.Role.THOUGHT;
import static dev.reins.client.model.Entry.Message.Role.USER;
import static dev.reins.terminal.transcript.Samples.call;
import static dev.reins.terminal.transcript.Samples.message;
import static dev.reins.terminal.transcript.Samples.state;
import static dev.reins.terminal.transcript.Samples.texts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.Playback;
import dev.reins.client.json.Json;
import dev.reins.client.model.Activity;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.Status;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.ToolContent;
import dev.reins.client.model.Traffic;
import dev.reins.client.model.TurnResult;
import dev.reins.store.history.Briefing;
import dev.reins.terminal.text.Line;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TranscriptTest {
    private final Transcript transcript = new Transcript(Samples.WORKSPACE);

    @BeforeEach
    void beginTurn() {
        transcript.apply(new Event.ActivityChanged("s", Activity.RUNNING));
    }

    private void put(Entry entry) {
        transcript.apply(new Event.EntryChanged("s", entry));
    }

    private void say(String text) {
        transcript.apply(new Event.MessageChunk("s", "m", new Content.Text(text)));
    }

    private void end(StopReason reason, boolean empty) {
        transcript.apply(new Event.TurnEnded("s", new TurnResult(reason, "", null, List.of(), empty, null)));
    }

    private static Traffic frame(Traffic.Source source, Json json) {
        return new Traffic(Instant.EPOCH, source, json.toString(), json);
    }

    private List<String> take() {
        return texts(transcript.takeFinished(60));
    }

    private List<String> live() {
        return texts(transcript.live(60, 10));
    }

    @Test
    void entriesFinishInOrderWithBlankLinesBetweenBlocks() {
        put(message("u", USER, Briefing.of("old", List.of()) + "Fix *it*\nnow"));
        assertThat(take()).containsExactly("› Fix *it*", "  now");
        say("Looking.");
        put(call("a", "First one", Status.IN_PROGRESS));
        put(call("b", "Second one", Status.COMPLETED));
        assertThat(take()).containsExactly("", "Looking.");
        assertThat(live()).containsExactly("", "● First one", "✓ Second one");
        put(call("a", "First one", Status.FAILED));
        assertThat(take()).containsExactly("", "✗ First one", "✓ Second one");
        assertThat(take()).isEmpty();
        assertThat(live()).isEmpty();
    }

    @Test
    void whatDoesNotFitTheLiveAreaIsPrintedLater() {
        say("```\n" + "x".repeat(500));
        take();
        assertThat(transcript.live(40, 3)).hasSize(3).allMatch(line -> line.width() <= 40);
        transcript.finishAll();
        assertThat(take()).containsExactly("x".repeat(500));
    }

    @Test
    void aToolThatNeverEndsDoesNotHoldBackALongAnswer() {
        put(call("a", "A server", Status.IN_PROGRESS));
        say("line\n".repeat(30));
        assertThat(take()).startsWith("● A server · not finished", "", "line").hasSize(31);
        put(call("a", "A server", Status.COMPLETED));
        say("whole ");
        assertThat(take()).isEmpty();
        say("line");
        end(StopReason.END_TURN, false);
        assertThat(take()).containsExactly("line", "whole line", "", "✓ A server");
    }

    @Test
    void aLateChunkPrintsOnlyItsNewPart() {
        say("Early.");
        end(StopReason.END_TURN, false);
        assertThat(take()).containsExactly("Early.");
        say("La");
        say("te.");
        assertThat(take()).isEmpty();
        assertThat(live()).containsExactly("", "Late.");
        transcript.note(List.of(Line.of("note")));
        assertThat(take()).containsExactly("", "Late.", "", "note");
    }

    @Test
    void aLateToolChangePrintsAgainOnlyIfItShows() {
        put(call("a", "The tool", Status.COMPLETED));
        take();
        put(call("a", "The tool", Status.COMPLETED, new ToolContent.Output(new Content.Text("unseen"))));
        assertThat(transcript.takeFinished(8)).isEmpty();
        put(call("a", "The tool", Status.FAILED));
        assertThat(take()).containsExactly("✗ The tool");
    }

    @Test
    void aNoteWaitsForNothingAndCutsNoLine() {
        say("- one\n\nhalf a ");
        transcript.note(List.of(Line.of("note")));
        assertThat(take()).containsExactly("• one", "", "note");
        say("line");
        transcript.finishAll();
        assertThat(take()).containsExactly("", "half a line");
    }

    @Test
    void aCodeBlockGoesOnAfterASteer() {
        say("```\n# one\n");
        put(message("u", USER, "steer"));
        say("# two\n");
        assertThat(take()).containsExactly("───", "# one", "", "› steer", "", "# two");
    }

    @Test
    void aRewrittenMessageIsShownAgainFromWhereItDiffers() {
        say("draft");
        put(message("m", AGENT, "same\nold"));
        transcript.finishAll();
        assertThat(take()).containsExactly("same", "old");
        put(message("m", AGENT, "same\nnew"));
        transcript.finishAll();
        assertThat(take()).containsExactly("", "The message was revised:", "", "new");
    }

    @Test
    void aTerminalIsShownOnceUnderItsCall() {
        put(new Entry.Terminal("t", "make", null, "", false, null, false));
        put(call("a", "Build it", Status.IN_PROGRESS, new ToolContent.Terminal("t")));
        assertThat(live()).containsExactly("● Build it");
        transcript.apply(new Event.EntryChunk("s", "t", new Content.Text("1%\r50%")));
        assertThat(live()).containsExactly("● Build it", "  │ 50%");
        put(new Entry.Terminal("t", "make", null, "1%\r50%\rbroke", false, new Entry.Terminal.Exit(2L, null), false));
        put(call("a", "Build it", Status.COMPLETED, new ToolContent.Terminal("t")));
        assertThat(take()).containsExactly("✗ Build it · exit 2", "  │ broke");
    }

    @Test
    void reasoningShowsItsEndWhileLiveAndItsStartAfterwards() {
        put(message("r", THOUGHT, "**1**\n\n2\n3\n4\n5"));
        assertThat(take()).isEmpty();
        assertThat(live()).containsExactly("∴ 3", "  4", "  5");
        say("So");
        assertThat(take()).containsExactly("∴ 1", "  2", "  3 …");
    }

    @Test
    void aSubagentShowsItsLatestStep() {
        put(new Entry.Subagent("e", "child", "Scout", "Look", Activity.RUNNING, null, false));
        transcript.apply(
                new Event.FromSubagent("s", new Event.EntryChanged("child", call("a", "Read /w/a", Status.PENDING))));
        assertThat(live()).containsExactly("● Subagent: Scout · 1 tool call", "  Read a");
        transcript.apply(new Event.FromSubagent("s", new Event.MessageChunk("child", "m", new Content.Text("Found."))));
        put(new Entry.Subagent("e", "child", "Scout", "Look", Activity.IDLE, StopReason.END_TURN, false));
        assertThat(take()).containsExactly("✓ Subagent: Scout · 1 tool call", "  Found.");
    }

    @Test
    void aLongPlanKeepsItsCurrentStepInSightAndIsPrintedAtTheEnd() {
        List<Entry.Plan.Step> steps = IntStream.rangeClosed(1, 20)
                .mapToObj(i -> new Entry.Plan.Step(
                        "Step " + i, "low", i < 12 ? Status.COMPLETED : i == 12 ? Status.IN_PROGRESS : Status.PENDING))
                .toList();
        put(new Entry.Plan("p", steps, null, null));
        assertThat(texts(transcript.plan(60, 4)))
                .containsExactly(
                        "Plan · 11/20 done · steps 11–13",
                        "  ✓ Step 11 · low",
                        "  › Step 12 · low",
                        "  ○ Step 13 · low");
        assertThat(texts(transcript.plan(60, 1))).containsExactly("  › Step 12 · low");
        assertThat(take()).isEmpty();
        end(StopReason.END_TURN, false);
        assertThat(take()).hasSize(21);
        assertThat(transcript.plan(60, 4)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "cancelled,false,was cancelled",
        "max_tokens,false,token limit",
        "end_turn,true,without an answer",
        "odd,false,odd"
    })
    void anUnusualEndIsToldInOneLine(String reason, boolean empty, String words) {
        Playback playback = new Playback(transcript::apply);
        playback.add(frame(Traffic.Source.CLIENT, Json.object("id", 1, "method", "session/prompt")));
        Json meta = Json.object("reins", Json.object("mayBeSilent", !empty));
        take();
        playback.add(frame(
                Traffic.Source.AGENT,
                Json.object("id", 1, "result", Json.object("stopReason", reason, "_meta", meta))));
        assertThat(take()).singleElement().asString().contains(words);
    }

    @Test
    void aLongHistoryShowsItsEndAndNeverAgain() {
        List<Entry> entries = IntStream.range(0, 50)
                .<Entry>mapToObj(i -> i % 2 == 0
                        ? message("m" + i, AGENT, "Entry " + i)
                        : call("t" + i, "Entry " + i, Status.COMPLETED))
                .toList();
        transcript.sync(state(Activity.IDLE, entries, Map.of()));
        assertThat(take())
                .startsWith("… 20 earlier entries · Ctrl+O shows all", "", "Entry 20")
                .endsWith("✓ Entry 49");
        transcript.sync(state(Activity.IDLE, entries, Map.of()));
        assertThat(take()).isEmpty();
    }

    @Test
    void aResyncAddsOnlyWhatWasMissed() {
        Entry notice = new Entry.Notice("n", "warning", "Careful", null);
        put(notice);
        say("one\ntwo\nthr");
        assertThat(take()).containsExactly("! Careful", "", "one");
        transcript.sync(state(Activity.RUNNING, List.of(notice, message("m", AGENT, "one\ntwo\nthree\nfo")), Map.of()));
        say("ur");
        end(StopReason.END_TURN, false);
        assertThat(take()).containsExactly("two", "three", "four");
    }

    @Test
    void aTabInCodeIsPrintedAsATabAndIsSpacesWhileItIsLive() {
        say("```make\nall:\n\tcc a.c\n\tld");
        assertThat(take()).endsWith("all:", "\tcc a.c");
        assertThat(live()).containsExactly("        ld");
    }

    @Test
    void aBacklogIsTakenInBatchesThatAddUpToTheWhole() {
        List<String> lines =
                IntStream.range(0, 20_000).mapToObj(n -> "line " + n).toList();
        say(String.join("\n", lines));
        end(StopReason.END_TURN, false);
        List<String> taken = new ArrayList<>(texts(transcript.takeBatch(60)));
        assertThat(taken).hasSizeBetween(1, 3000);
        assertThat(live()).isEmpty();
        while (transcript.isBehind()) {
            taken.addAll(texts(transcript.takeBatch(60)));
        }
        assertThat(taken).isEqualTo(lines);
    }

    @Test
    void anErrorThatIsAnHttpBodyShowsItsMessage() {
        put(new Entry.Notice("n", "error", "{\"error\":{\"code\":400,\"message\":\"No credit.\"}}", null));
        assertThat(take()).containsExactly("✗ No credit.");
    }
}
