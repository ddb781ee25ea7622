package dev.reins.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class IdleShutdownTest {
    private final List<String> said = new ArrayList<>();
    private final IdleShutdown shutdown = new IdleShutdown(said::add);

    private boolean isOverAfter(int beats, boolean visitors, boolean atWork) {
        for (int i = 0; i < beats; i++) {
            shutdown.tick(visitors, atWork);
        }
        return shutdown.isDue();
    }

    @Test
    void theHubWaitsForItsFirstWindowAndOutlastsAReload() {
        assertThat(isOverAfter(10_000, false, false)).isFalse();
        for (int reloads = 0; reloads < 2; reloads++) {
            assertThat(isOverAfter(1, true, false)).isFalse();
            assertThat(isOverAfter(IdleShutdown.GRACE_TICKS - 1, false, false)).isFalse();
        }
        assertThat(isOverAfter(1, false, false)).isTrue();
        assertThat(said).isEmpty();
    }

    @Test
    void workGoesOnWithoutAWindowAndTheUserIsToldOnce() {
        assertThat(isOverAfter(1, true, true)).isFalse();
        assertThat(isOverAfter(10_000, false, true)).isFalse();
        assertThat(said).singleElement().asString().contains("reins app");
        assertThat(isOverAfter(IdleShutdown.GRACE_TICKS - 1, false, false)).isFalse();
        assertThat(isOverAfter(1, false, false)).isTrue();
    }
}
