package dev.reins.guarantees;

import static dev.reins.client.Rule.Effect.ALLOW;
import static dev.reins.client.Rule.Effect.ASK;
import static dev.reins.client.Rule.Effect.DENY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.Policy;
import dev.reins.client.Rule;
import dev.reins.client.Turn;
import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Decision;
import dev.reins.client.model.Decision.Decider;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.Question;
import dev.reins.client.model.ToolKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Allow, ask and deny rules, from the agent's request to the record of the decision. */
class RuleTest extends PipedClient {
    private static final String GRANTED = "granted by RULE";
    private static final String DENIED = "refused by RULE";
    private static final String ASKED = "refused by NOBODY";
    private static final String BY_MODE = "granted by POLICY";

    private int calls;

    private Turn start(int version, Policy mode, Rule... rules) {
        builder.permissions(mode.withRules(List.of(rules)));
        return start(version);
    }

    private Decision latest() {
        return events(Event.QuestionResolved.class).getLast().decision();
    }

    private Json ask(String fields) {
        return askPermission("{toolCallId:'c" + ++calls + "', " + fields + "}");
    }

    private String fate(String fields) {
        boolean granted = outcome(ask(fields)).equals("allow_once");
        return (granted ? "granted" : "refused") + " by " + latest().by();
    }

    private static String run(String command) {
        return "kind:'execute', rawInput:{command:'" + command + "'}";
    }

    private static String edit(String... paths) {
        return "kind:'edit', locations:[{path:'" + String.join("'}, {path:'", paths) + "'}]";
    }

    @BothVersions
    void denyComesBeforeAskBeforeAllowBeforeTheMode(int version) {
        start(
                version,
                Policy.all(),
                Rule.command(ALLOW, "git *"),
                Rule.command(ASK, "git push"),
                Rule.command(DENY, "git push -f"));
        assertThat(fate(run("git push -f"))).isEqualTo(DENIED);
        assertThat(fate(run("git push"))).isEqualTo(ASKED);
        assertThat(latest().reason()).endsWith("ask command \"git push\"");
        assertThat(fate(run("git log"))).isEqualTo(GRANTED);
        assertThat(fate(run("make"))).isEqualTo(BY_MODE);
        assertThat(fate(run("$TOOL push"))).isEqualTo(ASKED);
        assertThat(fate("kind:'execute', title:'Something'")).isEqualTo(ASKED);
    }

    @Test
    void theModeNoneOverridesAllowAndAskRules() {
        builder.attended();
        start(1, Policy.none(), Rule.command(ALLOW, "ls"), Rule.command(ASK, "make"));
        assertThat(List.of(fate(run("ls")), fate(run("make")))).containsOnly("refused by POLICY");
    }

    @Test
    void aCommandIsGrantedOnlyByARuleAboutCommands() {
        start(
                1,
                Policy.ask(),
                Rule.command(ALLOW, "ls"),
                Rule.path(ALLOW, "**"),
                new Rule(ALLOW, ToolKind.READ, null, null, null));
        assertThat(fate(run("ls"))).isEqualTo(GRANTED);
        assertThat(fate(run("ls; rm x"))).isEqualTo(ASKED);
        assertThat(fate("kind:'execute', title:'ls'")).isEqualTo(ASKED);
        assertThat(fate("kind:'execute', rawInput:{command:'ls', env:{PATH:'.'}}"))
                .isEqualTo(ASKED);
        assertThat(fate("kind:'read', locations:[{path:'a'}], rawInput:{command:'rm a'}"))
                .isEqualTo(ASKED);
    }

    @Test
    void aTitleGrantsACommandOnlyIfItIsThatCommandOrNamesAShell() {
        start(1, Policy.ask(), tool(ALLOW, "Bash"), tool(ALLOW, "git status"), tool(ALLOW, "Read"), tool(ALLOW, "ls*"));
        assertThat(fate("title:'Bash', " + run("make"))).isEqualTo(GRANTED);
        assertThat(fate("title:'git status', " + run("git status"))).isEqualTo(GRANTED);
        assertThat(fate("title:'git status', " + run("git status; rm x"))).isEqualTo(ASKED);
        assertThat(fate("title:'Read', " + run("rm x"))).isEqualTo(ASKED);
        assertThat(fate("title:'ls; rm x', " + run("ls; rm x"))).isEqualTo(ASKED);
        assertThat(fate("name:'Other', title:'Bash', " + run("make"))).isEqualTo(ASKED);
    }

