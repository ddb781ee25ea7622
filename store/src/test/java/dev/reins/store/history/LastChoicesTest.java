package dev.reins.store.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.model.Choice;
import dev.reins.client.model.ConfigOption;
import dev.reins.store.secrets.SecretsFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LastChoicesTest {
    private SecretsFixture home;
    private LastChoices choices;

    @BeforeEach
    void createHome(@TempDir Path folder) throws IOException {
        home = new SecretsFixture(folder);
        choices = new LastChoices(home.environment);
    }

    /** The first value is the present one. */
    private static ConfigOption option(String category, String... values) {
        List<Choice> offered = Stream.of(values)
                .map(value -> new Choice(value, value, null, null))
                .toList();
        return new ConfigOption.Select("id-" + category, category, null, category, values[0], offered);
    }

    @Test
    void anotherProcessGetsEachAgentsOwnChoicesInTheOrderToSetThem() {
        choices.save("a", List.of(option("thought_level", "high"), option("mode", "plan"), option("model", "big")));
        choices.save("b", List.of(option("model", "small")));
        List<ConfigOption> offered = List.of(
                option("mode", "default", "plan"),
                option("model", "small", "big"),
                option("thought_level", "low", "high"));

        assertThat(new LastChoices(home.environment).load("a", offered))
                .containsExactly(
                        Map.entry("model", "big"), Map.entry("mode", "plan"), Map.entry("thought_level", "high"));
        assertThat(choices.load("b", offered)).isEqualTo(Map.of("model", "small"));
        assertThat(choices.load("c", offered)).isEmpty();
    }

    @Test
    void aValueIsRecalledOnlyWhileItIsOfferedAndOutlastsAModelThatLacksItsOption() {
        choices.save("a", List.of(option("model", "big"), option("thought_level", "high")));
        choices.save("a", List.of(option("model", "plain")));

        assertThat(choices.load("a", List.of(option("model", "big"), option("thought_level", "low", "high"))))
                .isEqualTo(Map.of("thought_level", "high"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "bypassPermissions",
                "acceptEdits",
                "auto",
                "yolo",
                "autoEdit",
                "auto-edit",
                "agent",
                "workspace-write",
                "agent-full-access",
                "off",
                "plan-and-go"
            })
    void aModeThatMaySkipRequestsIsNeverKept(String mode) {
        choices.save("a", List.of(option("mode", "read-only")));
        List<ConfigOption> offered = List.of(option("mode", mode, "read-only"));
        assertThat(choices.load("a", offered)).isEqualTo(Map.of("mode", "read-only"));

        choices.save("a", offered);

        assertThat(choices.load("a", offered)).isEmpty();
        assertThat(home.folder.resolve("data/choices.json")).content().doesNotContain("\"" + mode + "\"");
    }

    @Test
    void aLevelOfThinkingThatIsOfferedAsAModeIsKept() {
        List<ConfigOption> options = List.of(new ConfigOption.Select(
                "mode", "Mode", null, "mode", "off", List.of(new Choice("off", "Thinking: off", null, null))));

        choices.save("pi", options);

        assertThat(choices.load("pi", options)).isEqualTo(Map.of("mode", "off"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{\"a\": {\"mo", "[1]", "{\"agents\": {\"a\": {\"mode\": \"yolo\"}}}"})
    void aDamagedOrEditedFileGivesNothingAndIsWrittenOver(String text) throws IOException {
        Files.writeString(Files.createDirectories(home.folder.resolve("data")).resolve("choices.json"), text);
        List<ConfigOption> options = List.of(option("mode", "plan", "yolo"));
        assertThat(choices.load("a", options)).isEmpty();

        choices.save("a", options);

        assertThat(choices.load("a", options)).isEqualTo(Map.of("mode", "plan"));
    }

    @Test
    void aFolderThatCannotBeWrittenCostsAWarning() throws IOException {
        Files.createFile(home.folder.resolve("data"));

        choices.save("a", List.of(option("model", "big")));

        assertThat(home.warnings).singleElement().asString().contains("choices.json");
    }

    @Test
    void writersAtTheSameTimeLoseNothing() {
        List<ConfigOption> options = List.of(option("model", "big"));
        try (ExecutorService writers = Executors.newFixedThreadPool(8)) {
            IntStream.range(0, 32).forEach(i -> writers.execute(() -> choices.save("a" + i, options)));
        }

        assertThat(IntStream.range(0, 32).mapToObj(i -> choices.load("a" + i, options)))
                .containsOnly(Map.of("model", "big"));
    }
}
