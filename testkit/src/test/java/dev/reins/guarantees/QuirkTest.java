package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.Policy;
import dev.reins.client.Turn;
import dev.reins.client.json.Json;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TurnResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each entry of the quirk table, for the agent that it names and for no other. */
class QuirkTest extends PipedClient {
    private static final String CODEX = "@agentclientprotocol/codex-acp";

    private void openAs(String name, Json sessionFields) {
        connect(1, CAPABLE.with("agentInfo", Json.object("name", name, "version", "1")));
        session = newSession(sessionFields);
    }

    private void threadStatus(String status) {
        update("session_info_update", "{_meta:{codex:{threadStatus:{type:'" + status + "'}}}}");
    }

    @Test
    void geminiReadsAMissingFileAsEmptyButStillNothingOutside() {
        openAs("gemini-cli", EMPTY);
        assertThat(agent.result("fs/read_text_file", json("{path:'new.txt'}"))).isEqualTo(json("{content:''}"));
        assertThat(errorCode(agent.call("fs/read_text_file", json("{path:'../new.txt'}"))))
                .isEqualTo(-32602);
    }

    @ParameterizedTest
    @CsvSource({"gemini-cli,code,0", "other,ask,1"})
    void geminisModeAnnouncementIsAChangeOfModeAndNoMessage(String name, String mode, int messages) {
        openAs(name, OptionTest.LEGACY);
        agent.say("[MODE_UPDATE] code");
        assertThat(((ConfigOption.Select) state().option("mode").orElseThrow()).value())
                .isEqualTo(mode);
        assertThat(dialogue()).hasSize(messages);
    }

    @ParameterizedTest
    @CsvSource({"pi-acp,answer", "other,pi v1 answer"})
    void pisBannerStaysOutOfTheFirstAnswer(String name, String answer) {
        openAs(name, json("{_meta:{piAcp:{startupInfo:'pi v1 '}}}"));
        Turn turn = prompt("go");
        agent.say("pi v1 ");
        agent.say("answer");
        assertThat(finish(turn).text()).isEqualTo(answer);
    }

    @ParameterizedTest
    @CsvSource({CODEX + ",error", "other,end_turn"})
    void codexsSystemErrorFailsATurnThatClaimsToHaveEnded(String name, String reason) {
        openAs(name, EMPTY);
        prompt("go");
        threadStatus("active");
        threadStatus("systemError");
        agent.end();
        assertThat(state().lastTurn().stopReason()).hasToString(reason);
    }

    @Test
    void codexsThreadStatusEndsATurnThatASteerBegan() {
        openAs(CODEX, EMPTY);
        Turn first = prompt("go");
        threadStatus("active");
        Turn steer = session.steer("left");
        Json request = agent.expect("_session/steering");
        threadStatus("idle");
        finish(first);
        agent.answer(request, json("{outcome:'startedNewTurn'}"));
        threadStatus("active");
        agent.say("turned");
        threadStatus("idle");
        assertThat(steer.await(TIME_LIMIT))
                .extracting(TurnResult::stopReason, TurnResult::text)
                .containsExactly(StopReason.END_TURN, "turned");
    }

    @ParameterizedTest
    @CsvSource({"qwen-code,reject_once", "other,allow_once"})
    void qwensQuestionsAreNeverAnsweredByThePolicy(String name, String outcome) {
        builder.permissions(Policy.all());
        openAs(name, EMPTY);
        prompt("go");
        assertThat(outcome(askPermission("{_meta:{qwenQuestions:[{question:'Which?'}]}}")))
                .isEqualTo(outcome);
    }
}
