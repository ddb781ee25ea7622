package dev.reins.guarantees;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.Policy;
import dev.reins.client.json.Json;
import dev.reins.client.model.Entry;
import dev.reins.client.model.ToolContent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The files and terminals that the agent asks for, as they are on the wire and on the disk. */
class HostTest extends PipedClient {
    private static final String READ = "fs/read_text_file";
    private static final String WRITE = "fs/write_text_file";

    @TempDir
    Path outside;

    @BeforeEach
    void startTurn() {
        builder.permissions(Policy.all());
        start(1);
    }

    @Test
    void aPathIsJudgedByWhereItReallyLeads() throws IOException {
        Files.writeString(outside.resolve("secret"), "secret");
        Files.createSymbolicLink(workspace.resolve("door"), outside);
        Files.createSymbolicLink(workspace.resolve("dangling"), outside.resolve("new"));
        for (String folder : List.of(outside.toString(), workspace + "/door", "../" + outside.getFileName())) {
            assertThat(errorCode(agent.call(READ, Json.object("path", folder + "/secret"))))
                    .isEqualTo(-32602);
            assertThat(errorCode(agent.call(WRITE, Json.object("path", folder + "/new", "content", ""))))
                    .isEqualTo(-32602);
            assertThat(errorCode(agent.call("terminal/create", Json.object("command", "touch new", "cwd", folder))))
                    .isEqualTo(-32602);
        }
        assertThat(errorCode(agent.call(WRITE, json("{path:'dangling', content:''}"))))
                .isEqualTo(-32602);
        assertThat(outside.resolve("new")).doesNotExist();
    }

    @Test
    void aReplyThatTheAgentDoesNotReadHoldsUpNoOtherRequest() throws IOException {
        Files.writeString(workspace.resolve("big"), "x".repeat(4 << 20));
        sync();
        agent.stopReading();
        agent.ask(READ, json("{path:'big'}"));
        agent.ask(WRITE, json("{path:'next', content:'served'}"));
        eventually(() -> assertThat(workspace.resolve("next")).hasContent("served"));
    }

    @Test
    void repliesToABurstOfReadsComeWholeAndInOrder() throws IOException {
        String content = "森".repeat(30_000);
        Files.writeString(workspace.resolve("f"), content);
        List<Json> ids = Stream.generate(() -> agent.ask(READ, json("{path:'f'}")))
                .limit(200)
                .toList();
        agent.replyTo(ids.getLast());
        assertThat(agent.received())
                .filteredOn(
                        reply -> content.equals(reply.at("result", "content").string()))
                .extracting(reply -> reply.get("id"))
                .isEqualTo(ids);
    }

    @Test
    void anAdditionalDirectoryIsARootOfItsOwnSessionOnly() {
        var opened = client.newSessionAsync(setup().withAdditionalDirectories(List.of(outside)));
        agent.newSession();
        done(opened);
        Json write = Json.object("path", outside + "/f", "content", "x");
        assertThat(errorCode(agent.session("s1").call(WRITE, write))).isEqualTo(-32602);
        agent.session("s2").result(WRITE, write);
        assertThat(outside.resolve("f")).hasContent("x");
    }

    @Test
    void aMissingFileIsNotFoundAndAFolderIsRefused() {
        assertThat(errorCode(agent.call(READ, json("{path:'missing'}")))).isEqualTo(-32002);
        assertThat(errorCode(agent.call(READ, json("{path:'.'}")))).isEqualTo(-32602);
    }

    @Test
    void lineAndLimitAreIndependentAndGiveAnExactSubstring() throws IOException {
        Files.writeString(workspace.resolve("f"), "a\r\nb\nc");
        Map.of(
                        "line:2",
                        "b\nc",
                        "limit:1",
                        "a\r\n",
                        "line:2, limit:1",
                        "b\n",
                        "line:9",
                        "",
                        "line:null, limit:'x'",
                        "a\r\nb\nc")
                .forEach((window, text) -> assertThat(agent.result(READ, json("{path:'f', " + window + "}"))
                                .get("content")
                                .string())
                        .as(window)
                        .isEqualTo(text));
    }

    @Test
    void aWriteCreatesParentsAndAReadRightBehindItSeesIt() {
        String content = "\uFEFFx\r\n🦉";
        agent.ask(WRITE, Json.object("path", "新/ü.txt", "content", content));
        assertThat(agent.result(READ, json("{path:'新/ü.txt'}")).get("content").string())
                .isEqualTo(content);
        assertThat(workspace.resolve("新/ü.txt")).hasBinaryContent(content.getBytes(UTF_8));
    }

