package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.reins.client.Policy;
import dev.reins.client.Turn;
import dev.reins.client.json.Json;
import dev.reins.client.model.Activity;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.SessionState;
import dev.reins.client.model.StopReason;
import dev.reins.testkit.Peer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Sessions that the agent starts for a part of its work. */
class SubagentTest extends PipedClient {
    private Peer spawn(String id) {
        update(
                "subagent_update",
                "{sessionId:'" + id + "', title:'Scout', state:{state:'running'}, capabilities:{cancel:{}}}");
        return agent.session(id);
    }

    private void retire(String id) {
        update("subagent_update", "{sessionId:'" + id + "', state:{state:'idle', stopReason:'end_turn'}}");
    }

    @BothVersions
    void aSubagentsWordsAreItsOwnEvenBeforeItIsAnnounced(int version) {
        Turn turn = start(version);
        agent.session("kid").say("early ");
        spawn("kid").say("late");
        retire("kid");
        assertThat(state().activity()).isEqualTo(Activity.RUNNING);
        agent.say("parent");

        assertThat(finish(turn).text()).isEqualTo("parent");
        assertThat(dialogue(state().subagents().get("kid"))).containsExactly("AGENT early late");
        assertThat(entries(Entry.Subagent.class))
                .extracting(Entry.Subagent::title, Entry.Subagent::activity, Entry.Subagent::outcome)
                .containsExactly(tuple("Scout", Activity.IDLE, StopReason.END_TURN));
        assertThat(events(Event.MessageChunk.class))
                .extracting(Event.MessageChunk::text)
                .containsExactly("parent");
        assertThat(events(Event.FromSubagent.class))
                .isNotEmpty()
                .allMatch(event -> event.sessionId().equals("s1")
                        && event.event().sessionId().equals("kid"));
        assertThat(playback("s1")).isEqualTo(session.state());
    }

    @BothVersions
    void subagentsNestButNeverInACircle(int version) {
        start(version);
        Peer kid = spawn("kid");
        kid.update("subagent_update", json("{sessionId:'grandkid'}"));
        kid.update("subagent_update", json("{sessionId:'s1'}"));
        agent.session("grandkid").update("subagent_update", json("{sessionId:'kid'}"));
        Map<String, SessionState> below = state().subagents().get("kid").subagents();
        assertThat(below).containsOnlyKeys("grandkid");
        assertThat(below.get("grandkid").subagents()).isEmpty();
    }

    @BothVersions
    void messagesBetweenSessionsAreEntries(int version) {
        start(version);
        update("session_message_chunk", "{messageId:'m', content:{type:'text', text:'look'}}");
        update("session_message", "{messageId:'m', senderSessionId:'s1', recipientSessionId:'kid'}");
        assertThat(entries(Entry.Relay.class))
                .extracting(Entry.Relay::sender, Entry.Relay::recipient, Entry.Relay::content)
                .containsExactly(tuple("s1", "kid", List.of(new Content.Text("look"))));
    }

    @BothVersions
    void aSubagentAtWorkKeepsItsQuestionPastItsParentsTurn(int version) {
        builder.attended();
        Turn turn = start(version);
        Peer kid = spawn("kid");
        Json id = kid.ask(PERMISSION, kid.permissionParams(EMPTY));
        assertThat(question(1).sessionId()).isEqualTo("s1");
        finish(turn);
        assertThat(session.questions()).hasSize(1);
        retire("kid");
        assertThat(outcome(id)).isEqualTo("cancelled");
    }

    @BothVersions
    void theEndOfOneSubagentLeavesAnothersQuestionOpen(int version) {
        builder.attended();
        start(version);
        spawn("first");
        update("subagent_update", "{sessionId:'stateless'}");
        agent.ask(PERMISSION, agent.session("stateless").permissionParams(EMPTY));
        question(1);
        retire("first");
        sync();
        assertThat(session.questions()).hasSize(1);
    }

    @BothVersions
    void oneSubagentCanBeCancelledWhileTheTurnGoesOn(int version) {
        builder.attended();
        Turn turn = start(version);
        Json id = agent.ask(PERMISSION, spawn("kid").permissionParams(EMPTY));
        question(1);
        session.cancel(entries(Entry.Subagent.class).getFirst());
        assertThat(agent.expect("session/cancel").get("params")).isEqualTo(json("{sessionId:'kid'}"));
        assertThat(outcome(id)).isEqualTo("cancelled");
        assertThat(finish(turn).stopReason()).isEqualTo(StopReason.END_TURN);
    }

    @Test
    void cancellingASubagentsCallSparesTheParentsCallWithTheSameId() {
        start(2);
        Json call = json("{toolCallId:'t', capabilities:{cancel:{}}}");
        agent.update("tool_call_update", call);
        spawn("kid").update("tool_call_update", call.with("title", "Of the subagent"));
        var cancelled =
                session.cancelAsync(state().subagents().get("kid").entries().getFirst());
        assertThat(serve("tool_call/cancel", EMPTY)).isEqualTo(json("{sessionId:'kid', toolCallId:'t'}"));
        done(cancelled);
    }

    @Test
    void aSubagentUsesItsParentsWorkspaceAndPolicy() {
        builder.permissions(Policy.all());
        start(1);
        spawn("kid").result("fs/write_text_file", json("{path:'f', content:'x'}"));
        assertThat(workspace.resolve("f")).hasContent("x");
    }

    @BothVersions
    void theOlderSpellingBeginsAndEndsASubagentToo(int version) {
        start(version);
        update("subagent_spawned", "{subagentSessionId:'kid', name:'Scout', task:'Look around'}");
        update("subagent_state_update", "{subagentSessionId:'kid', state:'completed'}");
        sync();
        assertThat(entries(Entry.Subagent.class))
                .singleElement()
                .extracting(Entry.Subagent::title, Entry.Subagent::description, Entry.Subagent::outcome)
                .containsExactly("Scout", "Look around", StopReason.END_TURN);
    }
}
