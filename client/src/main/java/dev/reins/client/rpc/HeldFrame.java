package dev.reins.client.rpc;

import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.client.transport.Transport;
import java.time.Instant;

/** A frame of the agent's that has to wait. It is kept as text, since its parsed form takes several times the room. */
public record HeldFrame(Instant time, String text) {
    /** How much text may wait in one place: 64 MiB, or a quarter of a small heap. */
    public static final int MAX_CHARS = Math.min(64 << 20, 2 * Transport.MAX_FRAME_BYTES);

    public HeldFrame(Traffic traffic) {
        this(traffic.time(), traffic.text());
    }

    public Traffic traffic() {
        return new Traffic(time, Traffic.Source.AGENT, text, Json.parse(text));
    }
}
