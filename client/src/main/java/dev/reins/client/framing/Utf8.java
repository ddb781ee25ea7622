package dev.reins.client.framing;

/** Finds the boundaries of characters in UTF-8 bytes. */
public final class Utf8 {
    private Utf8() {}

    /** Whether the byte is inside a character, so that no cut may fall just before it. */
    public static boolean continues(byte next) {
        return (next & 0xC0) == 0x80;
    }

    /** The length of the longest start of the bytes that has at most {@code limit} of them and splits no character. */
    public static int headLength(byte[] bytes, int limit) {
        if (bytes.length <= limit) {
            return bytes.length;
        }
        int length = limit;
        while (length > 0 && length > limit - 3 && continues(bytes[length])) {
            length--;
        }
        return length;
    }
}
