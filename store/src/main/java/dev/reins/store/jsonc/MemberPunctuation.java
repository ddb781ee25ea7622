package dev.reins.store.jsonc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds the commas and spaces around the members of one object or array, for an edit that leaves comments alone. */
final class MemberPunctuation {
    /** The bytes from one offset up to another. */
    record ByteRange(int from, int to) {}

    private final byte[] bytes;
    private final JsoncNode container;
    private final List<JsoncNode> all;

    MemberPunctuation(byte[] bytes, JsoncNode container) {
        this.bytes = bytes;
        this.container = container;
        boolean array = container.json().isArray();
        this.all =
                new ArrayList<>(array ? container.items() : container.fields().values());
        all.sort(Comparator.comparingInt(member -> member.end));
    }

    /** Negative if there is no member. */
    int endOfLast() {
        return all.isEmpty() ? -1 : all.getLast().end;
    }

    /** Whether there are members, and all are on the line of the brackets. */
    boolean areOnOneLine() {
        boolean located = !all.isEmpty() && container.start >= 0;
        return located && text(container.start, container.end).indexOf('\n') < 0;
    }

    /** Where the comma is that follows an offset, past spaces and comments; negative if something else does. */
    int commaAfter(int from) {
        int at = from;
        while (at >= 0 && at < container.end) {
            if (bytes[at] == ',') {
                return at;
            } else if (bytes[at] == '/') {
                at = endOfComment(at);
            } else {
                at = Character.isWhitespace(bytes[at]) ? at + 1 : -1;
            }
        }
        return -1;
    }

    private int endOfComment(int start) {
        boolean block = bytes[start + 1] == '*';
        int at = start + 2;
        while (block ? bytes[at] != '*' || bytes[at + 1] != '/' : bytes[at] != '\n' && bytes[at] != '\r') {
            at++;
        }
        return block ? at + 2 : at;
    }

    /** The bytes that go when a member is removed, the last range first: one comma, and its line if nothing else is on that. */
    List<ByteRange> rangesToRemove(JsoncNode member) {
        if (member.head < 0) {
            return List.of(new ByteRange(-1, -1));
        }
        int index = all.indexOf(member);
        int comma = commaAfter(member.end);
        boolean adjoins = comma >= 0 && text(member.end, comma).isBlank();
        int from = member.head;
        int to = adjoins ? comma + 1 : member.end;
        if (text(container.start + 1, from).isBlank()
                && text(to, container.end - 1).isBlank()) {
            return List.of(new ByteRange(container.start + 1, container.end - 1));
        }
        int before = spacesFrom(from - 1, -1) + 1;
        int after = spacesFrom(to, 1);
        if (bytes[before - 1] == '\n' && (bytes[after] == '\n' || (bytes[after] == '\r' && bytes[after + 1] == '\n'))) {
            from = before;
            to = after + (bytes[after] == '\r' ? 2 : 1);
        } else if (bytes[before - 1] == '\n' || (index == 0 && adjoins)) {
            to = after;
        } else {
            from = before;
        }
        List<ByteRange> cuts = new ArrayList<>(List.of(new ByteRange(from, to)));
        if (comma >= 0 && !adjoins) {
            cuts.addFirst(new ByteRange(comma, comma + 1));
        } else if (comma < 0 && index > 0) {
            int earlier = commaAfter(all.get(index - 1).end);
            cuts.add(new ByteRange(earlier, earlier + 1));
        }
        return cuts;
    }

    private int spacesFrom(int start, int step) {
        int at = start;
        while (bytes[at] == ' ' || bytes[at] == '\t') {
            at += step;
        }
        return at;
    }

    private String text(int from, int to) {
        return new String(bytes, from, to - from, UTF_8);
    }
}
