package dev.reins.changes;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How much of one file's change has been taken back line by line. Paths are raw, and lines count from 0.
 *
 * @param turn the one that made the change or, of several, the last; 0 if none did
 * @param oldPath where the file was before, which is {@code path} unless it was renamed
 * @param whole whether all of it has been, with its mode and its name
 * @param restored the old version's lines that are back
 * @param dropped the new version's lines that are gone
 * @param kept what the new version has become by that
 */
record PartialRevert(
        int turn,
        String oldPath,
        String path,
        FileVersion from,
        FileVersion to,
        boolean whole,
        BitSet restored,
        BitSet dropped,
        FileVersion kept) {

    /** The change with nothing taken back. */
    static PartialRevert none(int turn, String oldPath, String path, FileVersion from, FileVersion to) {
        return new PartialRevert(turn, oldPath, path, from, to, false, new BitSet(), new BitSet(), to);
    }

    PartialRevert withNone() {
        return none(turn, oldPath, path, from, to);
    }

    PartialRevert withAll() {
        return new PartialRevert(turn, oldPath, path, from, to, true, new BitSet(), new BitSet(), from);
    }

    PartialRevert with(BitSet oldLines, BitSet newLines, FileVersion result) {
        return new PartialRevert(turn, oldPath, path, from, to, false, oldLines, newLines, result);
    }

    boolean isNone() {
        return !whole && restored.isEmpty() && dropped.isEmpty();
    }

    /** The moves that lead from this state of the change to another. */
    List<VersionMove> movesTo(PartialRevert next) {
        return Stream.of(oldPath, path)
                .distinct()
                .map(each -> new VersionMove(each, versionAt(each), next.versionAt(each)))
                .filter(move -> !move.from().equals(move.to()))
                .toList();
    }

    private FileVersion versionAt(String place) {
        return place.equals(whole ? oldPath : path) ? kept : FileVersion.ABSENT;
    }

    /** The text of the new version with these lines taken back. */
    static String keptText(List<String> old, List<Hunk> hunks, BitSet restored, BitSet dropped) {
        List<Hunk> kept = new ArrayList<>();
        for (Hunk hunk : hunks) {
            List<String> lines = new ArrayList<>();
            IntStream.range(hunk.start(), hunk.end()).filter(restored::get).forEach(line -> lines.add(old.get(line)));
            IntStream.range(hunk.newStart(), hunk.newEnd())
                    .filter(line -> !dropped.get(line))
                    .forEach(line -> lines.add(hunk.lines().get(line - hunk.newStart())));
            kept.add(new Hunk(hunk.start(), hunk.end(), hunk.newStart(), lines));
        }
        List<String> lines = Hunk.apply(old, kept);
        String lineBreak = lines.stream().anyMatch(line -> line.endsWith("\r\n")) ? "\r\n" : "\n";
        StringBuilder text = new StringBuilder();
        for (String line : lines) {
            // A restored last line that had no line break may now have others behind it.
            text.append(text.isEmpty() || text.charAt(text.length() - 1) == '\n' ? "" : lineBreak)
                    .append(line);
        }
        return text.toString();
    }
}
