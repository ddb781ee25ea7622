package dev.reins.client.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.framing.Utf8;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;

/**
 * The end of a command's output, within a limit of bytes. Its terminal's lock guards it.
 *
 * <p>Bytes are decoded before they are kept, so that the limit holds for the text that the agent gets, in which one bad
 * byte has become three, and so that half a character waits for its other half.
 */
final class OutputTail {
    private final int limit;
    private final CharsetDecoder decoder = UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
    private ByteBuffer undecoded = ByteBuffer.allocate(0);

    /** Grows to the limit, and only then wraps around. Byte number n of the output is at n modulo its length. */
    private byte[] ring = new byte[0];

    private long total;

    OutputTail(int limit) {
        this.limit = limit;
    }

    /** Takes the first {@code length} bytes, and returns the characters that they complete. */
    String append(byte[] bytes, int length) {
        ByteBuffer joined = ByteBuffer.allocate(undecoded.remaining() + length);
        undecoded = joined.put(undecoded).put(bytes, 0, length).flip();
        return decode(false);
    }

    /** Gives up on an unfinished character, and returns what stands for it. */
    String flush() {
        String text = decode(true);
        decoder.reset();
        return text;
    }

    private String decode(boolean last) {
        CharBuffer chars = CharBuffer.allocate(undecoded.remaining());
        decoder.decode(undecoded, chars, last);
        String text = chars.flip().toString();
        keep(text.getBytes(UTF_8));
        return text;
    }

    private void keep(byte[] bytes) {
        if (ring.length < limit && total + bytes.length > ring.length) {
            ring = Arrays.copyOf(ring, (int) Math.min(limit, Math.max(total + bytes.length, 2L * ring.length)));
        }
        for (int from = Math.max(0, bytes.length - limit); from < bytes.length; ) {
            int at = (int) ((total + from) % ring.length);
            int count = Math.min(bytes.length - from, ring.length - at);
            System.arraycopy(bytes, from, ring, at, count);
            from += count;
        }
        total += bytes.length;
    }

    boolean truncated() {
        return total > limit;
    }

    String text() {
        if (!truncated() || limit == 0) {
            return new String(ring, 0, (int) Math.min(total, limit), UTF_8);
        }
        int oldest = (int) (total % limit);
        byte[] bytes = new byte[limit];
        System.arraycopy(ring, oldest, bytes, 0, limit - oldest);
        System.arraycopy(ring, 0, bytes, limit - oldest, oldest);
        int start = 0;
        while (start < limit && Utf8.continues(bytes[start])) {
            start++;
        }
        return new String(bytes, start, limit - start, UTF_8);
    }
}
