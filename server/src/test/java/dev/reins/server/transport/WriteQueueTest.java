package dev.reins.server.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.reins.client.json.Json;
import dev.reins.server.peer.EncodedMessage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class WriteQueueTest {
    private final WriteQueue writeQueue = new WriteQueue(PeerTimeouts.USUAL);
    private final List<Integer> written = new ArrayList<>();

    private void add(int count, int mebibytes) {
        EncodedMessage message = EncodedMessage.notification("_large", Json.of("x".repeat(mebibytes << 20)));
        for (int i = 0; i < count; i++) {
            writeQueue.add(message);
        }
    }

    private void drain() throws IOException {
        writeQueue.finish();
        writeQueue.drainTo(new WriteQueue.MessageSink() {
            @Override
            public CompletableFuture<?> write(List<byte[]> messages) {
                messages.forEach(message -> written.add(message.length >> 20));
                return CompletableFuture.allOf();
            }

            @Override
            public CompletableFuture<?> keepAlive() {
                return CompletableFuture.allOf();
            }
        });
    }

    @Test
    void aPeerThatFallsTooFarBehindIsDroppedAndHoldsNoMemory() {
        add(40, 1);
        assertThat(writeQueue.backlog()).isZero();
        assertThatThrownBy(this::drain)
                .isInstanceOf(WriteQueue.PeerStalledException.class)
                .hasMessageContaining("32 MiB");
        assertThat(written).isEmpty();
    }

    @Test
    void oneHugeMessageDropsNobody() throws IOException {
        add(1, 40);
        add(2, 1);
        drain();
        assertThat(written).containsExactly(40, 1, 1);
    }
}
