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

/** The chat with an agent that does what the demo does not. */
class ChatAgentsTest extends Chatting {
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
                case "late" -> {
                    peer.end();
                    peer.say("An afterthought");
                }
                default -> peer.endWithError(400, "{\"error\":{\"message\":\"No credit.\"}}", Json.of("plan: free"));
            }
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
}
