package dev.reins.guarantees;

import static dev.reins.client.Rule.Effect.ALLOW;
import static dev.reins.client.Rule.Effect.DENY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.Policy;
import dev.reins.client.Rule;
import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Decision;
import dev.reins.client.model.Decision.Decider;
import dev.reins.client.model.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Rules hold for the requests of every agent, wherever it puts its commands, files and tool names. */
class RuleReachTest extends PipedClient {
    private int calls;

    private void start(Policy mode, Rule.Effect effect, String... rules) {
        builder.permissions(mode.withRules(
                Stream.of(rules).map(rule -> Rule.parse(effect, rule)).toList()));
        start(1);
    }

    private Json ask(String fields) {
        return askPermission("{toolCallId:'c" + ++calls + "', " + fields + "}");
    }

    private void assertEach(String expected, String... requests) {
        for (String fields : requests) {
            outcome(ask(fields));
            Decision decision = events(Event.QuestionResolved.class).getLast().decision();
            assertThat(decision.granted() ? "granted" : decision.by() == Decider.RULE ? "denied" : "asked")
                    .as(fields)
                    .isEqualTo(expected);
        }
    }

    private static String run(String command) {
        return "kind:'execute', rawInput:{command:'" + command + "'}";
    }

    private static String patch(String headers) {
        return "kind:'other', title:'apply_patch: {…', rawInput:{input:'*** Begin Patch\\n" + headers
                + "\\n+x\\n*** End Patch'}";
    }

    @Test
    void aDeniedPathIsFoundInPatchesAndListsInAnyLetterCase() {
        start(Policy.all(), DENY, "Read(*.pem)", "Read(keys/**)");
        assertEach(
                "denied",
                patch("*** Add File: a.md\\n+x\\n*** Delete File: old/key.pem"),
                patch("*** Update File: a.md\\r\\n*** Move to: KEY.PEM\\r"),
                "kind:'edit', locations:[{path:'a.md'}], rawInput:{diff:'--- a/Keys/a\\n+++ b/Keys/a\\n@@ -1 +1 @@'}",
                "rawInput:{patch:'diff --git a/key.pem b/b\\nrename from key.pem\\nrename to b'}",
                "kind:'edit', rawInput:{changes:{'a.md':{update:{move_path:'key.pem'}}}}",
                "kind:'read', rawInput:{files:[{path:'a.md'}, {path:'key.pem'}]}",
                "kind:'delete', rawInput:{path:'KEYS'}",
                "kind:'execute', rawInput:{commands:['ls', 'cat Key.pem']}",
                "kind:'execute', rawInput:{command:['apply_patch', '*** Begin Patch\\n*** Add File: keys/a\\n+x\\n']}",
                run("cd keys/.. && git apply <<E\\n--- a/key.pem\\n+++ b/key.pem\\n@@ -1 +1 @@\\nE"));
        assertEach(
                "granted",
                patch("*** Add File: a.md\\n+*** Add File: key.pem"),
                "kind:'read', rawInput:{files:[{path:'a.md'}]}",
                "kind:'edit', rawInput:{path:'a.diff', content:'--- a/key.pem\\n+++ b/key.pem\\n@@ -1 +1 @@'}");
    }

    @Test
    void aToolThatMayWriteAndNamesNoPathIsAskedAbout() {
        start(Policy.all(), DENY, "Edit(.env)");
        assertEach(
                "asked",
                "kind:'other', name:'mcp__files__save', rawInput:{where:'.env'}",
                "kind:'other', rawInput:{path:'.env'}",
                "kind:'invented'",
                "kind:'execute', title:'Run code'",
                "kind:'delete'");
        assertEach(
                "denied",
                patch("*** Add File: a/.env"),
                "kind:'delete', rawInput:{path:'.env'}",
                run("echo a >> .env"));
        assertEach(
                "granted",
                "kind:'think'",
                "kind:'fetch'",
                "kind:'search'",
                "kind:'read', rawInput:{path:'.env'}",
                "kind:'other', name:'write_todos'",
                "kind:'other', rawInput:{path:'a'}",
                run("cat .env > a"));
    }

    @Test
    void aRuleThatAllowsAToolByNameEndsTheQuestionsAboutItButLiftsNoDenial() {
        builder.attended();
        start(Policy.all(), DENY, "Read(.env)");
        Json request = ask("kind:'other', name:'mcp__notes__list'");
        List<Rule> offered = client.suggestRules(question(1));
        assertThat(offered).extracting(Rule::tool).containsExactly("mcp__notes__list");

        session.setPermissions(session.permissions().withRules(offered));
        assertThat(outcome(request)).isEqualTo("allow_once");
        assertEach("denied", "kind:'other', name:'mcp__notes__list', rawInput:{path:'.env'}");
    }

    @Test
    void eachCommandOfAListIsReadByItself() {
        start(Policy.all(), DENY, "Bash(rm:*)");
        assertEach(
                "denied",
                "kind:'execute', rawInput:{commands:['ls', 'rm a']}",
                "kind:'execute', rawInput:{commands:['echo \\\"', 'rm a #\\\"']}",
                "kind:'execute', rawInput:{commands:['cat <<E', 'rm a', 'E']}",
                "kind:'execute', rawInput:{commands:[{command:'rm', args:['a']}]}",
                "kind:'execute', rawInput:{commands:'rm a'}",
                "kind:'execute', rawInput:{command:'ls', commands:['rm a']}",
                "kind:'execute', rawInput:['ls', 'rm a']");
        assertEach("asked", "kind:'execute', rawInput:{commands:['ls', {script:'rm a'}]}");
        assertEach("granted", "kind:'execute', rawInput:{commands:['ls', 'echo rm']}");
    }

