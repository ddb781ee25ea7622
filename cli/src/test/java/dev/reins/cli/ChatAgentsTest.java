package dev.reins.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.testkit.Peer;
import dev.reins.testkit.ScriptedAgent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The chat with an agent that does what the demo does not. */
class ChatAgentsTest extends PtyChatFixture {
    /** Its prompt says what it does. */
    static final class Agent {
        private Agent() {}

        public static void main(String[] args) {
            ScriptedAgent.playing(Agent::play).serve(System.in, System.out);
        }

        private static void play(Peer peer) {
            peer.timeLimit(Duration.ofMinutes(1));
            String prompt = peer.open()
                    .at("params", "prompt")
                    .items()
                    .getFirst()
                    .get("text")
                    .string("");
            switch (prompt) {
                case "visit" -> {
                    Json request = Json.object("sessionId", peer.sessionId(), "mode", "url", "elicitationId", "e")
                            .with("message", "Link your account")
                            .with("url", "https://example.com/link");
                    peer.say("It was "
                            + peer.result("elicitation/create", request)
                                    .get("action")
                                    .string(""));
                    peer.end();
                }
                case "delegate" -> {
                    peer.update("subagent_update", Json.parse("""
        {"sessionId": "kid", "title": "Scout", "state": {"state": "running"}, "capabilities": {"cancel": {}}}"""));
                    peer.say("Stopped "
                            + peer.expect("session/cancel")
                                    .at("params", "sessionId")
                                    .string(""));
                    peer.end();
                }
                case "late" -> {
                    peer.end();
                    peer.say("An afterthought");
                }
                default -> peer.endWithError(400, "{\"error\":{\"message\":\"No credit.\"}}", Json.of("plan: free"));
            }
            peer.untilClosed(_ -> {});
        }
    }

    /** Asks for a secret as Codex does, and says how long it was. */
    static final class Codex {
        private Codex() {}

        public static void main(String[] args) {
            ScriptedAgent.playing(Codex::play).serve(System.in, System.out);
        }

        private static void play(Peer peer) {
            peer.timeLimit(Duration.ofMinutes(1));
            peer.initialize(
                    Json.object("agentInfo", Json.object("name", "@agentclientprotocol/codex-acp", "version", "1")));
            peer.newSession();
            peer.awaitPrompt();
            Json field = Json.parse("""
                    {"type": "string", "title": "The word", "_meta": {"codex": {"isSecret": true}}}""");
            Json request = Json.object("sessionId", peer.sessionId(), "mode", "form", "message", "Tell me")
                    .with("requestedSchema", Json.object("type", "object", "properties", Json.object("w", field)));
            String word = peer.result("elicitation/create", request)
                    .at("content", "w")
                    .string("");
            peer.say("It has " + word.length() + " characters");
            peer.end();
            peer.untilClosed(_ -> {});
        }
    }

    private void agent(String... flags) throws IOException {
        start(Stream.of(Stream.of(flags), Stream.of("--"), Reins.java(Agent.class).stream())
                .flatMap(words -> words)
                .toArray());
    }

    @Test
    void anAddressIsOpenedOnlyAfterSubmit() throws IOException {
        Path browser = Files.writeString(folder.resolve("browser"), "#!/bin/sh\necho \"$1\" > \"$0.opened\"\n");
        Files.setPosixFilePermissions(browser, PosixFilePermissions.fromString("rwx------"));
        reins.env.put("BROWSER", browser.toString());
        agent();
        enter("visit");
        dialog("https://example.com/link");
        assertThat(folder.resolve("browser.opened")).doesNotExist();
        choose("Submit");

        tty.awaitText("? Link your account · you agreed").awaitText("It was accept");
        reins.awaitText("browser.opened", "https://example.com/link");
    }

    @ParameterizedTest
    @ValueSource(strings = {"zqx", "zqx-long-enough-1"})
    void theAnswerToASecretFieldReachesOnlyTheAgent(String secret) throws IOException {
        start(Stream.concat(Stream.of("--"), Reins.java(Codex.class).stream()).toArray());
        enter("ask");
        dialog("The word");
        tty.type(secret).awaitText("› " + "•".repeat(secret.length())).type(Tty.ENTER);
        tty.awaitText("The word  (hidden)").type(Tty.ENTER);
        tty.awaitText("It has " + secret.length() + " characters");
        assertThat(tty.lines()).noneMatch(line -> line.contains(secret));
        quit();

        assertThat(reins.journals().getFirst())
                .content()
                .contains("\"w\":\"***\"")
                .doesNotContain(secret);
    }

    @Test
    void aFailedTurnShowsItsMessageCodeAndDataAndTheLogsHaveTheRest() throws IOException {
        agent();
        enter("fail");
        tty.awaitText("✗ No credit.\n\n· Error 400: plan: free");
        enter("/logs");
        dialog("{\"error\":");
    }

    @Test
    void thePlainModePrintsTextThatComesAfterTheTurn() throws IOException {
        agent("--plain");
        tty.until("it asks for a line", () -> tty.lines().contains(">")).type("late\r");

        tty.awaitText("An afterthought\n>");
    }

    @Test
    void thePlainModeHidesASecretAndThenEchoesAgain() throws IOException {
        start(Stream.concat(Stream.of("--plain", "--"), Reins.java(Codex.class).stream())
                .toArray());
        tty.until("it asks for a line", () -> tty.lines().contains(">")).type("ask\r");
        tty.awaitText("(hidden) >").type("zqx\r").awaitText("1. Submit");
        tty.type("/permissions\r").awaitText("Approval: ask").type("1\r").awaitText("It has 3 characters");

        assertThat(tty.raw()).contains("/permissions\r\n").doesNotContain("zqx", "\033");
    }

    @Test
    void oneSubagentIsStoppedWhileTheTurnGoesOn() throws IOException {
        agent();
        enter("delegate");
        tty.awaitText("Subagent: Scout");
        enter("/tasks");
        dialog("Choose what to stop");
        tty.type(Tty.ENTER).awaitText("Stopped kid");
    }
}
