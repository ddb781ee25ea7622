package dev.reins.sandbox.backend;

import static org.assertj.core.api.Assertions.assertThat;

import dev.reins.client.confinement.FileAccess;
import dev.reins.sandbox.files.FileRules;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class SeatbeltProfileTest {
    private static List<String> profile(Map<Path, FileAccess> rules) {
        FileRules files = new FileRules(new TreeMap<>(rules), Set.of(), Set.of(), Map.of(), Set.of(), List.of());
        return SeatbeltProfile.of(files, Path.of("/cache/tmp"), Set.of(4000), Set.of(20000))
                .lines()
                .toList();
    }

    @Test
    void allIsDeniedFirstAndAnInnerRuleFollowsTheOneAroundIt() {
        assertThat(profile(Map.of(
                        Path.of("/w/.git/hooks"),
                        FileAccess.READ,
                        Path.of("/w/.env"),
                        FileAccess.NONE,
                        Path.of("/w"),
                        FileAccess.WRITE)))
                .startsWith("(version 1)", "(deny default)")
                .containsSubsequence(
                        "(allow file-read* (subpath \"/w\"))",
                        "(allow file-write* (subpath \"/w\"))",
                        "(deny file-read* (subpath \"/w/.env\"))",
                        "(deny file-write* (subpath \"/w/.env\"))",
                        "(allow file-read* (subpath \"/w/.git/hooks\"))",
                        "(deny file-write* (subpath \"/w/.git/hooks\"))",
                        "(deny file-write-unlink (literal \"/w\"))",
                        "(deny file-write-unlink (literal \"/w/.git\"))");
    }

    @Test
    void theNetworkIsTheProxyTheSessionsPortsAndItsOwnSockets() {
        assertThat(profile(Map.of()))
                .filteredOn(line -> line.contains("network"))
                .containsExactly(
                        "(allow file-read* file-write* network-bind network-outbound (subpath \"/cache/tmp\"))",
                        "(allow network-bind network-inbound (local ip \"localhost:20000\"))",
                        "(allow network-outbound (remote ip \"localhost:4000\"))",
                        "(allow network-outbound (remote ip \"localhost:20000\"))");
    }

    @Test
    void aNameStaysText() {
        assertThat(profile(Map.of(Path.of("/a\\\")) (allow default"), FileAccess.READ)))
                .contains("(allow file-read* (subpath \"/a\\\\\\\")) (allow default\"))");
    }
}
