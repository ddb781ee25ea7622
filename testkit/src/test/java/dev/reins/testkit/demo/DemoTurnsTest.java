package dev.reins.testkit.demo;

import static dev.reins.testkit.RawClient.json;
import static dev.reins.testkit.RawClient.promptParams;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.testkit.RawClient;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@ValueSource(ints = {1, 2})
class DemoTurnsTest {
    @Parameter
    int version;

    @TempDir
    Path state;

    @TempDir
    Path workspace;

    private RawClient client;
    private String session;

    @BeforeEach
    void connect() {
        client = new RawClient(DemoAgent.inProcess(state), version);
        client.initialize(json("{'subagents':{},'elicitation':{'form':{}}}"));
        session = client.newSession(workspace);
    }

    @AfterEach
    void theWorkspaceStaysEmpty() {
        client.close();
        assertThat(workspace).isEmptyDirectory();
        assertThat(client.stderr).isEmpty();
    }

    @Test
    void helloThinksThenStreamsMarkdownAndReportsUsageAndATitle() {
        Json ending = client.turn(session, "Say Hello, then fail");

        assertThat(ending.get("stopReason").string()).isEqualTo("end_turn");
        assertThat(ending.at("usage", "totalTokens").integer()).isPositive();
        assertThat(client.said(session)).contains("no model", "```java", "|---|", "```mermaid");
        assertThat(client.text(session, "agent_thought")).isNotEmpty();
        assertThat(client.updates(session, "usage_update")).hasSize(1);
        client.awaitUpdate(session, "title", "Say Hello, then fail");
    }

    @Test
    void anyOtherPromptListsTheWordsAndTheAttachments() {
        Json prompt = json("[{'type':'text','text':'information'},{'type':'image','mimeType':'image/png','data':''}]");
        client.ending(session, client.ask("session/prompt", Json.object("sessionId", session, "prompt", prompt)));

        assertThat(client.said(session)).contains("image/png", "no model", "`subagent`");
    }

    @Test
    void aSlashCommandComesBeforeTheWords() {
        client.turn(session, "/echo fail");

        assertThat(client.said(session)).isEqualTo("fail");
    }

    @Test
    void permissionSaysWhatWasChosen() {
        int prompt = client.prompt(session, "permission");
        client.answer(
                client.awaitMethod("session/request_permission"),
                json("{'outcome':{'outcome':'selected','optionId':'reject_always'}}"));
        client.ending(session, prompt);

        assertThat(client.said(session)).contains("denied", "reject_always");
    }

    @Test
    void formSaysWhatCameBack() {
        assertThat(answerForm("{'action':'accept','content':{'name':'bit'}}")).contains("accepted", "name", "bit");
        assertThat(answerForm("{'action':'decline'}")).contains("declined");
    }

    private String answerForm(String result) {
        int prompt = client.prompt(session, "form");
        client.answer(client.awaitMethod("elicitation/create"), json(result));
        client.ending(session, prompt);
        return client.said(session);
    }

    @Test
    void aCancelWithdrawsAnUnansweredQuestion() {
        int prompt = client.prompt(session, "permission");
        Json question = client.awaitMethod("session/request_permission");
        cancel(session);

        assertThat(client.ending(session, prompt).get("stopReason").string()).isEqualTo("cancelled");
        assertThat(client.awaitMethod("$/cancel_request").at("params", "requestId"))
                .isEqualTo(question.get("id"));
        client.awaitUpdate(session, "status", version == 1 ? "failed" : "cancelled");
    }

    @Test
    void aCancelStopsOnlyItsOwnSession() {
        String other = client.newSession(workspace);
        int slow = client.prompt(session, "slow");
        int asking = client.ask("session/prompt", promptParams(other, "form"));
        Json form = client.awaitMethod("elicitation/create");
        cancel(session);
        assertThat(client.ending(session, slow).get("stopReason").string()).isEqualTo("cancelled");

        client.answer(form, json("{'action':'decline'}"));
        assertThat(client.ending(other, asking).get("stopReason").string()).isEqualTo("end_turn");
    }

    @Test
    void aPromptThatWaitsCanBeWithdrawn() {
        client.prompt(session, "form");
        Json form = client.awaitMethod("elicitation/create");
        int held = client.ask("session/prompt", promptParams(session, "hello"));
        client.send(Json.object("method", "$/cancel_request", "params", Json.object("requestId", held)));
        client.answer(form, json("{'action':'decline'}"));

        assertThat(client.replyTo(held).toString()).contains(version == 1 ? "cancelled" : "-32800");
        assertThat(client.said(session)).isEqualTo("The form was declined.\n");
    }

    @Test
    void aSteerJoinsTheRunningTurn() {
        int prompt = client.prompt(session, "slow");

        assertThat(steer(promptParams(session, "enough"))).isEqualTo(json("{'outcome':'injected'}"));
        assertThat(client.ending(session, prompt).get("stopReason").string()).isEqualTo("end_turn");
        assertThat(client.said(session)).contains("Steered: enough");
    }

    @Test
    void anIdleSteerStartsATurnUnlessToldNotTo() {
        Json params = promptParams(session, "/echo late");

        assertThat(steer(params.with("_meta", json("{'steering':{'idleBehavior':'promptRequired'}}"))))
                .isEqualTo(json("{'outcome':'promptRequired','reason':'noRunningTurn'}"));
        assertThat(steer(params)).isEqualTo(json("{'outcome':'startedNewTurn'}"));
        client.awaitUpdate(session, "sessionUpdate", "usage_update");
        assertThat(client.said(session)).isEqualTo("late");
    }

    @Test
    void thePlanEndsCompleted() {
        client.turn(session, "plan");
        Json last =
                client.updates(session, version == 1 ? "plan" : "plan_update").getLast();

        assertThat((version == 1 ? last : last.get("plan")).get("entries").items())
                .extracting(entry -> entry.get("status").string())
                .containsExactly("completed", "completed", "completed");
    }

    @Test
    void toolsShowsADiffAndAsksForNothingThatWasNotOffered() {
        client.turn(session, "tools");

        assertThat(client.frames.toString())
                .contains(
                        version == 1 ? "oldText" : "git_patch", version == 1 ? "no terminal" : "terminal_output_chunk")
                .doesNotContain("terminal/create", "fs/");
    }

    @Test
    void aSubagentIsAnnouncedBeforeItSpeaksAndEndsIdle() {
        client.turn(session, "subagent");
        Json last = client.updates(session, "subagent_update").getLast();
        String child = last.get("sessionId").string();

        assertThat(last.at("state", "state").string()).isEqualTo("idle");
        assertThat(client.await(frame -> frame.toString().contains(child)).toString())
                .contains("subagent_update");
        assertThat(client.said(child)).isNotEmpty();
        assertThat(client.updates(session, "session_message")).hasSize(2);
    }

    @Test
    void failCarriesDataAndLeavesTheSessionUsable() {
        assertThat(client.turn(session, "fail").at("error", "data", "details").string())
                .isNotEmpty();
        assertThat(client.turn(session, "again").get("stopReason").string()).isEqualTo("end_turn");
    }

    private Json steer(Json params) {
        return client.result("_session/steering", params);
    }

    private void cancel(String id) {
        client.send(Json.object("method", "session/cancel", "params", Json.object("sessionId", id)));
    }
}
