package dev.reins.guarantees;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.contentOf;

import dev.reins.client.Policy;
import dev.reins.client.Turn;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.model.Answer;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.Question;
import dev.reins.client.model.StopReason;
import dev.reins.client.transport.AgentCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Launch, death, silence and leftovers, with real processes. */
class ProcessTest extends PipedClient {
    /** Shakes hands, opens a session and reads the first prompt. */
    private static final String OPENING = """
            reply() { read -r line; id=${line#*'"id":'}; echo '{"jsonrpc":"2.0","id":'"${id%%,*}"',"result":'"$1}"; }
            say() { echo '{"jsonrpc":"2.0","method":"session/update","params":{"sessionId":"s1","update":'\\
            '{"sessionUpdate":"agent_message_chunk","content":{"type":"text","text":"'"$1"'"}}}}'; }
            reply '{"protocolVersion":1}'
            reply '{"sessionId":"s1"}'
            read -r line
            """;

    private Turn startShell(String script) {
        build(1, AgentCommand.of("sh", "-c", script).withCwd(workspace));
        client.connect();
        session = client.newSession(workspace);
        return session.prompt("go");
    }

    @Test
    void aCommandThatCannotStartIsNamedWithTheCause() {
        build(1, AgentCommand.of("no-such-agent", "--acp"));
        assertThatThrownBy(client::connect)
                .isInstanceOf(AcpException.class)
                .hasMessageContainingAll("no-such-agent --acp", "PATH");
        assertThat(client.state()).isEqualTo(ClientState.DISCONNECTED);
    }

    @BothVersions
    void anExitBeforeTheHandshakeShowsStatusAndStderr(int version) {
        build(version, AgentCommand.of("sh", "-c", "echo unknown $((6 * 7)) >&2; exit 2"));
        assertThatThrownBy(client::connect)
                .hasMessageContaining("unknown 42")
                .isInstanceOfSatisfying(
                        AgentGoneException.class,
                        gone -> assertThat(gone.exitStatus()).isEqualTo(2));
    }

    @Test
    void theAgentGetsItsOwnFolderOnItsPathAndItsVariables() throws IOException {
        Path program = Files.writeString(workspace.resolve("agent"), "#!/bin/sh\necho \"$PATH $HTTPS_PROXY\" >&2\n");
        Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
        build(1, AgentCommand.of(program.toString()).withEnv(Map.of("HTTPS_PROXY", "proxy")));
        assertThatThrownBy(client::connect).hasMessageContaining(workspace + " proxy");
    }

    @Test
    void stderrIsDrainedFromTheStart() {
        startShell("yes 'a line of a chatty log' | head -n 20000 >&2\n" + OPENING + "say heard; read -r line");
        eventually(() -> assertThat(dialogue(session.state())).endsWith("AGENT heard"));
        assertThat(client.stderrTail()).endsWith("chatty log").hasSizeLessThan(2000);
    }

    @Test
    void anExitEndsTheTurnThoughAChildHoldsThePipesAndThatChildIsStopped() {
        Turn turn = startShell(OPENING + "sleep 600 & echo $! > pid; say partial; echo out of $((6 * 7)) >&2; exit 7");

        assertFails(turn)
                .hasMessageContaining("out of 42")
                .isInstanceOfSatisfying(
                        AgentGoneException.class,
                        gone -> assertThat(gone.exitStatus()).isEqualTo(7));
        assertThat(session.state().lastTurn().text()).isEqualTo("partial");
        assertThat(heard(Event.Disconnected.class))
                .extracting(Event.Disconnected::exitStatus)
                .containsExactly(7);
        assertEnds(child());
    }

    @Test
    void closingStopsWhatTheAgentStarted() {
        startShell(OPENING + "sh -c 'sleep 600 & echo $! > pid; wait' & cat > /dev/null");
        long child = child();
        client.close();
        assertEnds(child);
    }

    @ParameterizedTest
    @ValueSource(strings = {"client closes", "session closes", "agent dies"})
    void aCommandThatWasNeverReleasedIsStopped(String when) {
        builder.permissions(Policy.all());
        start(1);
        agent.result("terminal/create", json("{command:'sleep 600 & echo $! > pid; wait'}"));
        long child = child();
        switch (when) {
            case "client closes" -> client.close();
            case "session closes" -> session.close();
            default -> crash();
        }
        assertEnds(child);
    }

    @Test
    void anAgentThatIgnoresACancelIsStopped() {
        Turn turn = startShell(OPENING + "echo $$ > pid; exec sleep 600");
        long process = child();
        session.cancel();

        assertThat(turn.await(TIME_LIMIT).stopReason()).isEqualTo(StopReason.CANCELLED);
        assertThat(only(Entry.Notice.class, session.state().entries()))
                .map(Entry.Notice::title)
                .satisfiesExactly(
                        why -> assertThat(why).contains("5 s"),
                        mark -> assertThat(mark).contains("was cancelled"));
        assertEnds(process);
    }

    @Test
    void silenceCountsFromTheLastMessageAndNotWhileTheAgentWaitsForUs() {
        var clock = new StoppedClock();
        builder.clock(clock).attended();
        start(1);
        clock.now = clock.now.plusSeconds(90);
        agent.stderr("a log line is no sign of life");
        assertThat(client.silence()).hasSeconds(90);

        askPermission("{}");
        Question question = question(1);
        clock.now = clock.now.plusSeconds(600);
        assertThat(client.silence()).isZero();
        client.answer(question, Answer.accept());
        clock.now = clock.now.plusSeconds(3);
        assertThat(client.silence()).hasSeconds(3);
    }

    private long child() {
        Path file = workspace.resolve("pid");
        eventually(() -> assertThat(file).content().endsWith("\n"));
        return Long.parseLong(contentOf(file.toFile()).strip());
    }

    /** A process that has ended has no command, even if nobody has reaped it yet. */
    private static void assertEnds(long pid) {
        eventually(() -> assertThat(
                        ProcessHandle.of(pid).flatMap(process -> process.info().command()))
                .isEmpty());
    }

    private static final class StoppedClock extends Clock {
        volatile Instant now = Instant.EPOCH;

        @Override
        public Instant instant() {
            return now;
        }

        @Override
        public ZoneId getZone() {
            return ZoneOffset.UTC;
        }

        @Override
        public Clock withZone(ZoneId zone) {
            return this;
        }
    }
}