    @Test
    void aWriteKeepsTheFilesMode() throws IOException {
        Path script = Files.writeString(workspace.resolve("run"), "old");
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwxr-x---"));
        agent.result(WRITE, json("{path:'run', content:'new'}"));
        assertThat(script).isExecutable().hasContent("new");
    }

    @Test
    void aRequestWithUnusableParametersIsRefusedNotGuessedAt() throws IOException {
        Path file = Files.writeString(workspace.resolve("f"), "kept");
        assertThat(errorCode(agent.call(WRITE, json("{path:'f', content:null}"))))
                .isEqualTo(-32602);
        assertThat(errorCode(agent.call(READ, json("{path:7}")))).isEqualTo(-32602);
        assertThat(errorCode(agent.call(READ, json("{path:'a\\u0000b'}")))).isEqualTo(-32602);
        assertThat(errorCode(agent.call("terminal/create", json("{command:'rm', args:['f', {}]}"))))
                .isEqualTo(-32602);
        assertThat(file).hasContent("kept");
    }

    @Test
    void argumentsRunLiterallyAndALoneCommandIsAShellLine() {
        assertThat(run("{command:'echo', args:['$HOME', '*;', '&']}")
                        .get("output")
                        .string())
                .isEqualTo("$HOME *; &\n");
        assertThat(run("{command:'echo $WORD | tr a b; exit 3', env:[{name:'WORD', value:'aa'}]}"))
                .isEqualTo(json("{output:'bb\\n', truncated:false, exitStatus:{exitCode:3, signal:null}}"));
    }

    @Test
    void aCommandStartsInTheWorkspaceWithAnEmptyStdin() throws IOException {
        assertThat(run("{command:'cat; pwd -P'}").get("output").string()).isEqualTo(workspace.toRealPath() + "\n");
    }

    @Test
    void outputIsCutFromTheFrontAtTheAgentsLimit() {
        Json output = run("{command:'printf aé森', outputByteLimit:4}");
        assertThat(output.get("output").string()).isEqualTo("森");
        assertThat(output.get("truncated").isTrue()).isTrue();
    }

    @Test
    void aCommandThatCannotStartLeavesNothingToWaitFor() {
        Json reply = agent.call("terminal/create", json("{command:'no-such-program', args:['x']}"));
        assertThat(reply.at("error", "message").string()).contains("no-such-program");
        assertThat(entries(Entry.Terminal.class))
                .singleElement()
                .extracting(Entry.Terminal::exit)
                .isNotNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"terminal/kill", "terminal/release"})
    void aCommandCanBeEndedDuringAWait(String method) {
        Json terminal = agent.result("terminal/create", json("{command:'sleep 600'}"));
        Json wait = agent.ask("terminal/wait_for_exit", terminal);
        agent.result(method, terminal);
        assertThat(agent.replyTo(wait).at("result", "signal").string()).startsWith("SIG");
        assertThat(errorCode(agent.call("terminal/output", terminal)))
                .isEqualTo(method.endsWith("kill") ? null : -32002L);
    }

    @Test
    void cancelEndsAWaitForACommand() {
        Json wait = agent.ask("terminal/wait_for_exit", agent.result("terminal/create", json("{command:'sleep 600'}")));
        session.cancel();
        assertThat(agent.replyTo(wait).at("result", "signal").string()).startsWith("SIG");
    }

    @Test
    void aTerminalStaysInTheSessionAndItsJournalAfterItsRelease() {
        Json terminal = agent.result("terminal/create", json("{command:'echo hi'}"));
        agent.update(
                "tool_call", Json.object("toolCallId", "t", "content", List.of(terminal.with("type", "terminal"))));
        agent.result("terminal/wait_for_exit", terminal);
        agent.result("terminal/release", terminal);

        eventually(() -> assertThat(entries(Entry.Terminal.class).getFirst().exit())
                .isEqualTo(new Entry.Terminal.Exit(0L, null)));
        Entry.Terminal shown = entries(Entry.Terminal.class).getFirst();
        assertThat(shown.output()).isEqualTo("hi\n");
        assertThat(entries(Entry.ToolCall.class).getFirst().content())
                .containsExactly(new ToolContent.Terminal(shown.id()));
        assertThat(playback("s1")).isEqualTo(session.state());
    }

    private Json run(String command) {
        Json terminal = agent.result("terminal/create", json(command));
        agent.result("terminal/wait_for_exit", terminal);
        return agent.result("terminal/output", terminal);
    }
}