    @Test
    void aToolIsStoppedByItsTitleAndByItsNameInTrustRules() {
        start(1, Policy.all(), tool(DENY, "git push"), tool(DENY, "write_text_file"), Rule.command(DENY, "rm"));
        assertThat(fate("name:'Bash', title:'git push', " + run("git push"))).isEqualTo(DENIED);
        assertThat(fate("title:'rm x'")).isEqualTo(ASKED);
        assertThat(fate("title:'Look up $rm'")).isEqualTo(BY_MODE);
        agent.call("fs/write_text_file", json("{path:'a', content:''}"));
        assertThat(workspace.resolve("a")).doesNotExist();
    }

    private static Rule tool(Rule.Effect effect, String name) {
        return new Rule(effect, null, name, null, null);
    }

    @Test
    void anAllowedPathCountsByWhereItLeads(@TempDir Path outside) throws IOException {
        Files.createSymbolicLink(Files.createDirectory(workspace.resolve("src")).resolve("door"), outside);
        Files.createSymbolicLink(workspace.resolve("docs"), outside);
        start(1, Policy.ask(), Rule.path(ALLOW, "src/**"), Rule.path(ALLOW, "docs/**"));
        assertThat(fate(edit("src/new/a", workspace + "/src/b"))).isEqualTo(GRANTED);
        for (String call : List.of(
                edit("src/../a"),
                edit("src/door/a"),
                edit("src/door/../a"),
                edit("docs/a"),
                edit("src/a", "b"),
                "kind:'edit'")) {
            assertThat(fate(call)).as(call).isEqualTo(ASKED);
        }
    }

    @Test
    void aDeniedPathIsFoundUnderEveryNameThatItHas() throws IOException {
        Files.writeString(Files.createDirectory(workspace.resolve("src")).resolve(".env"), "");
        Files.createSymbolicLink(workspace.resolve("alias"), Path.of("src/.env"));
        start(1, Policy.all(), Rule.path(DENY, "src/.env"));
        for (String call : List.of(
                edit("a", "src/.env"),
                edit("alias"),
                edit("b/../src/.env"),
                edit(workspace.toUri() + "src/.env"),
                "kind:'delete', rawInput:{path:'src'}",
                run("cat alias"),
                run("echo >> src/.env"),
                run("make --env=src/.env"),
                run("cd src && cat .env"),
                run("cat s?c/.e*"),
                "kind:'execute', rawInput:{command:'cat .env', workdir:'src'}")) {
            assertThat(fate(call)).as(call).isEqualTo(DENIED);
        }
        assertThat(fate(run("cat src/* .env"))).isEqualTo(BY_MODE);
        assertThat(fate("kind:'edit'")).isEqualTo(ASKED);
        assertThat(fate(run("cd a; ".repeat(100)))).isEqualTo(ASKED);
        assertThat(fate(run(IntStream.range(0, 20_000).mapToObj(i -> " f" + i).collect(Collectors.joining()))))
                .isEqualTo(ASKED);
        assertThat(latest().reason()).contains("too many files");
    }

    @Test
    void aDeniedPathHoldsHoweverItsAccentsAreSpelled() {
        start(1, Policy.all(), Rule.path(DENY, "cafe\u0301/**"));
        assertThat(fate(edit("café/a"))).isEqualTo(DENIED);
        assertThat(fate(edit("cafés/a"))).isEqualTo(BY_MODE);
    }

    @Test
    void aPatchIsJudgedByTheFilesThatItLists() {
        start(1, Policy.ask(), Rule.path(ALLOW, "src/*"));
        String patch =
                "kind:'edit', rawInput:{filepath:'src/a, src/b', files:[{filePath:'src/a'}, {filePath:'src/b', movePath:'%s'}]}";
        assertThat(fate(patch.formatted("src/c"))).isEqualTo(GRANTED);
        assertThat(fate(patch.formatted("c"))).isEqualTo(ASKED);
    }

