package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.reins.client.Turn;
import dev.reins.client.model.Content;
import dev.reins.client.model.ContextUsage;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.SlashCommand;
import dev.reins.client.model.Status;
import dev.reins.client.model.TokenUsage;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What each kind of update does to the session, apart from tool calls and subagents. */
class UpdateTest extends PipedClient {
    private static final String STEP = "{content:'a', priority:'high', status:'pending'}";

    @Test
    void chunksWithoutAnIdFormOneMessageUntilSomethingComesBetween() {
        Turn turn = start(1);
        agent.think("hm");
        agent.say("a");
        agent.say("b");
        update("tool_call", "{toolCallId:'t', title:'T'}");
        agent.say("c");
        update("tool_call_update", "{toolCallId:'t', status:'completed'}");
        agent.say("d");
        assertThat(finish(turn).text()).isEqualTo("ab\n\ncd");
        assertThat(dialogue()).containsExactly("USER go", "THOUGHT hm", "AGENT ab", "AGENT cd");
    }

    @BothVersions
    void chunksWithAnIdFindTheirMessageAndAThoughtMayShareIt(int version) {
        start(version);
        chunk("agent_thought_chunk", "1", "hm");
        chunk("agent_message_chunk", "1", "a");
        chunk("agent_message_chunk", "2", "x");
        chunk("agent_message_chunk", "1", "b");
        assertThat(dialogue()).containsExactly("USER go", "THOUGHT hm", "AGENT ab", "AGENT x");
    }

    @Test
    void anEchoOfThePromptIsNoSecondMessage() {
        start(1);
        update("user_message_chunk", "{content:{type:'text', text:'go'}}");
        assertThat(dialogue()).containsExactly("USER go");
    }

    @Test
    void aWholeMessageIsKeptByAbsenceReplacedByAValueAndClearedByNull() {
        Turn turn = start(2);
        update("agent_thought", "{messageId:'t', content:[{type:'text', text:'hm'}]}");
        chunk("agent_message_chunk", "m", "draft");
        update("agent_message", "{messageId:'m'}");
        assertThat(dialogue()).endsWith("THOUGHT hm", "AGENT draft");
        update("agent_message", "{messageId:'m', content:[{type:'text', text:'final'}]}");
        update("agent_thought", "{messageId:'t', content:null}");
        assertThat(dialogue()).endsWith("THOUGHT ", "AGENT final");
        assertThat(finish(turn).text()).isEqualTo("final");
    }

    @Test
    void aWholeMessageThatOnlyAddsIsToldAsAChunk() {
        start(2);
        chunk("agent_message_chunk", "m", "ab");
        update("agent_message", "{messageId:'m', content:[{type:'text', text:'abc'}]}");
        assertThat(events(Event.MessageChunk.class))
                .extracting(Event.MessageChunk::text)
                .containsExactly("ab", "c");
    }

    @BothVersions
    void everyKindOfContentIsKept(int version) {
        start(version);
        List.of(
                        "{type:'image', data:'AA==', mimeType:'image/png'}",
                                "{type:'audio', data:'AA==', mimeType:'audio/wav'}",
                        "{type:'resource_link', uri:'u', name:'n'}", "{type:'resource', resource:{uri:'u', text:'t'}}",
                        "{type:'resource', resource:{uri:'u', blob:'AA=='}}", "{type:'smell', of:'rain'}")
                .forEach(content -> update("agent_message_chunk", "{messageId:'m', content:" + content + "}"));
        assertThat(entries(Entry.Message.class).getLast().content())
                .containsExactly(
                        new Content.Image("AA==", "image/png", null), new Content.Audio("AA==", "audio/wav", null),
                        new Content.Link("u", "n", null), new Content.TextResource("u", "t", null),
                        new Content.BinaryResource("u", "AA==", null),
                                new Content.Unknown(json("{type:'smell', of:'rain'}")));
    }

    @Test
    void aPlanWithoutAnIdIsReplacedWithinItsTurn() {
        start(1);
        update("plan", "{entries:[" + STEP + ", " + STEP + "]}");
        update("plan", "{entries:[{content:'a', priority:'low', status:'completed'}]}");
        assertThat(entries(Entry.Plan.class))
                .extracting(Entry.Plan::steps)
                .containsExactly(List.of(new Entry.Plan.Step("a", "low", Status.COMPLETED)));
    }

