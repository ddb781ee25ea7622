package dev.reins.client.framing;

import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;

/**
 * Puts a frame together from pieces, for a transport that marks the end of each frame itself. Line breaks become spaces, which
 * is all that they can be in JSON. Limit and decoding are those of {@link LineSplitter}. One thread at a time may use it.
 */
public final class FrameAssembler {
    private final LineSplitter line;

    public FrameAssembler(int limit, Consumer<String> frames, ObjLongConsumer<String> oversized) {
        line = LineSplitter.skipping(limit, text -> frames.accept(text.stripTrailing()), oversized);
    }

    /** Takes the first {@code length} bytes, and may change them. */
    public void add(byte[] bytes, int length) {
        for (int i = 0; i < length; i++) {
            if (bytes[i] == '\n' || bytes[i] == '\r') {
                bytes[i] = ' ';
            }
        }
        line.feed(bytes, length);
    }

    /** Delivers the frame, unless it is blank. */
    public void end() {
        line.endLine();
    }
}
