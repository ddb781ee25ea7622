package dev.reins.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PageTypesTest {
    private static final Path COMMITTED = Path.of("src/main/resources/dev/reins/server/page/link/types.mjs");
    private static final Path GENERATED = Path.of("target/types.mjs");

    @Test
    void thePagesTypesAreThoseOfTheRecords(@TempDir Path folder) throws IOException {
        try (HubFixture fixture = new HubFixture(folder)) {
            fixture.serve();
            Files.createDirectories(GENERATED.getParent());
            Files.writeString(GENERATED, PageTypedefs.of(fixture.hub.workspace().calls()));
        }
        assertThat(COMMITTED)
                .as("If the records are right, copy server/%s to server/%s", GENERATED, COMMITTED)
                .hasSameTextualContentAs(GENERATED, StandardCharsets.UTF_8);
    }
}
