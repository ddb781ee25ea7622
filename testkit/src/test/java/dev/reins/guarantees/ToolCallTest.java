package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.reins.client.Turn;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Status;
import dev.reins.client.model.ToolContent;
import dev.reins.client.model.ToolKind;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tool calls, their patches, and the terminals that the agent runs. */
class ToolCallTest extends PipedClient {
    private static final String FULL = """
            {toolCallId:'t', title:'Edit', name:'edit_file', kind:'edit', status:'in_progress', rawInput:{a:1}, rawOutput:'out',
             locations:[{path:'/f', line:3}], content:[{type:'content', content:{type:'text', text:'x'}}]}""";
    private static final String NULLS = "{toolCallId:'t', title:null, name:null, kind:null, status:null, rawInput:null,"
            + " rawOutput:null, locations:null, content:null}";

    private Entry.ToolCall call() {
        assertThat(entries(Entry.ToolCall.class)).hasSize(1);
        return entries(Entry.ToolCall.class).getFirst();
    }

    private Entry.ToolCall announce(int version) {
        start(version);
        update(version == 1 ? "tool_call" : "tool_call_update", FULL);
        return call();
    }

    @BothVersions
    void anAbsentFieldKeepsAndAValueReplaces(int version) {
        String id = announce(version).id();
        update("tool_call_update", "{toolCallId:'t', status:'completed', content:[]}");
        assertThat(call())
                .isEqualTo(new Entry.ToolCall(
                        id,
                        "Edit",
                        "edit_file",
                        ToolKind.EDIT,
                        Status.COMPLETED,
                        List.of(),
                        List.of(new Entry.ToolCall.Location("/f", 3L)),
                        json("{a:1}"),
                        Json.of("out"),
                        false));
    }

    @Test
    void onV1NullKeeps() {
        Entry.ToolCall before = announce(1);
        update("tool_call_update", NULLS);
        assertThat(call()).isEqualTo(before);
    }

    @Test
    void onV2NullClears() {
        String id = announce(2).id();
        update("tool_call_update", NULLS);
        assertThat(call())
                .isEqualTo(new Entry.ToolCall(
                        id,
                        "",
                        null,
                        ToolKind.OTHER,
                        Status.PENDING,
                        List.of(),
                        List.of(),
                        Json.ABSENT,
                        Json.ABSENT,
                        false));
    }

    @BothVersions
    void aFieldOfTheWrongTypeKeeps(int version) {
        Entry.ToolCall before = announce(version);
        update("tool_call_update", "{toolCallId:'t', title:7, kind:[], status:{}, locations:'/g', content:true}");
        assertThat(call()).isEqualTo(before);
    }

    @BothVersions
    void aCallThatWasNeverAnnouncedAppearsWithTheAgentsOwnWords(int version) {
        start(version);
        update("tool_call_update", "{toolCallId:'t', kind:'teleport', status:'stalled'}");
        assertThat(call())
                .extracting(Entry.ToolCall::kind, Entry.ToolCall::status)
                .containsExactly(new ToolKind("teleport"), new Status("stalled"));
    }

    @Test
    void anIdThatALaterTurnAnnouncesAgainIsANewCall() {
        Turn turn = start(1);
        update("tool_call", "{toolCallId:'0', title:'first'}");
        finish(turn);
        prompt("again");
        update("tool_call", "{toolCallId:'0', title:'second'}");
        update("tool_call_update", "{toolCallId:'0', status:'failed'}");
        assertThat(entries(Entry.ToolCall.class))
                .extracting(Entry.ToolCall::title, Entry.ToolCall::status)
                .containsExactly(tuple("first", Status.PENDING), tuple("second", Status.FAILED));
    }

    @Test
    void chunksAddContentWithoutChangingEarlierSnapshots() {
        Entry.ToolCall before = announce(2);
        update("tool_call_content_chunk", "{toolCallId:'t', content:{type:'session', sessionId:'kid'}}");
        Entry.ToolCall between = call();
        update("tool_call_content_chunk", "{toolCallId:'t', content:{type:'chart'}}");
        assertThat(call().content())
                .containsExactly(
                        before.content().getFirst(),
                        new ToolContent.Subagent("kid"),
                        new ToolContent.Unknown(json("{type:'chart'}")));
        assertThat(between.content()).hasSize(2);
    }

