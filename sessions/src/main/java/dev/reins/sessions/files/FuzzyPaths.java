package dev.reins.sessions.files;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Paths, laid out to be searched on every key. Any thread may search.
 *
 * <p>A search first finds the paths that have the typed letters in their order, among those of the search before if it only adds
 * to that. It then makes a pass over them for each kind of match, best first, and stops when it has enough. A folder is read once
 * a pass, however many files it has.
 */
final class FuzzyPaths {
    /** Best first. */
    private enum MatchKind {
        WHOLE_NAME,
        START_OF_NAME,
        IN_NAME,
        IN_FOLDER,
        SCATTERED_IN_NAME,
        SCATTERED_IN_PATH
    }

    private record RankedPath(String path, boolean hidden, int depth) implements Comparable<RankedPath> {
        static RankedPath of(String path) {
            int depth = path.length() - path.replace("/", "").length();
            return new RankedPath(path, path.startsWith(".") || path.contains("/."), depth);
        }

        @Override
        public int compareTo(RankedPath other) {
            if (hidden != other.hidden) {
                return hidden ? 1 : -1;
            }
            return depth != other.depth ? depth - other.depth : path.compareTo(other.path);
        }
    }

    /** The files that match a text in any way. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Candidates(String wanted, int[] files) {}

    /** In the order that decides between equal matches. */
    private final String[] paths;

    private final PackedTexts names;
    private final int[] folderOf;

    /** Each is empty or ends in a slash. */
    private final PackedTexts folders;

    private final Candidates everything;
    private volatile Candidates latest;

    FuzzyPaths(Collection<String> all) {
        paths = all.stream().map(RankedPath::of).sorted().map(RankedPath::path).toArray(String[]::new);
        folderOf = new int[paths.length];
        List<String> ends = new ArrayList<>();
        Map<String, Integer> numbers = new LinkedHashMap<>();
        for (int i = 0; i < paths.length; i++) {
            String path = fold(paths[i]);
            int cut = path.lastIndexOf('/') + 1;
            ends.add(path.substring(cut));
            folderOf[i] = numbers.computeIfAbsent(path.substring(0, cut), _ -> numbers.size());
        }
        names = new PackedTexts(ends);
        folders = new PackedTexts(List.copyOf(numbers.keySet()));
        everything = new Candidates("", IntStream.range(0, paths.length).toArray());
        latest = everything;
    }

    List<String> find(String typed, int limit) {
        String wanted = fold(typed.startsWith("./") ? typed.substring(2) : typed);
        if (wanted.isEmpty()) {
            return Arrays.stream(paths).limit(limit).toList();
        }
        int cut = wanted.lastIndexOf('/') + 1;
        PackedTexts.Needle whole = new PackedTexts.Needle(wanted);
        PackedTexts.Needle tail = new PackedTexts.Needle(wanted.substring(cut));
        boolean[] inHead = folders.endIn(wanted.substring(0, cut));
        int[] candidates = candidates(wanted, whole);
        Set<String> found = new LinkedHashSet<>();
        for (MatchKind match : MatchKind.values()) {
            if (found.size() >= limit) {
                break;
            }
            IntPredicate test = switch (match) {
                case WHOLE_NAME -> file -> names.hasStem(file, tail) && inHead[folderOf[file]];
                case START_OF_NAME -> file -> names.startsWith(file, tail) && inHead[folderOf[file]];
                case IN_NAME -> file -> names.contains(file, tail) && inHead[folderOf[file]];
                case IN_FOLDER -> {
                    boolean[] holds = folders.contain(whole);
                    yield file -> holds[folderOf[file]];
                }
                case SCATTERED_IN_NAME -> file -> inHead[folderOf[file]] && names.completes(file, tail, 0);
                case SCATTERED_IN_PATH -> _ -> true;
            };
            for (int file : candidates) {
                if (test.test(file) && found.add(paths[file]) && found.size() >= limit) {
                    break;
                }
            }
        }
        return List.copyOf(found);
    }

    private int[] candidates(String wanted, PackedTexts.Needle whole) {
        Candidates before = latest;
        int[] among = (wanted.startsWith(before.wanted()) ? before : everything).files();
        int[] reached = folders.reach(whole);
        int[] kept = new int[among.length];
        int count = 0;
        for (int file : among) {
            if (names.completes(file, whole, reached[folderOf[file]])) {
                kept[count++] = file;
            }
        }
        int[] files = Arrays.copyOf(kept, count);
        latest = new Candidates(wanted, files);
        return files;
    }

    /** Keyboards type composed accents, and some file systems keep them apart. */
    private static String fold(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }
}
