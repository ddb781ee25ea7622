package dev.reins.sessions.undo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.changes.Changes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** As much of a diff as a screen can take. */
public final class DiffExcerpt {
    private static final int MAX_BYTES = 512 << 10;

    private DiffExcerpt() {}

    public static String of(Changes changes) {
        ByteArrayOutputStream head = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
                super.write(bytes, offset, Math.clamp(MAX_BYTES - size(), 0, length));
            }
        };
        try {
            changes.writeReadable(head);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return head.toString(UTF_8)
                + (head.size() < MAX_BYTES ? "" : "\n\\ The diff is cut here. `reins diff` prints all of it.\n");
    }
}
