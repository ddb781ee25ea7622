package dev.reins.client.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class OutputBatcherTest {
    private final List<String> calls = new ArrayList<>();
    private final OutputBatcher feed = new OutputBatcher(calls::add, 0);

    @Test
    void theFirstOutputComesAtOnceAndTheRestEveryTenthOfASecond() {
        for (long millis = 0; millis <= 300; millis += 25) {
            feed.add(millis <= 150 ? "x" : "");
            feed.tick(millis * 1_000_000);
        }
        assertThat(calls).containsExactly("x", "xxxx", "xx");
    }

    @Test
    void theFeedEndsAtACharacterWithinOneMib() {
        feed.add("森".repeat(400_000));
        feed.add("a");
        feed.flush();
        assertThat(calls).containsExactly("森".repeat((1 << 20) / 3));
    }
}
