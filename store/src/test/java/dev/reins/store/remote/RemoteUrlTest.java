package dev.reins.store.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.transport.RemoteAgent;
import dev.reins.store.home.Folders;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.UsageException;
import dev.reins.store.masking.Masker;
import dev.reins.store.remote.RemoteUrl.RoomSeat;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Nothing here connects. */
class RemoteUrlTest {
    private static final RoomSeat SEAT = new RoomSeat("r", "me", null, null);

    private final List<String> warnings = new ArrayList<>();

    private RemoteAgent reach(String url, RoomSeat seat, boolean offline) {
        Map<String, String> env = Map.of("REINS_TOKEN", "a-long-secret");
        return new RemoteUrl(url, seat)
                .withToken(new ProcessEnvironment(
                        Folders.of(env, Path.of("/nowhere")),
                        env,
                        Map.of(),
                        null,
                        List.of(),
                        offline,
                        Clock.systemUTC(),
                        new Masker(env),
                        warnings::add));
    }

    @Test
    void theSeatGoesIntoAUrlThatHasAtMostAToken() {
        assertThat(reach("ws://127.0.0.1:1/acp?token=t", SEAT, true).uri()).hasQuery("token=t&session=r&peer_id=me");
        assertThat(reach("ws://localhost/acp", new RoomSeat("r", null, null, null), true)
                        .uri()
                        .getQuery())
                .matches("session=r&peer_id=reins-\\p{XDigit}{8}");
        assertThat(warnings).isEmpty();
    }

    @Test
    void anyOtherQueryIsUsedAsItIs() {
        assertThat(reach("ws://[::1]/acp?mux=m&peer_id=p", SEAT, true).uri()).hasQuery("mux=m&peer_id=p");
        assertThat(warnings).singleElement().asString().contains("used as it is");
    }

    @Test
    void theTokenDoesNotLeaveTheMachineWithoutTls() {
        reach("wss://hub.invalid/acp", RoomSeat.NONE, false);
        assertThat(warnings).isEmpty();
        reach("ws://hub.invalid/acp", RoomSeat.NONE, false);
        assertThat(warnings).singleElement().asString().startsWith("REINS_TOKEN is not sent");
    }

    @Test
    void offlineAllowsLoopbackOnly() {
        assertThatThrownBy(() -> reach("wss://hub.invalid/acp", RoomSeat.NONE, true))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("--offline");
    }
}