    @Test
    void allowRulesAddUpOverALineAndAList(@TempDir Path outside) throws IOException {
        Files.createSymbolicLink(workspace.resolve("door"), outside);
        start(Policy.ask(), ALLOW, "Bash(make)", "Bash(head:*)", "Edit(src/**)");
        assertEach(
                "granted",
                patch("*** Add File: src/a"),
                "kind:'edit', locations:[{path:'" + workspace + "/src/a'}], rawInput:{diff:'--- a/dev/null\\n+++ b"
                        + workspace + "/src/a\\n@@ -0,0 +1 @@'}",
                "kind:'execute', rawInput:{commands:['make', 'head a']}",
                run("cd " + workspace + " && make 2>&1 | head -3"));
        assertThat(events(Event.QuestionResolved.class).getLast().decision().reason())
                .isEqualTo("allow command \"make\"; allow command \"head:*\"");
        assertEach(
                "asked",
                patch("*** Add File: src/a\\n*** Add File: b"),
                patch("*** Add File: SRC/a"),
                "kind:'execute', rawInput:{commands:['make', 'rm a']}",
                "kind:'execute', rawInput:{commands:['head \\\"', 'rm a #\\\"']}",
                "kind:'execute', rawInput:{command:'cd a && make', cwd:'" + outside + "'}",
                run("cd door && make"),
                run("cd door/.. && make"),
                run("cd src"));
    }

    @Test
    void aSuggestionCompletesTheRulesThatALineNeeds() {
        builder.attended();
        start(Policy.ask(), ALLOW, "Bash(head:*)");
        ask(run("cd src && git log -3 | head"));
        assertThat(client.suggestRules(question(1)))
                .extracting(Rule::command)
                .containsExactly("cd src && git log -3 | head", "git log -3", "git log *");
    }

    @Test
    void claudeCodesToolNamesHoldForOtherAgents() {
        start(Policy.all(), DENY, "mcp__github", "mcp__db__drop", "WebFetch(domain:example.com)", "WebSearch");
        assertEach(
                "denied",
                "name:'mcp__github__create_issue'",
                "name:'github_create_issue'",
                "name:'mcp_db_drop'",
                "title:'db__drop: {}'",
                "title:'drop (db MCP Server)'",
                "kind:'fetch', name:'WebFetch', rawInput:{url:'https://a@WWW.Example.com./b'}",
                "kind:'fetch', title:'fetch_web_content: …', rawInput:{requests:[{url:'http://example.com'}]}",
                "kind:'search', name:'google_web_search'");
        assertEach("asked", "kind:'fetch', name:'web_fetch'");
        assertEach(
                "granted",
                "name:'mcp__github2__list'",
                "name:'mcp__db__list'",
                "kind:'fetch', name:'WebFetch', rawInput:{url:'https://notexample.com/example.com'}");
    }

    @Test
    void anAllowedServerOrDomainGrantsNoOther() {
        start(Policy.ask(), ALLOW, "mcp__github", "WebFetch(domain:example.com)");
        assertEach("granted", "name:'mcp__github__list'", "kind:'fetch', rawInput:{url:'https://example.com/a'}");
        assertEach(
                "asked",
                "name:'mcp__github2__list'",
                "name:'github_list'",
                "rawInput:{server:'github', tool:'list'}",
                "kind:'fetch'",
                "kind:'fetch', rawInput:{url:'https://example.com@other.test/'}",
                "kind:'fetch', rawInput:{url:'https://example.com.other.test/'}");
    }

    @Test
    void aGrantThatNamesNothingCoversNoWriteOrCommand() {
        builder.answerWith(question -> question.title().equals("Something") ? Answer.accept() : Answer.decline());
        start(Policy.ask(), DENY);
        assertEach("granted", "title:'Something', kind:'edit'", "title:'Something', kind:'execute'");

        assertThat(errorCode(agent.call("fs/write_text_file", json("{path:'a', content:''}"))))
                .isNotNull();
        assertThat(errorCode(agent.call("terminal/create", json("{command:'touch', args:['b']}"))))
                .isNotNull();
        assertThat(workspace).isEmptyDirectory();
    }

    @Test
    void aGrantedListCoversEachOfItsCommandsOnce() {
        builder.answerWith(question -> question.title().equals("Both") ? Answer.accept() : Answer.decline());
        start(Policy.ask(), DENY);
        assertEach("granted", "title:'Both', kind:'execute', rawInput:{commands:['echo \\\"a b\\\"', 'true']}");

        agent.call("terminal/create", json("{command:'echo', args:['a', 'b']}"));
        agent.result("terminal/create", json("{command:'echo', args:['a b']}"));
        agent.result("terminal/create", json("{command:'true'}"));
        agent.call("terminal/create", json("{command:'true'}"));
        assertThat(deciders())
                .containsExactly(
                        Decider.PERSON, Decider.PERSON, Decider.EARLIER_GRANT, Decider.EARLIER_GRANT, Decider.PERSON);
    }
}
