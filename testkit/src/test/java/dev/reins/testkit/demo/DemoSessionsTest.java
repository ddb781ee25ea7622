package dev.reins.testkit.demo;

import static dev.reins.testkit.RawClient.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.testkit.RawClient;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DemoSessionsTest {
    @TempDir
    Path home;

    private final List<RawClient> clients = new ArrayList<>();

    @AfterEach
    void close() {
        clients.forEach(RawClient::close);
    }

    private Path state() {
        return home.resolve("state");
    }

    private RawClient connect(int version) {
        var client = new RawClient(DemoAgent.inProcess(state()), version);
        clients.add(client);
        assertThat(client.initialize(Json.object()).at(version == 1 ? "agentInfo" : "info", "name"))
                .isEqualTo(Json.of("reins-demo"));
        return client;
    }

    private Json naming(String session) {
        return Json.object("sessionId", session, "cwd", home.toString(), "mcpServers", Json.array());
    }

    private Json replay(RawClient client, String session) {
        client.frames.clear();
        return client.version == 1
                ? client.call("session/load", naming(session))
                : client.call("session/resume", naming(session).with("replayFrom", Json.object("type", "start")));
    }

    private Json set(RawClient client, String session, String option, Object value) {
        return client.call(
                "session/set_config_option",
                Json.object("sessionId", session, "configId", option)
                        .with("type", value instanceof Boolean ? "boolean" : "id")
                        .with("value", value));
    }

    @ParameterizedTest
    @CsvSource({"1,1", "1,2", "2,1", "2,2"})
    void historyAndOptionsSurviveIntoEitherVersion(int first, int second) {
        RawClient before = connect(first);
        String session = before.newSession(home);
        set(before, session, "effort", "high");
        before.turn(session, "/echo kept");
        before.close();

        RawClient after = connect(second);
        Json reply = replay(after, session);

        assertThat(after.text(session, "user_message")).isEqualTo("/echo kept");
        assertThat(after.said(session)).isEqualTo("kept");
        assertThat(after.updates(session, "replay_complete")).hasSize(second - 1);
        assertThat(reply.toString()).contains("\"currentValue\":\"high\"");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aPlainResumeReplaysNothing(int version) {
        RawClient before = connect(version);
        String session = before.newSession(home);
        before.turn(session, "/echo old");

        RawClient after = connect(version);
        after.result("session/resume", naming(session));

        assertThat(after.frames.toString()).doesNotContain("_message", "replay_complete");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void aForkKeepsThePastAndPartsFromTheOriginal(int version) {
        RawClient client = connect(version);
        String original = client.newSession(home);
        client.turn(original, "/echo a");
        String fork =
                client.result("session/fork", naming(original)).get("sessionId").string();
        client.turn(fork, "/echo b");

        replay(client, fork);
        assertThat(client.said(fork)).isEqualTo("ab");
        replay(client, original);
        assertThat(client.said(original)).isEqualTo("a");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void closeEndsTheTurnFirstAndDeleteForgetsTheSession(int version) {
        RawClient client = connect(version);
        String session = client.newSession(home);
        client.newSession(home.resolve("elsewhere"));
        client.prompt(session, "slow");
        client.result("session/close", naming(session));
        assertThat(client.frames.toString()).contains("\"stopReason\":\"cancelled\"");

        Json here = Json.object("cwd", home.toString());
        assertThat(connect(version).result("session/list", here).get("sessions").items())
                .extracting(info -> info.get("title").string())
                .containsExactly("slow");

        client.result("session/delete", naming(session));
        assertThat(client.result("session/list", here).get("sessions").items()).isEmpty();
        assertThat(replay(client, session).at("error", "code").integer()).isEqualTo(-32002);
    }

    @Test
    void aV2RetryInsertsNothing() {
        RawClient client = connect(2);
        String session = client.newSession(home);
        Json params = RawClient.promptParams(session, "/echo once").with("idempotencyKey", "k");
        Json accepted = client.result("session/prompt", params);

        RawClient later = connect(2);
        later.result("session/resume", naming(session));

        assertThat(later.result("session/prompt", params)).isEqualTo(accepted);
        assertThat(later.updates(session, "user_message")).isEmpty();
    }

    @Test
    void legacyModesAndTheModeOptionAgree() {
        RawClient client = connect(1);
        String session = client.newSession(home);
        client.result("session/set_mode", Json.object("sessionId", session, "modeId", "plan"));
        assertThat(client.updates(session, "config_option_update").toString()).contains("\"currentValue\":\"plan\"");

        set(client, session, "mode", "review");
        client.awaitUpdate(session, "currentModeId", "review");
        assertThat(replay(client, session)
                        .at("result", "modes", "currentModeId")
                        .string())
                .isEqualTo("review");
    }

    @Test
    void optionsAreCheckedAndTheBooleanTurnsThoughtsOff() {
        RawClient client = connect(2);
        String session = client.newSession(home);
        assertThat(set(client, session, "model", "huge").at("error", "message").string())
                .contains("brisk");
        set(client, session, "thinking", false);
        client.turn(session, "hello");

        assertThat(client.text(session, "agent_thought")).isEmpty();
    }

    @Test
    void aBareClientGetsNothingThatItDidNotOffer() {
        RawClient before = connect(2);
        String session = before.newSession(home);
        before.turn(session, "subagent");

        RawClient client = connect(1);
        replay(client, session);
        assertThat(client.frames.toString()).doesNotContain("boolean", "child-");
        for (String word : List.of("form", "subagent")) {
            client.turn(session, word);
            assertThat(client.said(session)).contains("does not offer");
        }
    }

    @Test
    void aSessionIdIsNeverAPath() throws IOException {
        RawClient client = connect(1);
        client.newSession(home);
        Path outside = Files.writeString(home.resolve("outside.jsonl"), "{}");

        for (String method : List.of("session/load", "session/fork", "session/delete")) {
            assertThat(client.call(method, naming("../outside"))
                            .at("error", "code")
                            .integer())
                    .isEqualTo(-32002);
        }
        assertThat(outside).hasContent("{}");
    }

    @Test
    void filesArePrivateAndATornRecordCostsOnlyItself() throws IOException {
        RawClient client = connect(1);
        String session = client.newSession(home);
        Path file = state().resolve(session + ".jsonl");
        Files.writeString(file, "\n{\"kind\":\"agent_mes", StandardOpenOption.APPEND);
        client.turn(session, "/echo whole");
        replay(client, session);

        assertThat(client.text(session, "user_message")).isEqualTo("/echo whole");
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(Files.getPosixFilePermissions(state())).isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    @Test
    void anUnusableStateDirectoryIsNamed() throws IOException {
        Files.createFile(state());

        assertThat(connect(1)
                        .call("session/new", naming(""))
                        .at("error", "message")
                        .string())
                .contains(state().toString());
    }

    @Test
    void serveAnswersBadInputAndReturnsAtItsEnd() {
        String input = String.join(
                "\n",
                "not json",
                json("{'id':1,'method':'session/list'}").toString(),
                json("{'id':2,'method':'initialize','params':{'protocolVersion':9}}")
                        .toString(),
                json("{'id':3,'method':'session/new','params':{'cwd':'relative'}}")
                        .toString(),
                json("{'method':'unknown'}").toString(),
                json("{'id':4,'method':'unknown'}").toString());
        var out = new ByteArrayOutputStream();
        DemoAgent.serve(state(), new ByteArrayInputStream(input.getBytes(UTF_8)), out);

        assertThat(out.toString(UTF_8).lines().map(Json::parse))
                .extracting(reply -> reply.at("error", "code").integer())
                .containsExactly(-32700L, -32600L, null, -32602L, -32601L);
    }
}
