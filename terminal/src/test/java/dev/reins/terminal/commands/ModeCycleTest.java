package dev.reins.terminal.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.model.Choice;
import dev.reins.client.model.ConfigOption;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ModeCycleTest {
    private static @Nullable String after(String present, String... modes) {
        List<Choice> choices =
                Stream.of(modes).map(mode -> new Choice(mode, mode, null, null)).toList();
        return ModeCycle.after(new ConfigOption.Select("mode", "Mode", null, ConfigOption.MODE, present, choices));
    }

    @Test
    void itGoesRoundButNeverIntoAModeThatAsksNothing() {
        String[] modes = {"default", "acceptEdits", "plan", "bypassPermissions"};
        assertThat(after("default", modes)).isEqualTo("acceptEdits");
        assertThat(after("plan", modes)).isEqualTo("default");
        assertThat(after("bypassPermissions", modes)).isEqualTo("default");
        assertThat(after("unlisted", modes)).isEqualTo("default");
        assertThat(after("read-only", "read-only", "agent-full-access", "yolo")).isNull();
    }
}
