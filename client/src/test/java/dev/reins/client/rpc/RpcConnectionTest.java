package dev.reins.client.rpc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.transport.Transport;
import java.lang.reflect.Proxy;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class RpcConnectionTest {
    @Test
    void aCallWhoseReplyCouldNotBeTakenInFailsWithTheConnection() {
        RpcConnection connection =
                new RpcConnection(new Object(), Clock.systemUTC(), idle(RpcConnection.FrameHandler.class), null);
        AtomicReference<Transport.Receiver> wire = new AtomicReference<>();
        connection.open(receiver -> {
            wire.set(receiver);
            return idle(Transport.Channel.class);
        });
        List<AcpException> failures = new ArrayList<>();
        connection.call("session/new", Json.object(), traffic -> {}, (result, failure) -> {
            if (failure == null) {
                throw new OutOfMemoryError();
            }
            failures.add(failure);
        });

        assertThatThrownBy(() -> wire.get().frame("{\"id\":0,\"result\":{}}")).isInstanceOf(OutOfMemoryError.class);
        wire.get().closed("It could not be taken in.", null);

        assertThat(failures).singleElement().asString().contains("could not be taken in");
    }

    private static <T> T idle(Class<T> type) {
        return type.cast(
                Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, (self, method, args) -> null));
    }
}
