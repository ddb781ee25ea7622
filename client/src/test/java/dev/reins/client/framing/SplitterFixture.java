package dev.reins.client.framing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Feeds a splitter, and collects what comes out. */
abstract class SplitterFixture {
    final List<String> seen = new ArrayList<>();

    LineSplitter skipping(int limit) {
        return LineSplitter.skipping(limit, seen::add, (outline, size) -> seen.add(size + " " + outline));
    }

    List<String> split(LineSplitter splitter, byte[] bytes, List<Integer> cuts) {
        seen.clear();
        for (int at = 0, turn = 0; at < bytes.length; turn++) {
            int length = Math.min(bytes.length - at, cuts.get(turn % cuts.size()));
            splitter.feed(Arrays.copyOfRange(bytes, at, at + length), length);
            at += length;
        }
        splitter.endLine();
        return List.copyOf(seen);
    }

    List<String> split(LineSplitter splitter, String text) {
        return split(splitter, text.getBytes(UTF_8), List.of(10_000));
    }
}