    @Test
    void aPlanThatALaterTurnOnlyRepeatsIsNoNewEntry() {
        Turn first = start(1);
        update("plan", "{entries:[" + STEP + "]}");
        finish(first);
        Turn second = prompt("again");
        update("plan", "{entries:[" + STEP + "]}");
        assertThat(finish(second).empty()).isTrue();
        assertThat(entries(Entry.Plan.class)).hasSize(1);

        prompt("go on");
        update("plan", "{entries:[" + STEP + ", " + STEP + "]}");
        assertThat(entries(Entry.Plan.class)).hasSize(2);
    }

    @BothVersions
    void plansWithIdsAreReplacedAndRemoved(int version) {
        start(version);
        update("plan_update", "{plan:{type:'items', planId:'a', entries:[" + STEP + "]}}");
        update("plan_update", "{plan:{type:'items', planId:'b', entries:[]}}");
        update("plan_update", "{plan:{type:'markdown', planId:'b', content:'# Plan', path:'/p.md'}}");
        String removed = entries(Entry.Plan.class).getFirst().id();
        update("plan_removed", "{planId:'a'}");
        assertThat(entries(Entry.Plan.class))
                .extracting(Entry.Plan::markdown, Entry.Plan::path)
                .containsExactly(tuple("# Plan", "/p.md"));
        assertThat(events(Event.EntryRemoved.class)).containsExactly(new Event.EntryRemoved("s1", removed));
    }

    @BothVersions
    void noticesAndCompactionsAreEntries(int version) {
        open(version);
        update("notice", "{severity:'warning', title:'Slow', description:'Very'}");
        update("compaction_update", "{compactionId:'c', status:'in_progress'}");
        update("compaction_summary_chunk", "{compactionId:'c', content:{type:'text', text:'so '}}");
        update("compaction_summary_chunk", "{compactionId:'c', content:{type:'text', text:'far'}}");
        update("compaction_update", "{compactionId:'c', status:'completed'}");
        List<Entry> entries = state().entries();
        assertThat(entries)
                .containsExactly(
                        new Entry.Notice(entries.get(0).id(), "warning", "Slow", "Very"),
                        new Entry.Compaction(
                                entries.get(1).id(), Status.COMPLETED, List.of(new Content.Text("so far")), null));
    }

    @BothVersions
    void commandsComeWithTheSessionAndAreReplacedLater(int version) {
        connect(version, EMPTY);
        session = newSession(json("{availableCommands:[{name:'old', description:''}]}"));
        assertThat(state().commands()).extracting(SlashCommand::name).containsExactly("old");
        update(
                "available_commands_update",
                "{availableCommands:[{name:'web', description:'Search', input:{hint:'query'}}, 7]}");
        assertThat(state().commands()).containsExactly(new SlashCommand("web", "Search", "query"));
    }

    @BothVersions
    void theTitleIsKeptByAbsenceAndClearedByNull(int version) {
        open(version);
        update("session_info_update", "{title:'Name'}");
        update("session_info_update", "{_meta:{}}");
        assertThat(state().title()).isEqualTo("Name");
        update("session_info_update", "{title:null}");
        assertThat(events(Event.TitleChanged.class))
                .extracting(Event.TitleChanged::title)
                .containsExactly("Name", null);
    }

    @BothVersions
    void contextCostAndTokensAreReported(int version) {
        Turn turn = start(version);
        update("usage_update", "{used:1, size:100, cost:{amount:0.5, currency:'EUR'}}");
        update("usage_update", "{used:7, size:100}");
        agent.end(
                "end_turn",
                json("{usage:{totalTokens:9, inputTokens:5, outputTokens:4, thoughtTokens:3, cachedReadTokens:2}}"));
        assertThat(turn.await().usage()).isEqualTo(new TokenUsage(9, 5, 4, 3, 2, 0));
        assertThat(state().usage()).isEqualTo(new ContextUsage(7, 100, 0.5, "EUR"));
    }

    @BothVersions
    void anUnknownKindKeepsItsJson(int version) {
        open(version);
        update("cursor_update", "{cursorId:'c'}");
        assertThat(events(Event.UnknownUpdate.class))
                .containsExactly(new Event.UnknownUpdate("s1", json("{sessionUpdate:'cursor_update', cursorId:'c'}")));
    }

    @BothVersions
    void whatIsForgivenIsReportedAndTheRestIsKept(int version) {
        start(version);
        update("agent_message_chunk", "{messageId:[], content:{type:'text', text:'kept', annotations:null}}");
        assertThat(dialogue()).endsWith("AGENT kept");
        assertThat(events(Event.Forgiven.class)).singleElement().asString().contains("messageId");
    }

    private void chunk(String kind, String messageId, String text) {
        update(kind, "{messageId:'" + messageId + "', content:{type:'text', text:'" + text + "'}}");
    }
}