    @Test
    void diffsOfBothVersionsAreOneShape() {
        start(1);
        update("tool_call", """
                {toolCallId:'t', content:[{type:'diff', path:'/a', oldText:null, newText:'n'},
                  {type:'diff', path:'/b', oldText:'o', newText:'n'},
                  {type:'diff', changes:[{operation:'move', oldPath:'/c', path:'/d'}], patch:{format:'git_patch', text:'p'}}]}""");
        assertThat(call().content())
                .containsExactly(
                        new ToolContent.Diff(List.of(new ToolContent.Change("add", "/a", null, null, "n")), null),
                        new ToolContent.Diff(List.of(new ToolContent.Change("modify", "/b", null, "o", "n")), null),
                        new ToolContent.Diff(List.of(new ToolContent.Change("move", "/d", "/c", null, null)), "p"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"terminal_output", "terminal_output_delta"})
    void commandOutputInMetaBecomesATerminal(String key) {
        start(1);
        update(
                "tool_call",
                "{toolCallId:'t', content:[{type:'terminal', terminalId:'k'}], _meta:{terminal_info:{terminal_id:'k', cwd:'/w'}}}");
        update("tool_call_update", "{toolCallId:'t', _meta:{" + key + ":{terminal_id:'k', data:'one '}}}");
        update(
                "tool_call_update",
                "{toolCallId:'t', _meta:{terminal_exit:{terminal_id:'k', exit_code:1}, " + key
                        + ":{terminal_id:'k', data:'two'}}}");

        Entry.Terminal terminal = entries(Entry.Terminal.class).getFirst();
        assertThat(terminal)
                .isEqualTo(new Entry.Terminal(
                        terminal.id(), null, "/w", "one two", false, new Entry.Terminal.Exit(1L, null), false));
        assertThat(call().content()).containsExactly(new ToolContent.Terminal(terminal.id()));
    }

    @Test
    void aV2TerminalJoinsCharactersAcrossChunksAndASnapshotReplacesThem() {
        start(2);
        update("terminal_update", "{terminalId:'k', command:'make'}");
        update("terminal_output_chunk", "{terminalId:'k', data:'YcM='}");
        update("terminal_output_chunk", "{terminalId:'k', data:'qQ=='}");
        assertThat(entries(Entry.Terminal.class).getFirst().output()).isEqualTo("aé");

        update("terminal_update", "{terminalId:'k', output:{data:'Yg=='}, exitStatus:{signal:'SIGINT'}}");
        assertThat(entries(Entry.Terminal.class))
                .extracting(Entry.Terminal::command, Entry.Terminal::output, Entry.Terminal::exit)
                .containsExactly(tuple("make", "b", new Entry.Terminal.Exit(null, "SIGINT")));
    }

    @Test
    void aCallWhoseIdAnEarlierTurnUsedIsCancelledByThatId() {
        Turn first = start(2);
        update("tool_call", "{toolCallId:'t', status:'completed'}");
        finish(first);
        prompt("again");
        update("tool_call", "{toolCallId:'t', capabilities:{cancel:{}}}");
        var cancelled = session.cancelAsync(entries(Entry.ToolCall.class).getLast());
        assertThat(serve("tool_call/cancel", EMPTY)).isEqualTo(json("{sessionId:'s1', toolCallId:'t'}"));
        done(cancelled);
    }

    @Test
    void aCallOrATerminalCanBeCancelledWhileItOffersThat() {
        assertFails(announceAndCancel()).isInstanceOf(NotSupportedException.class);
        update("tool_call_update", "{toolCallId:'t', capabilities:{cancel:{}}}");
        update("terminal_update", "{terminalId:'k', capabilities:{cancel:{}}}");

        var callCancelled = session.cancelAsync(call());
        assertThat(serve("tool_call/cancel", EMPTY)).isEqualTo(json("{sessionId:'s1', toolCallId:'t'}"));
        done(callCancelled);
        var terminalCancelled =
                session.cancelAsync(entries(Entry.Terminal.class).getFirst());
        assertThat(serve("terminal/cancel", EMPTY)).isEqualTo(json("{sessionId:'s1', terminalId:'k'}"));
        done(terminalCancelled);

        update("tool_call_update", "{toolCallId:'t', status:'cancelled'}");
        assertThat(call().cancellable()).isFalse();
    }

    private CompletableFuture<Void> announceAndCancel() {
        Entry.ToolCall call = announce(2);
        return session.cancelAsync(call);
    }
}
