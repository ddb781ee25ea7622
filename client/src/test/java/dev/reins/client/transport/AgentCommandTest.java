package dev.reins.client.transport;

import static dev.reins.client.process.Processes.SLEEPER;
import static dev.reins.client.process.Processes.eventually;
import static dev.reins.client.process.Processes.pidIn;
import static dev.reins.client.process.Processes.running;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class AgentCommandTest {
    @TempDir
    Path dir;

    private RecordingReceiver agent = new RecordingReceiver();

    private Transport.Channel open(String script) {
        return AgentCommand.of("sh", "-c", script).withCwd(dir).open(agent);
    }

    private static List<String> numbers(int last) {
        return IntStream.rangeClosed(1, last).mapToObj(Integer::toString).toList();
    }

    @Test
    void aCommandIsImmutableAndPrintsWithoutItsEnvironment() {
        AgentCommand plain = AgentCommand.of("npx", "@a/b", "it's", "");
        AgentCommand secret = plain.withEnv(Map.of("KEY", "secret")).withEnv(Map.of("B", "2"));
        assertThat(plain.env()).isEmpty();
        assertThat(secret.env()).containsOnlyKeys("KEY", "B");
        assertThat(secret).hasToString("npx @a/b 'it'\\''s' ''");
        assertThatThrownBy(() -> AgentCommand.of(List.of())).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void framesMakeTheRoundTripAndClosingEndsTheConnectionOnce() throws IOException {
        Transport.Channel channel = AgentCommand.of("cat").open(agent);
        channel.send("ñ森🦉");
        agent.awaitFrame("ñ森🦉");
        channel.close();
        channel.close();
        assertThat(agent.reasons).containsExactly("The agent `cat` exited with status 0.");
        assertThatThrownBy(() -> channel.send("late")).isInstanceOf(IOException.class);
    }

    @Test
    void floodsOnBothPipesArriveWholeAndInOrder() {
        open("seq 100000 >&2; seq 200000; printf last");
        agent.awaitClosed();
        assertThat(List.copyOf(agent.log)).isEqualTo(numbers(100_000));
        assertThat(List.copyOf(agent.frames).subList(0, 200_000)).isEqualTo(numbers(200_000));
        assertThat(agent.frames).last().isEqualTo("last");
    }

    @Test
    void aFrameOf128MibArrivesAndALargerOneIsOutlined() {
        String fill = "head -c " + Transport.MAX_FRAME_BYTES + " /dev/zero | tr '\\0' z";
        open(fill + "; printf '\\n{\"result\":[\"'; " + fill + "; printf '\"],\"id\":3}\\nnext\\n'");
        agent.awaitClosed();
        assertThat(agent.frames.remove().length()).isEqualTo(Transport.MAX_FRAME_BYTES);
        assertThat(agent.frames)
                .containsExactly((Transport.MAX_FRAME_BYTES + 22) + " {\"result\":[],\"id\":3}", "next");
    }

    @Test
    void aLongLineOnStderrIsCut() {
        open("head -c 99999 /dev/zero | tr '\\0' z >&2");
        agent.awaitClosed();
        assertThat(agent.log).containsExactly("z".repeat(16 << 10));
    }

    @Test
    void deathByASignalIsNamed() {
        open("kill -KILL $$");
        assertThat(agent.awaitClosed()).contains("sh -c 'kill -KILL $$'", "SIGKILL");
        assertThat(agent.status).isEqualTo(137);
    }

    @Test
    void aSlowReceiverStillGetsAllThatADeadAgentWrote() {
        agent = new RecordingReceiver() {
            @Override
            public void frame(String text) {
                if (text.equals("1")) {
                    eventually().until(() -> !running(pidIn(dir.resolve("pid"))));
                }
                super.frame(text);
            }
        };
        open("echo 1; " + SLEEPER + "; seq 2 5000; printf fatal >&2; exit 9");
        assertThat(agent.awaitClosed()).endsWith("exited with status 9.");
        assertThat(List.copyOf(agent.frames)).isEqualTo(numbers(5000));
        assertThat(agent.log).containsExactly("fatal");
    }

    @Test
    void theExitEndsTheConnectionWhileAGrandchildOutOfReachHoldsThePipes() throws IOException {
        open("env -i setsid " + SLEEPER + "; printf half; printf why >&2; exit 3");
        try {
            assertThat(agent.awaitClosed()).endsWith("status 3.");
            assertThat(agent.frames).containsExactly("half");
            assertThat(agent.log).containsExactly("why");
        } finally {
            ProcessHandle.of(pidIn(dir.resolve("pid"))).ifPresent(ProcessHandle::destroyForcibly);
        }
    }

    @Test
    void theExitEndsTheConnectionWhileAGrandchildKeepsWriting() throws IOException {
        Transport.Channel channel = open("env -i setsid yes '' & echo $! >pid; read go; echo mine; exit 3");
        long writer = pidIn(dir.resolve("pid"));
        channel.send("go");
        assertThat(agent.awaitClosed()).endsWith("status 3.");
        assertThat(agent.frames).containsExactly("mine");
        eventually().until(() -> !running(writer));
    }

    @Test
    void anAgentThatClosesItsStdoutIsStopped() {
        open("exec sleep 60 >&-");
        assertThat(agent.awaitClosed()).contains("closed its stdout");
    }

    @Test
    void anAgentThatClosesItsStdinIsStopped() {
        Transport.Channel channel = open("exec <&-; echo ready; exec sleep 60");
        agent.awaitFrame("ready");
        assertThatThrownBy(() -> channel.send("x")).isInstanceOf(IOException.class);
        assertThat(agent.awaitClosed()).contains("closed its stdin");
    }

    @Test
    void closingReadsOnAndStopsWhatTheAgentLeavesBehind() throws IOException {
        Transport.Channel channel = open("env -i setsid " + SLEEPER + "; cat; echo farewell");
        long leftover = pidIn(dir.resolve("pid"));
        channel.close();
        assertThat(agent.frames).containsExactly("farewell");
        assertThat(running(leftover)).isFalse();
    }

    @Test
    void closingEndsAnAgentThatNeverFallsQuiet() {
        open("while :; do echo more; sleep 0.05; done").close();
        assertThat(agent.reasons).singleElement().asString().endsWith("was stopped.");
    }

    @Test
    void closingDoesNotWaitBehindABlockedSend() {
        Transport.Channel channel = open("head -c 1 >/dev/null; echo reading; exec sleep 60");
        FutureTask<Void> send = new FutureTask<>(() -> {
            channel.send("x".repeat(4 << 20));
            return null;
        });
        new Thread(send).start();
        agent.awaitFrame("reading");
        channel.close();
        assertThat(agent.status).isEqualTo(143);
        assertThatThrownBy(send::get).isInstanceOf(ExecutionException.class).hasCauseInstanceOf(IOException.class);
    }

    @Test
    void abortingKillsAnAgentThatIgnoresTerm() {
        Transport.Channel channel = open("trap '' TERM; echo ready; exec sleep 60");
        agent.awaitFrame("ready");
        channel.abort();
        assertThat(agent.status).isEqualTo(137);
    }
}
