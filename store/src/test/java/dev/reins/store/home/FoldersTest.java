package dev.reins.store.home;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FoldersTest {
    private static final Path HOME = Path.of("/home/ada");

    @Test
    void reinsHomeHoldsEverything() {
        assertThat(Folders.of(Map.of("REINS_HOME", "/r", "XDG_DATA_HOME", "/x"), HOME))
                .isEqualTo(new Folders(Path.of("/r"), Path.of("/r/data"), Path.of("/r/cache"), Path.of("/r/live")));
    }

    @Test
    void theXdgVariablesComeNext() {
        assertThat(Folders.of(
                        Map.of(
                                "XDG_CONFIG_HOME",
                                "/s",
                                "XDG_DATA_HOME",
                                "/d",
                                "XDG_CACHE_HOME",
                                "/c",
                                "XDG_STATE_HOME",
                                "/t"),
                        HOME))
                .isEqualTo(new Folders(
                        Path.of("/s/reins"), Path.of("/d/reins"), Path.of("/c/reins"), Path.of("/t/reins/live")));
    }

    @Test
    void emptyAndRelativeValuesCountAsUnset() {
        assertThat(Folders.of(Map.of("REINS_HOME", "", "XDG_DATA_HOME", "here", "XDG_CACHE_HOME", ""), HOME))
                .isEqualTo(new Folders(
                        HOME.resolve(".config/reins"),
                        HOME.resolve(".local/share/reins"),
                        HOME.resolve(".cache/reins"),
                        HOME.resolve(".local/state/reins/live")));
    }
}
