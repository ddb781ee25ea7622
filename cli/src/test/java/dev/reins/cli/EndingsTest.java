package dev.reins.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way for a run to end has its exit code, says why, and leaves no process. */
class EndingsTest {
    /**
     * The start of an agent in shell, up to reading the prompt. The time limits of a run include its agent's start, and on a
     * busy machine a JVM needs seconds for that.
     */
    private static final String SHELL_AGENT = """
            send() { echo '{"jsonrpc":"2.0",'"$1}"; }
            say() { send '"method":"session/update","params":{"sessionId":"s","update":'\\
            '{"sessionUpdate":"agent_message_chunk","content":{"type":"text","text":"'"$1"'"}}}'; }
            read -r line; send '"id":0,"result":{"protocolVersion":1}'
            read -r line; send '"id":1,"result":{"sessionId":"s"}'
            read -r line
            """;

    @TempDir
    Path folder;

    private Reins reins;

    @BeforeEach
    void start() {
        reins = new Reins(folder);
    }

    private void assertNoProcessIsLeft() throws Exception {
        assertThat(reins.read("pids").lines()).hasSize(2).allSatisfy(pid -> {
            // A zombie, which a container may never reap, has no command.
            assertThat(ProcessHandle.of(Long.parseLong(pid))
                            .flatMap(process -> process.info().command()))
                    .isEmpty();
        });
    }

    @Test
    void aCrashKeepsThePartialAnswerAndShowsStatusAndStderr() throws Exception {
        var result = reins.run("run", "--format", "json", "go", TestAgent.CRASHES);

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.json().get("text").string()).isEqualTo("half an ans");
        assertThat(result.json().get("stop_reason").string()).isEqualTo("error");
        assertThat(result.err()).contains("status 9", "out of cheese", "check the workspace");
    }

    @Test
    void aMissingProgramIsNamed() throws Exception {
        var result = reins.run("run", "go", "--", "no-such-agent", "--acp");

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.err()).contains("`no-such-agent --acp`", "not found on the PATH");
    }

    @Test
    void aProgramThatIsNoAgentShowsWhatItSaid() throws Exception {
        var result = reins.run("run", "go", "--", "sh", "-c", "echo 'usage: tool FILE' >&2");

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.err()).contains("speaks ACP", "\n  usage: tool FILE");
    }

    @Test
    void aNeededSignInIsThree() throws Exception {
        var result = reins.run("run", "go", TestAgent.SIGNED_OUT);

        assertThat(result.exit()).isEqualTo(3);
        assertThat(result.err()).contains("Authentication required", "Log in on the web");
    }

    @Test
    void anotherStopReasonIsFive() throws Exception {
        var result = reins.run("run", "go", TestAgent.REFUSES);

        assertThat(result.exit()).isEqualTo(5);
        assertThat(result.err()).contains("refusal");
    }

    @Test
    void anEmptyTurnIsPointedOut() throws Exception {
        var result = reins.run("run", "--format", "quiet", "go", TestAgent.EMPTY);

        assertThat(result.exit()).isZero();
        assertThat(result.err()).contains("no content", "model said 400");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--timeout", "--idle-timeout"})
    void aTimeOutCancelsTheTurn(String flag) throws Exception {
        String agent = SHELL_AGENT + """
                (trap '' TERM; exec sleep 60) >/dev/null 2>&1 &
                printf '%s\\n' $$ $! >pids
                say working
                read -r line; case $line in *session/cancel*) say ', stopping' ;; esac
                send '"id":2,"result":{"stopReason":"cancelled"}'
                read -r line
                """;
        var result = reins.run("run", flag, "4", "go", "--", "sh", "-c", agent);

        assertThat(result.exit()).isEqualTo(4);
        assertThat(result.out()).isEqualTo("working, stopping\n");
        assertThat(result.err()).contains("4 s", "Raise " + flag);
        assertNoProcessIsLeft();
    }

    @Test
    void aTimeOutCoversAnAgentThatNeverShakesHands() throws Exception {
        var result = reins.run("run", "--timeout", "300ms", "--format", "json", "go", "--", "sleep", "60");

        assertThat(result.exit()).isEqualTo(4);
        assertThat(result.json().get("agent").string()).isEqualTo("sleep");
    }

    @Test
    void anAgentThatWaitsForOurTerminalIsNotIdle() throws Exception {
        String agent = SHELL_AGENT + """
                send '"id":"a","method":"terminal/create","params":{"sessionId":"s","command":"sleep 5"}'
                read -r line; terminal=${line#*'"result":{'}; terminal=${terminal%%\\}*}
                send '"id":"b","method":"terminal/wait_for_exit","params":{"sessionId":"s",'"$terminal}"
                read -r line; case $line in *'"exitCode":0'*) say done ;; esac
                send '"id":2,"result":{"stopReason":"end_turn"}'
                read -r line
                """;
        var result = reins.run("run", "--approve", "all", "--idle-timeout", "4", "go", "--", "sh", "-c", agent);

        assertThat(result.exit()).as(result.err()).isZero();
        assertThat(result.out()).isEqualTo("done\n");
    }

    @Test
    void aLongSilenceIsShownAndASignalCancelsTheTurn() throws Exception {
        Process process = reins.builder("run", "go", TestAgent.CANCELLABLE).start();
        reins.awaitText("err", "silent for");
        Reins.signal(process, "TERM");

        var result = reins.finish(process);
        assertThat(result.exit()).isEqualTo(143);
        assertThat(result.out()).isEqualTo("working, stopping\n");
        assertNoProcessIsLeft();
    }

    @Test
    void anAgentThatIgnoresTheCancelIsStopped() throws Exception {
        Process process = reins.builder("run", "go", TestAgent.STUBBORN).start();
        reins.awaitText("out", "working");
        Reins.signal(process, "TERM");

        assertThat(reins.finish(process).err()).contains("did not stop within 5 s");
        assertNoProcessIsLeft();
    }

    @Test
    void aSecondSignalDoesNotWaitForTheAgent() throws Exception {
        Process process = reins.builder("run", "go", TestAgent.STUBBORN).start();
        reins.awaitText("out", "working");
        Reins.signal(process, "TERM");
        reins.awaitText("out", "stopping");
        Reins.signal(process, "TERM");

        var result = reins.finish(process);
        assertThat(result.exit()).isEqualTo(143);
        assertThat(result.err()).doesNotContain("did not stop");
        assertThat(reins.journals().getFirst()).content().contains("stopping");
        assertNoProcessIsLeft();
    }
}
