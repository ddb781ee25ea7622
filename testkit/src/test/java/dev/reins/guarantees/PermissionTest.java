package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.reins.client.Policy;
import dev.reins.client.Turn;
import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Decision;
import dev.reins.client.model.Decision.Decider;
import dev.reins.client.model.Event;
import dev.reins.client.model.Question;
import dev.reins.client.model.ToolKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The approval modes, and the rule that nobody is asked twice. */
class PermissionTest extends PipedClient {
    private static final Json WRITE = json("{path:'a.txt', content:'new'}");

    @BothVersions
    void withNoPersonTheAnswerIsNoAndTheResultSaysSo(int version) {
        Turn turn = start(version);
        assertThat(outcome(askPermission("{title:'Delete it all'}"))).isEqualTo("reject_once");
        assertThat(finish(turn).declined())
                .extracting(Decision::title, Decision::by)
                .containsExactly(tuple("Delete it all", Decider.NOBODY));
    }

    @BothVersions
    void askPutsEvenAReadToThePerson(int version) {
        builder.answerWith(question -> Answer.accept());
        start(version);
        assertThat(outcome(askPermission("{kind:'read', locations:[{path:'a.txt'}]}")))
                .isEqualTo("allow_once");
        assertThat(deciders()).containsExactly(Decider.PERSON);
    }

    @BothVersions
    void readsGrantsLookingInsideTheWorkspaceAndNothingElse(int version, @TempDir Path outside) throws IOException {
        Files.createSymbolicLink(workspace.resolve("door"), outside);
        builder.permissions(Policy.reads());
        start(version);
        Map<String, String> expected = Map.of(
                "kind:'read', locations:[{path:'" + workspace + "/a'}]",
                "allow_once",
                "kind:'search', rawInput:{path:'src'}",
                "allow_once",
                "kind:'edit', locations:[{path:'a'}]",
                "reject_once",
                "kind:'read'",
                "reject_once",
                "kind:'read', locations:[{path:'door/a'}]",
                "reject_once",
                "kind:'read', locations:[{path:'a'}, {path:'../b'}]",
                "reject_once",
                "kind:'read', locations:[{path:'~/a'}]",
                "reject_once",
                "kind:'read', rawInput:{path:'a', command:'rm a'}",
                "reject_once");
        expected.forEach((call, outcome) -> assertThat(
                        outcome(askPermission("{toolCallId:'" + call.hashCode() + "', " + call + "}")))
                .as(call)
                .isEqualTo(outcome));
    }

    @BothVersions
    void noneRefusesAndAsksNobody(int version) throws IOException {
        Files.writeString(workspace.resolve("a.txt"), "old");
        builder.permissions(Policy.none()).attended();
        start(version);
        assertThat(outcome(askPermission("{kind:'read', locations:[{path:'a.txt'}]}")))
                .isEqualTo("reject_once");
        assertThat(errorCode(agent.call("fs/write_text_file", WRITE))).isNotNull();
        assertThat(errorCode(agent.call("terminal/create", json("{command:'touch b'}"))))
                .isNotNull();
        assertThat(agent.result("fs/read_text_file", json("{path:'a.txt'}"))).isEqualTo(json("{content:'old'}"));
        assertThat(events(Event.QuestionAsked.class)).isEmpty();
        assertThat(workspace.resolve("b")).doesNotExist();
    }

    @BothVersions
    void allChoosesByKindNeverByIdOrPosition(int version) {
        builder.permissions(Policy.all());
        start(version);
        Json options = json("""
                [{optionId:'allow_once', name:'Allow', kind:'reject_once'}, {optionId:'a', name:'A', kind:'allow_always'},
                 {optionId:'reject', name:'No', kind:'allow_once'}]""");
        assertThat(outcome(agent.ask(PERMISSION, agent.permissionParams(EMPTY).with("options", options))))
                .isEqualTo("reject");
    }

    @BothVersions
    void onceIsNeverWidenedToAlways(int version) {
        builder.permissions(Policy.all());
        start(version);
        assertThat(outcome(askPermission("{}", "allow_always", "reject_once"))).isEqualTo("reject_once");
        assertThat(outcome(askPermission("{}", "allow_always", "reject_always")))
                .isEqualTo("cancelled");
    }

    @BothVersions
    void severalOptionsOfOneKindAreLeftToAPerson(int version) {
        builder.permissions(Policy.all()).attended();
        start(version);
        Json options = json(
                "[{optionId:'red', name:'Red', kind:'allow_once'}, {optionId:'blue', name:'Blue', kind:'allow_once'}]");
        Json id = agent.ask(PERMISSION, agent.permissionParams(EMPTY).with("options", options));
        Question question = question(1);

        assertThatThrownBy(() -> client.answer(question, Answer.accept())).isInstanceOf(IllegalArgumentException.class);
        client.answer(question, new Answer.Choose("blue"));
        assertThat(outcome(id)).isEqualTo("blue");
    }

