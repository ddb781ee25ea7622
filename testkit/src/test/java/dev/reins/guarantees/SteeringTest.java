package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.Turn;
import dev.reins.client.json.Json;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.StopReason;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A steer joins the running turn, and is never delivered twice. */
class SteeringTest extends PipedClient {
    private static final String STEERING = "_session/steering";

    private Turn running;

    private Turn steer(int version) {
        open(version, CAPABLE);
        running = prompt("go");
        agent.say("working");
        return session.steer("left");
    }

    @BothVersions
    void anInjectedSteerSharesTheTurnsResult(int version) {
        Turn steer = steer(version);
        Json params = serve(STEERING, json("{outcome:'injected'}"));
        assertThat(params.get("prompt")).isEqualTo(json("[{type:'text', text:'left'}]"));
        update("agent_message_chunk", "{messageId:'after', content:{type:'text', text:'turning'}}");

        assertThat(finish(steer)).isEqualTo(running.await());
        assertThat(dialogue()).containsExactly("USER go", "AGENT working", "USER left", "AGENT turning");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theAgentsEchoOfASteerIsNoDuplicate(boolean echoFirst) {
        steer(2);
        Json request = agent.expect(STEERING);
        Runnable echo = () -> update("user_message", "{messageId:'e', content:[{type:'text', text:'left'}]}");
        Runnable reply = () -> agent.answer(request, json("{outcome:'injected'}"));
        (echoFirst ? List.of(echo, reply) : List.of(reply, echo)).forEach(Runnable::run);
        assertThat(dialogue()).containsOnlyOnce("USER left");
    }

    @Test
    void aSteerNeverOvertakesThePromptThatItFollows() {
        open(1, CAPABLE);
        prompt("go");
        session.steer("left");
        assertThat(sent(STEERING)).isEmpty();
        agent.think("hm");
        assertThat(sent(STEERING)).hasSize(1);
    }

    @BothVersions
    void withoutTheCapabilityASteerWaitsAsAPrompt(int version) {
        Turn turn = start(version);
        agent.say("working");
        session.steer("left");
        finish(turn);
        assertThat(nextPrompt()).isEqualTo("left");
        assertThat(sent(STEERING)).isEmpty();
    }

    @BothVersions
    void anIdleSessionTakesASteerAsAPrompt(int version) {
        open(version, CAPABLE);
        session.steer("left");
        assertThat(nextPrompt()).isEqualTo("left");
    }

    @BothVersions
    void aSteerThatMissedItsTurnGoesOutAsTheNextPrompt(int version) {
        Turn steer = steer(version);
        session.prompt("later");
        Json request = agent.expect(STEERING);
        finish(running);
        agent.answer(request, json("{outcome:'promptRequired'}"));
        assertThat(nextPrompt()).isEqualTo("left");
        agent.say("own turn");
        assertThat(finish(steer).text()).isEqualTo("own turn");
        assertThat(nextPrompt()).isEqualTo("later");
    }

    @BothVersions
    void anAgentThatLacksTheMethodIsNotSteeredAgain(int version) {
        steer(version);
        agent.fail(agent.expect(STEERING), -32601, "Method not found");
        session.steer("right");
        assertThat(sent(STEERING)).hasSize(1);
        assertThat(QueueTest.waiting(session)).containsExactly("QUEUED left", "QUEUED right");
    }

    @BothVersions
    void aRefusedSteerIsHeld(int version) {
        Turn steer = steer(version);
        serve(STEERING, json("{outcome:'failed'}"));
        assertFails(steer).hasMessageContaining("held");
        assertThat(QueueTest.waiting(session)).containsExactly("HELD left");
    }

    @BothVersions
    void anUnconfirmedSteerIsSentAgainOnlyOnceItIsEdited(int version) {
        Turn steer = steer(version);
        agent.fail(agent.expect(STEERING), -32603, "Lost track");
        assertFails(steer).hasMessageContaining("may or may not have arrived");
        finish(running);
        session.queue().resume();
        assertThat(QueueTest.waiting(session)).containsExactly("UNCONFIRMED left");
        assertThat(sent("session/prompt")).hasSize(1);
        assertThat(sent(STEERING)).hasSize(1);

        session.queue().edit(steer.submission().id(), Prompt.of("left, really"));
        session.queue().resume();
        assertThat(nextPrompt()).isEqualTo("left, really");
    }

    @BothVersions
    void aSteerCutOffByACrashIsUnconfirmed(int version) {
        Turn steer = steer(version);
        agent.expect(STEERING);
        crash();
        assertFails(steer).hasMessageContaining("not sent again");
        assertThat(QueueTest.waiting(session)).containsExactly("UNCONFIRMED left");
    }

    @Test
    void aSteerThatBeganANewTurnGetsThatTurnsResult() {
        Turn steer = steer(2);
        serve(STEERING, json("{outcome:'startedNewTurn'}"));
        assertThat(finish(running).text()).isEqualTo("working");
        update("state_update", "{state:'running'}");
        agent.say("new turn");
        assertThat(finish(steer).text()).isEqualTo("new turn");
    }

    @Test
    void onV1ATurnThatASteerBeganIsNotWaitedForForEver() {
        Turn steer = steer(1);
        Json request = agent.expect(STEERING);
        finish(running);
        agent.answer(request, json("{outcome:'startedNewTurn'}"));
        assertThat(steer.await(TIME_LIMIT).stopReason()).isEqualTo(StopReason.UNKNOWN);
    }
}
