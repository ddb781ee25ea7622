package dev.reins.cli.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Reads a fuzzer's bytes as choices, so that any bytes make a plausible input. Once they run out, each choice is 0. */
final class FuzzInput {
    private final byte[] bytes;
    private int at;

    FuzzInput(byte[] bytes) {
        this.bytes = bytes;
    }

    boolean hasMore() {
        return at < bytes.length;
    }

    int below(int bound) {
        return (bound > 256 ? next() << 8 | next() : next()) % bound;
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    /** Up to so many pieces: mostly words, and else a few of the bytes themselves. */
    byte[] bytes(List<String> words, int most) {
        var out = new ByteArrayOutputStream();
        for (int left = below(most + 1); left > 0 && hasMore(); left--) {
            out.writeBytes(below(8) > 0 ? pick(words).getBytes(UTF_8) : raw(below(5)));
        }
        return out.toByteArray();
    }

    String text(List<String> words, int most) {
        return new String(bytes(words, most), UTF_8);
    }

    /** The text in short pieces, which may part a surrogate pair. */
    List<String> cut(String text) {
        List<String> pieces = new ArrayList<>();
        for (int from = 0; from < text.length(); from += pieces.getLast().length()) {
            pieces.add(text.substring(from, Math.min(text.length(), from + 1 + below(24))));
        }
        return pieces;
    }

    List<byte[]> cut(byte[] whole) {
        List<byte[]> pieces = new ArrayList<>();
        for (int from = 0; from < whole.length; from += pieces.getLast().length) {
            pieces.add(Arrays.copyOfRange(whole, from, Math.min(whole.length, from + 1 + below(24))));
        }
        return pieces;
    }

    private byte[] raw(int most) {
        int from = at;
        at = Math.min(bytes.length, at + most);
        return Arrays.copyOfRange(bytes, from, at);
    }

    private int next() {
        return hasMore() ? bytes[at++] & 0xFF : 0;
    }
}
