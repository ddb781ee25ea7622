package dev.reins.store.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgentIdentityTest {
    @ParameterizedTest
    @CsvSource({
        "python3 a.py --verbose, true", "python3 -u ./a.py, true", "python3 a.py --model small, true",
        "python3 b.py, false", "node a.py, false", "uv run a.py, false"
    })
    void aNamelessAgentIsTheEarlierOneOnlyWithItsCommand(String command, boolean same, @TempDir Path folder)
            throws IOException {
        Files.createFile(folder.resolve("a.py"));
        AgentIdentity earlier = new AgentIdentity(null, List.of("python3", "a.py"), folder.toString());
        AgentIdentity now = new AgentIdentity(null, List.of(command.split(" ")), folder.toString());

        assertThat(now.resembles(earlier)).isEqualTo(same);
        assertThat(now.resembles(AgentIdentity.named("other"))).isFalse();
    }
}
