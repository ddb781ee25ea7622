package dev.reins.guarantees;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.Turn;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.TimedOutException;
import dev.reins.client.json.Json;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Prompt;
import dev.reins.client.model.StopReason;
import dev.reins.client.transport.AgentCommand;
import dev.reins.testkit.ScriptedAgent;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Past a limit, Reins says so and carries on. */
class LimitsTest extends PipedClient {
    @Test
    void aReplyOver128MiBFailsItsCallAndNothingElse() {
        open(1);
        Turn turn = session.prompt("go");
        Json id = agent.expect("session/prompt").get("id");
        writeHuge("{\"jsonrpc\":\"2.0\",\"result\":{\"pad\":\"", "\"},\"id\":" + id + "}\n");

        assertFails(turn).hasMessageContaining("128 MiB");
        assertThat(finish(prompt("again")).stopReason()).isEqualTo(StopReason.END_TURN);
    }

    @Test
    void aRequestOver128MiBIsRefused() {
        Turn turn = start(1);
        writeHuge(
                "{\"jsonrpc\":\"2.0\",\"id\":\"big\",\"method\":\"fs/write_text_file\",\"params\":{\"content\":\"",
                "\"}}\n");

        assertThat(agent.replyTo("big").at("error", "message").string()).contains("128 MiB");
        assertThat(entries(Entry.Notice.class)).singleElement().asString().contains("128 MiB");
        assertThat(finish(turn).stopReason()).isEqualTo(StopReason.END_TURN);
    }

    @Test
    void aLargeFrameWithinTheLimitArrivesWhole() {
        Turn turn = start(1);
        agent.say("x".repeat(24 << 20));
        assertThat(finish(turn).text().length()).isEqualTo(24 << 20);
    }

    @BothVersions
    void aReplyNestedTooDeeplyFailsItsCall(int version) {
        open(version);
        Turn turn = session.prompt("go");
        Json id = agent.expect("session/prompt").get("id");
        agent.write("{\"jsonrpc\":\"2.0\",\"result\":" + nested(100_000) + ",\"id\":" + id + "}\n");

        assertFails(turn).hasMessageContaining("1,000 deep").hasMessageNotContaining("answered the prompt with");
        assertThat(finish(prompt("again")).stopReason()).isEqualTo(StopReason.END_TURN);
    }

    @Test
    void aRequestIsServedUpToADepthOf1000AndRefusedBeyond() {
        open(1);
        agent.write("{\"jsonrpc\":\"2.0\",\"id\":\"a\",\"method\":\"_x\",\"params\":" + nested(999) + "}\n");
        agent.write("{\"jsonrpc\":\"2.0\",\"id\":\"b\",\"method\":\"_x\",\"params\":" + nested(1000) + "}\n");
        assertThat(errorCode(agent.replyTo("a"))).isEqualTo(-32601);
        assertThat(errorCode(agent.replyTo("b"))).isEqualTo(-32600);
    }

    @BothVersions
    void anUpdateNestedTooDeeplyIsSkippedWithANotice(int version) {
        Turn turn = start(version);
        agent.write("{\"jsonrpc\":\"2.0\",\"method\":\"session/update\",\"params\":" + nested(2000) + "}\n");
        agent.say("after");
        assertThat(finish(turn).text()).isEqualTo("after");
        assertThat(entries(Entry.Notice.class)).singleElement().asString().contains("1,000 deep");
    }

    @Test
    void anAttachmentMayHave20MiBAndNoMore() throws IOException {
        Path path = workspace.resolve("data.bin");
        try (var file = new RandomAccessFile(path.toFile(), "rw")) {
            file.setLength(20 << 20);
            assertThat(Prompt.of("see").attach(path).content().size()).isEqualTo(2);
            file.setLength((20 << 20) + 1);
        }
        assertThatThrownBy(() -> Prompt.of("see").attach(path))
                .isInstanceOf(AcpException.class)
                .hasMessageContainingAll("data.bin", "20 MiB");
    }

    @Test
    void anAgentThatNeverShakesHandsTimesOutAndIsStopped() {
        builder.startTimeout(Duration.ofMillis(50));
        build(1, AgentCommand.of("sleep", "600"));

        assertThatThrownBy(client::connect)
                .isInstanceOf(TimedOutException.class)
                .hasMessageContainingAll("sleep 600", "50 ms");
        assertThat(client.state()).isEqualTo(ClientState.DISCONNECTED);
        assertThat(ProcessHandle.current().descendants())
                .noneMatch(child -> child.info().commandLine().orElse("").endsWith("sleep 600"));
    }

    @Test
    void aStartThatTimesOutShowsTheAgentsStderr() {
        builder.startTimeout(Duration.ofMillis(50));
        var silent = ScriptedAgent.playing(peer -> peer.untilClosed(message -> {}));
        build(1, receiver -> {
            receiver.stderr("Ok to proceed? (y)");
            return silent.open(receiver);
        });
        assertThatThrownBy(client::connect)
                .isInstanceOf(TimedOutException.class)
                .hasMessageContaining("Ok to proceed?");
    }

    @Test
    void aTerminalEntryKeepsTheEndOfItsOutput() {
        start(1);
        for (String data : List.of("x".repeat(3 << 20), "the end")) {
            Json meta = Json.object("terminal_output", Json.object("terminal_id", "k", "data", data));
            agent.update("tool_call_update", Json.object("toolCallId", "t", "_meta", meta));
        }
        Entry.Terminal terminal = entries(Entry.Terminal.class).getFirst();
        assertThat(terminal.output().length()).isEqualTo(1 << 20);
        assertThat(terminal.output().endsWith("the end")).isTrue();
        assertThat(terminal.truncated()).isTrue();
    }

    private void writeHuge(String head, String tail) {
        byte[] mebibyte = "x".repeat(1 << 20).getBytes(UTF_8);
        agent.write(head);
        for (int i = 0; i < 128; i++) {
            agent.write(mebibyte);
        }
        agent.write(tail);
    }

    private static String nested(int depth) {
        return "[".repeat(depth) + "]".repeat(depth);
    }
}
