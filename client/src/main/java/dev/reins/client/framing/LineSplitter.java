package dev.reins.client.framing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Cuts bytes into lines and only then decodes them, so the result does not depend on how the bytes arrived. LF, CRLF
 * and a lone CR end a line. Blank lines and a byte order mark at a line's start are dropped, and bytes that are not
 * UTF-8 become U+FFFD. One thread at a time may use it.
 */
public final class LineSplitter {
    private static final int BLOCK_BYTES = 32 << 10;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long TOP_BITS = 0x8080808080808080L;

    private final int limit;
    private final Consumer<String> lines;
    private final @Nullable ObjLongConsumer<String> oversized;

    /** The unfinished line. Blocks, unlike a doubling array, take no more room than the line and are copied once. */
    private final List<byte[]> blocks = new ArrayList<>();

    private int held;
    private long lineBytes;

    /** The line so far is ASCII, which needs no decoding. */
    private boolean ascii = true;

    private @Nullable JsonOutline outline;

    private LineSplitter(int limit, Consumer<String> lines, @Nullable ObjLongConsumer<String> oversized) {
        this.limit = limit;
        this.lines = lines;
        this.oversized = oversized;
    }

    /** A splitter that keeps no line past {@code limit} bytes, and reports its {@link JsonOutline} and size instead. */
    public static LineSplitter skipping(int limit, Consumer<String> lines, ObjLongConsumer<String> oversized) {
        return new LineSplitter(limit, lines, oversized);
    }

    /** A splitter that cuts each line at a character, to at most {@code limit} bytes. */
    public static LineSplitter cutting(int limit, Consumer<String> lines) {
        return new LineSplitter(limit, lines, null);
    }

    /** Takes the first {@code length} bytes, and delivers the lines that they complete. */
    public void feed(byte[] bytes, int length) {
        ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        int start = 0;
        for (int end = lineEnd(bytes, words, 0, length); end < length; end = lineEnd(bytes, words, start, length)) {
            if (lineBytes == 0 && end - start <= limit) {
                deliver(decode(bytes, start, end));
            } else {
                append(bytes, start, end);
                endLine();
            }
            start = end + 1;
            ascii = true;
        }
        append(bytes, start, length);
    }

    /** Delivers the unfinished line, if there is one: for the end of the stream. */
    public void endLine() {
        JsonOutline skipped = outline;
        long size = lineBytes;
        outline = null;
        lineBytes = 0;
        if (skipped != null && oversized != null) {
            oversized.accept(skipped.text(), size);
        } else {
            deliver(takeLine());
        }
    }

    /** Passes printable ASCII eight bytes at a time, since the quick compiler does not vectorize a loop. */
    private int lineEnd(byte[] bytes, ByteBuffer words, int from, int to) {
        int at = from;
        while (at + Long.BYTES <= to) {
            long word = words.getLong(at);
            // Subtracting sets the top bit of a control character, and any other byte that has it is not ASCII.
            if (((word | (word - ' ' * EACH_BYTE)) & TOP_BITS) != 0) {
                break;
            }
            at += Long.BYTES;
        }
        for (; at < to; at++) {
            byte next = bytes[at];
            if (next <= '\r') {
                if (next == '\n' || next == '\r') {
                    return at;
                }
                ascii &= next >= 0;
            }
        }
        return to;
    }

    private void append(byte[] bytes, int from, int to) {
        lineBytes += to - from;
        if (lineBytes <= limit || oversized == null) {
            // One byte past the limit shows whether the cut would split a character.
            hold(bytes, from, from + Math.min(to - from, limit + 1 - held));
            return;
        }
        if (outline == null) {
            outline = new JsonOutline();
            for (int at = 0; at < held; at += BLOCK_BYTES) {
                outline.feed(blocks.get(at / BLOCK_BYTES), 0, Math.min(BLOCK_BYTES, held - at));
            }
            release();
        }
        outline.feed(bytes, from, to);
    }

    private void hold(byte[] bytes, int from, int to) {
        for (int at = from; at < to; ) {
            if (held == blocks.size() * BLOCK_BYTES) {
                blocks.add(new byte[BLOCK_BYTES]);
            }
            int count = Math.min(to - at, BLOCK_BYTES - held % BLOCK_BYTES);
            System.arraycopy(bytes, at, blocks.get(held / BLOCK_BYTES), held % BLOCK_BYTES, count);
            at += count;
            held += count;
        }
    }

    private String takeLine() {
        byte[] line = new byte[held];
        for (int at = 0; at < held; at += BLOCK_BYTES) {
            System.arraycopy(blocks.get(at / BLOCK_BYTES), 0, line, at, Math.min(BLOCK_BYTES, held - at));
        }
        release();
        return decode(line, 0, Utf8.headLength(line, limit));
    }

    private void release() {
        held = 0;
        while (blocks.size() > 1) {
            blocks.removeLast();
        }
    }

    private String decode(byte[] bytes, int from, int to) {
        if (ascii) {
            return new String(bytes, from, to - from, ISO_8859_1);
        }
        boolean byteOrderMark = to - from >= 3 && Arrays.equals(bytes, from, from + 3, BYTE_ORDER_MARK, 0, 3);
        int start = byteOrderMark ? from + 3 : from;
        return new String(bytes, start, to - start, UTF_8);
    }

    private void deliver(String line) {
        if (!line.isBlank()) {
            lines.accept(line);
        }
    }
}