    @BothVersions
    void aRequestIsJudgedWithWhatEarlierUpdatesSaidOfItsCall(int version) {
        builder.permissions(Policy.reads());
        start(version);
        update("tool_call_update", "{toolCallId:'t1', kind:'read', locations:[{path:'a.txt'}]}");
        assertThat(outcome(askPermission("{}"))).isEqualTo("allow_once");
    }

    @Test
    void aV2RequestMayBeAboutACommand() {
        builder.attended();
        start(2);
        agent.ask(
                PERMISSION,
                agent.permissionParams(EMPTY).with("subject", json("{type:'command', command:'make', cwd:'/'}")));
        assertThat((Question.Permission) question(1))
                .extracting(Question.Permission::kind, Question.Permission::command)
                .containsExactly(ToolKind.EXECUTE, "make");
    }

    @Test
    void aWriteWaitsForThePersonAndARefusalLeavesTheDiskAlone() {
        builder.attended();
        start(1);
        Json refused = agent.ask("fs/write_text_file", WRITE);
        client.answer(question(1), Answer.decline());
        assertThat(errorCode(agent.replyTo(refused))).isNotNull();
        assertThat(workspace).isEmptyDirectory();

        Json granted = agent.ask("fs/write_text_file", WRITE);
        client.answer(question(1), Answer.accept());
        assertThat(agent.replyTo(granted).get("result")).isEqualTo(EMPTY);
        assertThat(workspace.resolve("a.txt")).hasContent("new");
    }

    @Test
    void aGrantedEditCoversOneWriteOfThatFile() {
        startGranting("{kind:'edit', content:[{type:'diff', path:'" + workspace + "/a.txt', newText:'new'}]}");
        agent.call("fs/write_text_file", WRITE.with("path", "other.txt"));
        agent.result("fs/write_text_file", WRITE);
        agent.call("fs/write_text_file", WRITE.with("content", "again"));

        assertThat(deciders()).containsExactly(Decider.PERSON, Decider.PERSON, Decider.EARLIER_GRANT, Decider.PERSON);
        assertThat(workspace.resolve("a.txt")).hasContent("new");
        assertThat(workspace.resolve("other.txt")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{command:'echo hi'}",
                "{command:'echo', args:['hi']}",
                "{command:'/bin/sh', args:['-c', 'echo hi']}"
            })
    void aGrantedCommandCoversItsTerminalAndNoOther(String terminal) {
        startGranting("{kind:'execute', rawInput:{command:'echo hi'}}");
        assertThat(errorCode(agent.call("terminal/create", json("{command:'echo hi; touch x'}"))))
                .isNotNull();
        assertThat(agent.result("terminal/create", json(terminal))
                        .get("terminalId")
                        .isString())
                .isTrue();
        assertThat(deciders()).containsExactly(Decider.PERSON, Decider.PERSON, Decider.EARLIER_GRANT);
    }

    @Test
    void aGrantDoesNotCoverTheSameWordsCutIntoOtherArguments() {
        startGranting("{kind:'execute', rawInput:{command:['sh', '-c', 'echo', 'a;touch', 'x']}}");
        Json recut = json("{command:'sh', args:['-c', 'echo a;touch x']}");
        assertThat(errorCode(agent.call("terminal/create", recut))).isNotNull();
        assertThat(errorCode(agent.call("terminal/create", json("{command:'sh -c echo a;touch x'}"))))
                .isNotNull();
        assertThat(errorCode(
                        agent.call("terminal/create", json("{command:'sh', args:['-c', 'echo', 'a;touch', 'x']}"))))
                .isNull();
    }

    @Test
    void aGrantedLineCoversTheArgumentsThatAShellWouldMakeOfIt() {
        startGranting("{kind:'execute', rawInput:{command:'echo \\'a b\\' c'}}");
        assertThat(errorCode(agent.call("terminal/create", json("{command:'echo', args:['a', 'b c']}"))))
                .isNotNull();
        assertThat(errorCode(agent.call("terminal/create", json("{command:'echo', args:['a b', 'c']}"))))
                .isNull();
    }

    @Test
    void aGrantEndsWithItsTurn() {
        finish(startGranting("{kind:'edit', locations:[{path:'a.txt'}]}"));
        prompt("next");
        assertThat(errorCode(agent.call("fs/write_text_file", WRITE))).isNotNull();
        assertThat(workspace).isEmptyDirectory();
    }

    @Test
    void aGrantedReadCoversNoWrite() {
        startGranting("{kind:'read', locations:[{path:'a.txt'}]}");
        assertThat(errorCode(agent.call("fs/write_text_file", WRITE))).isNotNull();
        assertThat(workspace).isEmptyDirectory();
    }

    /** Starts a turn in which a person grants this call, and refuses whatever else is put to them. */
    private Turn startGranting(String toolCall) {
        var first = new AtomicBoolean(true);
        builder.answerWith(question -> first.getAndSet(false) ? Answer.accept() : Answer.decline());
        Turn turn = start(1);
        assertThat(outcome(askPermission(toolCall))).isEqualTo("allow_once");
        return turn;
    }
}
