package dev.reins.testkit;

import static dev.reins.testkit.RawClient.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptedAgentTest {
    private static final Json NONE = Json.object();

    private static int open(RawClient client) {
        client.initialize(NONE);
        return client.prompt(client.newSession("/project"), "go");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void oneScriptPlaysATurnInTheVersionOffered(int version) {
        var agent = ScriptedAgent.playing(peer -> {
            peer.open();
            peer.think("hm");
            peer.say("in ");
            peer.say(peer.cwd());
            peer.end("refusal");
        });
        try (var client = new RawClient(agent, version)) {
            assertThat(client.ending("s1", open(client)).get("stopReason")).isEqualTo(Json.of("refusal"));
            assertThat(client.said("s1")).isEqualTo("in /project");
            assertThat(client.text("s1", "agent_thought")).isEqualTo("hm");
        }
        agent.verify();
        assertThat(agent.received())
                .extracting(message -> message.get("method").string())
                .containsExactly("initialize", "session/new", "session/prompt");
    }

    @Test
    void aV2TurnEchoesThePromptAndNamesItsMessages() {
        var agent = ScriptedAgent.playing(peer -> {
            peer.open();
            peer.say("a");
            peer.say("b");
            peer.think("c");
            peer.say("d");
            peer.end();
        });
        try (var client = new RawClient(agent, 2)) {
            int prompt = open(client);
            client.ending("s1", prompt);

            assertThat(client.updates("s1", "user_message").getFirst().get("messageId"))
                    .isEqualTo(client.replyTo(prompt).at("result", "messageId"));
            assertThat(client.updates("s1", "state_update"))
                    .extracting(update -> update.get("state").string())
                    .containsExactly("running", "idle");
            List<String> ids = client.updates("s1", "agent_message_chunk").stream()
                    .map(chunk -> chunk.get("messageId").string())
                    .toList();
            assertThat(ids.get(0)).isEqualTo(ids.get(1)).isNotEqualTo(ids.get(2));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void permissionsAndErrorsTakeTheShapeOfTheVersion(int version) {
        var agent = ScriptedAgent.playing(peer -> {
            peer.open();
            peer.endWithError(-32603, peer.requestPermission(Json.object("kind", "edit")), Json.of(7));
        });
        try (var client = new RawClient(agent, version)) {
            int prompt = open(client);
            Json request = client.awaitMethod("session/request_permission");
            Json subject = version == 1 ? request.get("params") : request.at("params", "subject");
            assertThat(subject.at("toolCall", "kind").string()).isEqualTo("edit");
            client.answer(request, json("{'outcome':{'outcome':'selected','optionId':'reject_once'}}"));

            assertThat(client.ending("s1", prompt).get("error"))
                    .isEqualTo(json("{'code':-32603,'message':'reject_once','data':7}"));
        }
        agent.verify();
    }

    @Test
    void eachConnectionPlaysTheNextScript() {
        var agent = ScriptedAgent.playing(peer -> peer.initialize(Json.object("protocolVersion", 1)), Peer::initialize);
        try (var client = new RawClient(agent, 2)) {
            assertThat(client.initialize(NONE).fields()).containsKey("agentCapabilities");
        }
        assertThatThrownBy(agent::verify).hasMessageContaining("Script 2 of 2 was never played");
        try (var client = new RawClient(agent, 2)) {
            assertThat(client.initialize(NONE).get("protocolVersion").integer()).isEqualTo(2);
        }
        agent.verify();
        assertThatThrownBy(() -> new RawClient(agent, 1)).isInstanceOf(AcpException.class);
    }

    @Test
    void eachSessionEndsItsOwnTurn() {
        var agent = ScriptedAgent.playing(peer -> {
            peer.initialize();
            peer.newSession();
            peer.newSession(Json.object("sessionId", "other"));
            peer.session("other").awaitPrompt();
            peer.awaitPrompt();
            peer.session("other").end("max_tokens");
            peer.end();
        });
        try (var client = new RawClient(agent, 1)) {
            client.initialize(NONE);
            int first = client.prompt(client.newSession("/a"), "x");
            int second = client.prompt(client.newSession("/b"), "y");

            assertThat(client.ending("s1", first).get("stopReason").string()).isEqualTo("end_turn");
            assertThat(client.ending("other", second).get("stopReason").string())
                    .isEqualTo("max_tokens");
        }
        agent.verify();
    }

    @Test
    void messagesPassedOverAreKeptAndIdsKeepTheirType() {
        ScriptedAgent.playing(peer -> {
                    assertThat(peer.replyTo("3").get("result").string()).isEqualTo("text");
                    assertThat(peer.replyTo(3).get("result").string()).isEqualTo("number");
                    peer.expect("early");
                    assertThat(peer.next()).isEqualTo(Json.of("not json"));
                    assertThat(peer.received()).hasSize(4);
                })
                .serve(input("""
                        not json
                        {"id":3,"method":"early"}
                        {"id":3,"result":"number"}
                        {"id":"3","result":"text"}
                        """), new ByteArrayOutputStream());
    }

    @Test
    void aWaitThatRunsOutSaysWhatCameInstead() {
        var agent = ScriptedAgent.playing(peer -> {
            peer.expect("last");
            peer.timeLimit(Duration.ofMillis(10));
            peer.expect("session/cancel");
        });
        try (var client = new RawClient(agent, 1)) {
            client.ask("surprise", NONE);
            client.ask("last", NONE);
            client.awaitClosed();

            assertThatThrownBy(agent::verify).hasMessageContainingAll("10 ms", "session/cancel", "surprise");
            assertThat(String.join("\n", client.stderr)).contains("session/cancel");
        }
    }

    @Test
    void verifyReportsExceptionsAndAClientThatLeftEarly() {
        var thrown = new IOException("no disk");
        var throwing = ScriptedAgent.playing(peer -> {
            throw thrown;
        });
        new RawClient(throwing, 1).close();
        assertThatThrownBy(throwing::verify).isInstanceOf(AssertionError.class).hasCause(thrown);

        var waiting = ScriptedAgent.playing(Peer::open);
        new RawClient(waiting, 1).close();
        assertThatThrownBy(waiting::verify).hasMessageContaining("closed while the script awaited initialize");
    }

    @Test
    void afterItsScriptTheAgentRefusesRequestsOnly() {
        var agent = ScriptedAgent.playing(peer -> {});
        try (var client = new RawClient(agent, 1)) {
            agent.verify();
            client.send(Json.object("method", "notice"));

            assertThat(client.call("anything", NONE).at("error", "code").integer())
                    .isEqualTo(-32601);
            assertThat(client.frames).hasSize(1);
        }
    }

    @Test
    void lastWordsFollowTheClientsClose() {
        var agent = ScriptedAgent.playing(peer -> {
            peer.linger();
            peer.say("bye");
        });
        var client = new RawClient(agent, 1);
        client.close();

        assertThat(client.said("s1")).isEqualTo("bye");
    }

    @Test
    void whatWasWrittenBeforeAHangUpArrives() {
        var agent = ScriptedAgent.playing(peer -> {
            peer.write("noise\n");
            peer.trickle(1);
            peer.say("ñ森🦉");
            peer.stderr("dying");
            peer.hangUp();
        });
        try (var client = new RawClient(agent, 1)) {
            client.awaitClosed();

            assertThat(client.frames.getFirst()).isEqualTo(Json.of("noise"));
            assertThat(client.said("s1")).isEqualTo("ñ森🦉");
            assertThat(client.stderr).containsExactly("dying");
        }
        agent.verify();
    }

    @Test
    void trickleCutsInsideCharacters() {
        List<Integer> writes = new ArrayList<>();
        var out = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
                writes.add(length);
            }
        };
        ScriptedAgent.playing(peer -> {
                    peer.trickle(2);
                    peer.write("森");
                })
                .serve(input(""), out);

        assertThat(writes).containsExactly(2, 1);
    }

    @Test
    void aDeafAgentBlocksTheClientsWriteUntilItCloses() {
        var agent = ScriptedAgent.playing(Peer::stopReading);
        var client = new RawClient(agent, 1);
        agent.verify();
        var write = CompletableFuture.runAsync(() -> client.write("x".repeat(1 << 20)));
        client.close();

        assertThatThrownBy(write::join).hasCauseInstanceOf(UncheckedIOException.class);
        assertThat(agent.received()).isEmpty();
    }

    @Test
    void serveThrowsTheScriptsFailure() {
        assertThatThrownBy(() -> ScriptedAgent.playing(Peer::end).serve(input(""), new ByteArrayOutputStream()))
                .hasMessageContaining("call awaitPrompt first");
    }

    private static InputStream input(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }
}
