package dev.reins.workbench.files;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Paths, laid out to be searched on every key. Immutable.
 *
 * <p>A search reads each folder once, however many files it has, and reads a name only if a bit set of its letters says that it
 * could match.
 */
final class Names {
    /** Best first. */
    private enum Match {
        WHOLE_NAME,
        START_OF_NAME,
        IN_NAME,
        IN_FOLDER,
        SCATTERED_IN_NAME,
        SCATTERED_IN_PATH
    }

    private record Sorted(String path, boolean hidden, int depth) implements Comparable<Sorted> {
        static Sorted of(String path) {
            int depth = path.length() - path.replace("/", "").length();
            return new Sorted(path, path.startsWith(".") || path.contains("/."), depth);
        }

        @Override
        public int compareTo(Sorted other) {
            if (hidden != other.hidden) {
                return hidden ? 1 : -1;
            }
            return depth != other.depth ? depth - other.depth : path.compareTo(other.path);
        }
    }

    /** In the order that decides between equal matches. */
    private final String[] paths;

    private final String[] names;
    private final long[] nameLetters;
    private final int[] folderOf;

    /** Each is empty or ends in a slash. */
    private final String[] folders;

    private final long[] folderLetters;

    Names(Collection<String> all) {
        paths = all.stream().map(Sorted::of).sorted().map(Sorted::path).toArray(String[]::new);
        names = new String[paths.length];
        nameLetters = new long[paths.length];
        folderOf = new int[paths.length];
        Map<String, Integer> numbers = new LinkedHashMap<>();
        for (int i = 0; i < paths.length; i++) {
            String path = fold(paths[i]);
            int cut = path.lastIndexOf('/') + 1;
            names[i] = path.substring(cut);
            nameLetters[i] = letters(names[i]);
            folderOf[i] = numbers.computeIfAbsent(path.substring(0, cut), _ -> numbers.size());
        }
        folders = numbers.keySet().toArray(String[]::new);
        folderLetters = Arrays.stream(folders).mapToLong(Names::letters).toArray();
    }

    List<String> find(String typed, int limit) {
        String wanted = fold(typed.startsWith("./") ? typed.substring(2) : typed);
        if (wanted.isEmpty()) {
            return Arrays.stream(paths).limit(limit).toList();
        }
        Search search = new Search(wanted, limit);
        for (int file = 0; file < paths.length; file++) {
            if ((search.needed[0] & ~(nameLetters[file] | folderLetters[folderOf[file]])) == 0) {
                search.consider(file);
            }
        }
        return search.found.stream().flatMap(List::stream).limit(limit).toList();
    }

    private final class Search {
        private final char[] chars;
        private final String wanted;
        private final int limit;

        /** What is wanted up to its last slash, and after it. */
        private final String head;

        private final String tail;
        private final long tailLetters;

        /** The letters of what is wanted, from each index on. */
        private final long[] needed;

        /** For each folder, one more than the number of wanted letters that it has in order; 0 until it is read. */
        private final int[] reached = new int[folders.length];

        private final boolean[] holdsAll = new boolean[folders.length];
        private final boolean[] endsInHead = new boolean[folders.length];
        private final List<List<String>> found = new ArrayList<>();

        /** Only a match of a lower ordinal can still get into the result. */
        private int bar = Match.values().length;

        Search(String wanted, int limit) {
            this.wanted = wanted;
            this.limit = limit;
            chars = wanted.toCharArray();
            head = wanted.substring(0, wanted.lastIndexOf('/') + 1);
            tail = wanted.substring(head.length());
            tailLetters = letters(tail);
            needed = new long[chars.length + 1];
            for (int i = chars.length - 1; i >= 0; i--) {
                needed[i] = needed[i + 1] | bit(chars[i]);
            }
            for (int i = 0; i < bar; i++) {
                found.add(new ArrayList<>());
            }
        }

        void consider(int file) {
            Match match = match(file);
            if (match != null && counts(match)) {
                List<String> equals = found.get(rank(match));
                equals.add(paths[file]);
                bar = equals.size() >= limit ? rank(match) : bar;
            }
        }

        private boolean counts(Match match) {
            return rank(match) < bar;
        }

        private @Nullable Match match(int file) {
            int folder = folderOf[file];
            if (reached[folder] == 0) {
                read(folder);
            }
            boolean scattered = false;
            if (endsInHead[folder] && (tailLetters & ~nameLetters[file]) == 0) {
                String name = names[file];
                if (name.startsWith(tail)) {
                    boolean whole = name.length() == tail.length() || name.charAt(tail.length()) == '.';
                    return whole && !tail.isEmpty() ? Match.WHOLE_NAME : Match.START_OF_NAME;
                }
                scattered = counts(Match.IN_NAME) && advance(name, head.length()) == chars.length;
                if (scattered && name.contains(tail)) {
                    return Match.IN_NAME;
                }
            }
            if (holdsAll[folder]) {
                return Match.IN_FOLDER;
            } else if (scattered) {
                return Match.SCATTERED_IN_NAME;
            }
            int from = reached[folder] - 1;
            return counts(Match.SCATTERED_IN_PATH)
                            && (needed[from] & ~nameLetters[file]) == 0
                            && advance(names[file], from) == chars.length
                    ? Match.SCATTERED_IN_PATH
                    : null;
        }

        private void read(int folder) {
            int count = counts(Match.IN_FOLDER) ? advance(folders[folder], 0) : 0;
            reached[folder] = count + 1;
            holdsAll[folder] = count == chars.length && folders[folder].contains(wanted);
            endsInHead[folder] = folders[folder].endsWith(head);
        }

        /** How far the wanted letters get, from an index, when each is looked for after the last. */
        private int advance(String text, int from) {
            int next = from;
            for (int i = 0, length = text.length(); i < length && next < chars.length; i++) {
                if (text.charAt(i) == chars[next]) {
                    next++;
                }
            }
            return next;
        }
    }

    @SuppressWarnings("EnumOrdinal") // The order of the constants is their meaning.
    private static int rank(Match match) {
        return match.ordinal();
    }

    /** Keyboards type composed accents, and some file systems keep them apart. */
    private static String fold(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }

    private static long letters(String text) {
        long bits = 0;
        for (int i = 0; i < text.length(); i++) {
            bits |= bit(text.charAt(i));
        }
        return bits;
    }

    private static long bit(char letter) {
        return 1L << (letter >= 'a' && letter <= 'z' ? letter - 'a' : 26 + letter % 38);
    }
}
