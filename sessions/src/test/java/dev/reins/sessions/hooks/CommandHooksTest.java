package dev.reins.sessions.hooks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.json.Json;
import dev.reins.sessions.PlannedSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandHooksTest {
    @TempDir
    Path home;

    private static String shell(String line, String more) {
        return "{'command': 'sh', 'args': ['-c', '" + line + "']" + more + "}";
    }

    private PlannedSession open(String hooks) {
        return new PlannedSession(home, "'hooks': {" + hooks + "}", true)
                .open(null, "ask", PlannedSession::runsPrompts, (_, _) -> {});
    }

    private List<Json> events() throws IOException {
        return Files.readAllLines(home.resolve("events")).stream()
                .map(Json::parse)
                .toList();
    }

    @Test
    void aCommandGetsEachEventOnceWithoutSecretsBeforeTheSessionsClose() throws IOException {
        String log = shell("cat >>events", "");
        PlannedSession planned = open("'turn_ended': " + log + ", 'needs_user': [" + log + "]");
        try (planned) {
            planned.fixture.workbench.masker().remember("hunter2-hunter2");
            planned.grants("echo $(touch ran) hunter2-hunter2");
        }

        List<Json> events = events();
        assertThat(events).extracting(event -> event.get("type").string()).containsExactly("needs_user", "turn_ended");
        assertThat(events).allSatisfy(event -> {
            assertThat(event.get("session").string()).isNotNull().isEqualTo(planned.open.savedId());
            assertThat(event.get("turn").integer()).isEqualTo(1);
        });
        assertThat(events.getFirst().at("question", "command").string()).isEqualTo("echo $(touch ran) ***");
        assertThat(events.getLast().get("stop_reason").string()).isEqualTo("end_turn");
        assertThat(events.getLast().get("text").string()).isEqualTo("reject_once");
        assertThat(events.toString()).doesNotContain("hunter2");
        assertThat(home.resolve("ran")).doesNotExist();
    }

    @Test
    void aCommandThatHangsHoldsNoTurnAndIsStoppedWithItsChildren() throws Exception {
        PlannedSession planned =
                open("'turn_ended': [" + shell("sleep 600 & echo $! >>pids; wait", ", 'timeout_ms': 700") + ", "
                        + shell("cat >>events", ", 'timeout_ms': 600000") + "]");
        try (planned) {
            for (int i = 0; i < 20; i++) {
                planned.open.session().prompt("ls").await(Duration.ofSeconds(30));
            }
        }

        assertThat(events()).hasSize(20);
        List<String> pids = Files.readAllLines(home.resolve("pids"));
        assertThat(pids).hasSizeBetween(1, 19);
        for (String pid : pids) {
            for (ProcessHandle left :
                    ProcessHandle.of(Long.parseLong(pid)).stream().toList()) {
                for (int i = 0; i < 3000 && left.info().command().isPresent(); i++) {
                    Thread.sleep(10);
                }
                assertThat(left.info().command()).isEmpty();
            }
        }
        assertThat(planned.fixture.warnings)
                .containsExactly("The hook sh was stopped after 700 ms. Make it quicker, or raise its timeout_ms.");
    }

    @Test
    void aCommandThatFailsIsReportedOnceAndWithoutItsOutput() {
        PlannedSession planned =
                open("'turn_ended': " + shell("seq 99999; seq 99999 >&2; exit $CODE", ", 'env': {'CODE': 3}")
                        + ", 'needs_user': {'command': 'no-such-program'}");
        try (planned) {
            planned.grants("ls");
            planned.grants("ls");
        }

        assertThat(planned.fixture.warnings).hasSize(2).contains("The hook sh exited with code 3.");
        assertThat(String.join("\n", planned.fixture.warnings)).contains("no-such-program was not found on the PATH");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "'notify-send Done' | must be an object, such as",
                "{'args': ['Done']} | has no command",
                "{'command': ['a', 'b']} | must be the program alone",
                "{'command': 'a', 'timeout_ms': 0} | must be a whole number from 1"
            })
    void aMistakeIsNamedByItsKey(String hook, String message) {
        assertThatThrownBy(() -> open("'turn_ended': " + hook))
                .hasMessageContaining("hooks.turn_ended")
                .hasMessageContaining(message);
    }
}
