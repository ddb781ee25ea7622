package dev.reins.testkit.demo;

import static dev.reins.testkit.RawClient.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.json.Json;
import dev.reins.testkit.RawClient;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoTerminalTest {
    private static final Json TERMINAL = json("{'terminalId':'t'}");

    private RawClient client;
    private String session;
    private int prompt;
    private Json create;

    @BeforeEach
    void askForATerminal(@TempDir Path state) {
        client = new RawClient(DemoAgent.inProcess(state), 1);
        client.initialize(json("{'terminal':true}"));
        session = client.newSession(state);
        prompt = client.prompt(session, "tools");
        create = client.awaitMethod("terminal/create");
    }

    @AfterEach
    void close() {
        client.close();
    }

    @Test
    void theTerminalIsShownReadAndReleased() {
        client.answer(create, TERMINAL);
        client.answer(client.awaitMethod("terminal/wait_for_exit"), json("{'exitCode':0}"));
        client.answer(client.awaitMethod("terminal/output"), json("{'output':'seen','truncated':false}"));
        client.awaitMethod("terminal/release");
        client.ending(session, prompt);

        assertThat(client.said(session)).contains("`seen`");
        assertThat(client.updates(session, "tool_call_update").toString()).contains("terminalId");
    }

    @Test
    void aRefusalIsReportedAndTheTurnEndsNormally() {
        client.send(Json.object("id", create.get("id"), "error", json("{'code':-32603,'message':'Not today'}")));

        assertThat(client.ending(session, prompt).get("stopReason").string()).isEqualTo("end_turn");
        assertThat(client.said(session)).contains("Not today");
    }

    @Test
    void aTerminalCreatedAfterTheCancelIsReleased() {
        client.send(Json.object("method", "session/cancel", "params", Json.object("sessionId", session)));
        client.ending(session, prompt);
        client.answer(create, TERMINAL);

        assertThat(client.awaitMethod("terminal/release").at("params", "terminalId"))
                .isEqualTo(TERMINAL.get("terminalId"));
    }
}