    /** The shapes are those of the real agents. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            claude     | bash              | toolCallId:'t', name:'Bash', rawInput:{}                      | rawInput:{command:'ls'}
            gemini-cli | run_shell_command | toolCallId:'run_shell_command__1', title:'ls'                 | title:'ls'
            OpenCode   | bash              | toolCallId:'t', title:'bash'                                  | title:'ls', rawInput:{command:'ls'}
            qwen-code  | run_*             | toolCallId:'t', _meta:{toolName:'run_shell_command'}          | title:'ls (List)', rawInput:{command:'ls'}
            """)
    void theToolAndTheCommandAreFoundWhereEachAgentPutsThem(String name, String tool, String announced, String asked) {
        builder.permissions(Policy.ask().withRules(List.of(new Rule(ALLOW, ToolKind.EXECUTE, tool, null, "ls"))));
        open(1, json("{agentInfo:{name:'" + name + "', version:'1'}}"));
        prompt("go");
        update("tool_call", "{kind:'execute', status:'pending', " + announced + "}");
        String id = announced.substring(0, announced.indexOf(','));
        assertThat(outcome(askPermission("{" + id + ", kind:'execute', " + asked + "}")))
                .isEqualTo("allow_once");
    }

    @Test
    void filesAndTerminalsThatReinsServesAreUnderTheRules() throws IOException {
        Files.writeString(workspace.resolve(".env"), "old");
        start(1, Policy.all(), Rule.path(DENY, ".env"), Rule.command(DENY, "touch"));
        assertThat(List.of(
                        agent.call("fs/read_text_file", json("{path:'.env'}")),
                        agent.call("fs/write_text_file", json("{path:'.env', content:'new'}")),
                        agent.call("terminal/create", json("{command:'sh', args:['-c', 'true; touch a']}"))))
                .allSatisfy(reply ->
                        assertThat(reply.at("error", "message").string()).contains("the user's rule: deny"));
        assertThat(workspace.resolve(".env")).hasContent("old");
        assertThat(workspace.resolve("a")).doesNotExist();
        agent.result("fs/write_text_file", json("{path:'b', content:'new'}"));
        assertThat(agent.result("fs/read_text_file", json("{path:'b'}"))).isEqualTo(json("{content:'new'}"));
    }

    @Test
    void anEarlierGrantLiftsNoDenyRuleAndAnswersAnAskRuleOnce() {
        builder.answerWith(question -> Answer.accept());
        start(1, Policy.all(), Rule.path(DENY, "a"), Rule.path(ASK, "b"));
        outcome(ask("kind:'edit'"));
        assertThat(errorCode(agent.call("fs/write_text_file", json("{path:'a', content:''}"))))
                .isNotNull();
        outcome(ask(edit("b")));
        agent.result("fs/write_text_file", json("{path:'b', content:''}"));
        assertThat(deciders()).containsExactly(Decider.PERSON, Decider.RULE, Decider.PERSON, Decider.EARLIER_GRANT);
    }

    @BothVersions
    void aRefusalIsDeclinedExplainedAndReadBackFromTheJournal(int version) throws IOException {
        Turn turn = start(version, Policy.all(), Rule.path(DENY, "a"));
        outcome(ask("title:'Edit a', " + edit("b/../a")));
        List<Decision> declined = finish(turn).declined();

        var action = new Decision.Action(
                entries(Entry.ToolCall.class).getFirst().id(),
                ToolKind.EDIT,
                List.of(workspace.toRealPath() + "/a"),
                null,
                "reject_once");
        assertThat(declined)
                .containsExactly(
                        new Decision("q1", "permission", "Edit a", false, Decider.RULE, "deny path \"a\"", action));
        assertThat(declined).containsExactly(latest());
        assertThat(entries(Entry.Notice.class).getLast())
                .extracting(Entry.Notice::title, Entry.Notice::description)
                .containsExactly("Refused by a rule: Edit a", "deny path \"a\"");
        assertThat(playback("s1").entries()).isEqualTo(state().entries());
    }

    @Test
    void aSuggestedRuleSettlesTheQuestionsThatWait() {
        builder.attended();
        start(1, Policy.ask(), Rule.path(ASK, "src/key"));
        Json first = ask(edit("src/[id].js"));
        Json second = ask(edit("src/b/c"));
        ask(edit("src/key"));
        List<Rule> rules = client.suggestRules(question(3));
        assertThat(rules).extracting(Rule::path).containsExactly("src/\\[id\\].js", "src/**");

        session.setPermissions(session.permissions().withRules(List.of(rules.getLast())));
        assertThat(List.of(outcome(first), outcome(second))).containsOnly("allow_once");
        Question.Permission left = (Question.Permission) question(1);
        assertThat(left.reason()).contains("ask path \"src/key\"");
        assertThat(client.suggestRules(left)).isEmpty();
    }
}
