package dev.reins.client.pattern;

import java.nio.file.FileSystems;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;

/** A pattern for paths: a plain beginning, which the caller finds on the disk, and names with wildcards below it. */
public final class Glob {
    private static final int STAR = -1;
    private static final int ANY = -2;
    private static final String SPECIAL = "\\*?[]{}";

    /** One name's code points and wildcards. */
    private record Name(List<Integer> parts) {
        static final Name ANY_DEPTH = new Name(List.of(STAR, STAR));

        boolean isPlain() {
            return !parts.contains(STAR) && !parts.contains(ANY);
        }

        String text() {
            StringBuilder text = new StringBuilder();
            parts.forEach(text::appendCodePoint);
            return text.toString();
        }

        boolean matches(Path name, boolean anyCase) {
            int[] points = composed(name.toString()).codePoints().toArray();
            Wildcards.Pairing fits = (at, in) -> {
                int part = parts.get(at);
                return part == ANY || part == points[in] || (anyCase && folded(part) == folded(points[in]));
            };
            return Wildcards.matches(parts.size(), points.length, at -> parts.get(at) == STAR, fits);
        }
    }

    private final String base;
    private final List<Name> names = new ArrayList<>();

    /** @throws IllegalArgumentException saying what is wrong with the pattern */
    public Glob(String pattern) {
        if (pattern.startsWith("!") || pattern.startsWith("$") || pattern.matches("(?s)~[^/].*")) {
            throw new IllegalArgumentException("a path cannot start with !, a variable or ~user."
                    + " Start it with ~/ for your home, or with ./ if that is the file's name");
        }
        List<String> plain = new ArrayList<>();
        for (String text : (pattern.endsWith("/") ? pattern + "**" : pattern).split("/", -1)) {
            Name name = name(text);
            if (names.isEmpty() && name.isPlain()) {
                plain.add(name.text());
            } else if (text.equals("..")) {
                throw new IllegalArgumentException("a path cannot have .. after a wildcard");
            } else if (!text.isEmpty() && !text.equals(".")) {
                names.add(name(composed(text)));
            }
        }
        base = String.join("/", plain) + (plain.isEmpty() ? "." : "/");
        try {
            FileSystems.getDefault().getPath(base);
        } catch (InvalidPathException e) {
            throw new IllegalArgumentException("the path is not valid: " + e.getReason(), e);
        }
    }

    /** The pattern that matches just this name. */
    public static String quote(String name) {
        StringBuilder quoted = new StringBuilder();
        for (int i = 0; i < name.length(); i++) {
            quoted.append(SPECIAL.indexOf(name.charAt(i)) >= 0 ? "\\" : "").append(name.charAt(i));
        }
        return quoted.toString();
    }

    private static Name name(String text) {
        List<Integer> parts = new ArrayList<>();
        int[] points = text.codePoints().toArray();
        for (int i = 0; i < points.length; i++) {
            switch (points[i]) {
                case '*' -> parts.add(STAR);
                case '?' -> parts.add(ANY);
                case '[', '{' ->
                    throw new IllegalArgumentException("a path has only the wildcards *, ** and ?."
                            + " Write a rule for each choice, or put \\ before a [ or { that is part of a name");
                case '\\' -> {
                    if (++i == points.length || SPECIAL.indexOf(points[i]) < 0) {
                        throw new IllegalArgumentException(
                                "a path is written with /, and \\ only stands before one of " + SPECIAL);
                    }
                    parts.add(points[i]);
                }
                default -> parts.add(points[i]);
            }
        }
        return new Name(parts);
    }

    /** macOS may spell an accented letter in two pieces. */
    private static String composed(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
    }

    private static int folded(int letter) {
        return Character.toLowerCase(Character.toUpperCase(letter));
    }

    /** Whether a path is a folder or lies in it, whatever their letter case and however their accents are spelled. */
    public static boolean isWithin(Path path, Path folder) {
        return path.startsWith(folder) || folded(path).startsWith(folded(folder));
    }

    private static String folded(Path path) {
        StringBuilder text = new StringBuilder();
        composed(path + "/").codePoints().forEach(letter -> text.appendCodePoint(folded(letter)));
        return text.toString();
    }

    /** What comes before the first wildcard, as a path: absolute, relative, or starting with {@code ~/}. */
    public String base() {
        return base;
    }

    /** How many names below the base a match may need. */
    public int depth() {
        return names.contains(Name.ANY_DEPTH) ? Integer.MAX_VALUE : names.size();
    }

    /**
     * Whether a path matches, given where the base leads.
     *
     * @param broadly whether it is enough that a folder above the path matches, in any letter case and spelling of accents
     */
    public boolean matches(Path base, Path path, boolean broadly) {
        if (broadly ? !isWithin(path, base) : !path.startsWith(base)) {
            return false;
        }
        int skipped = base.getNameCount();
        IntPredicate anyDepth = at -> at == names.size() || names.get(at).equals(Name.ANY_DEPTH);
        Wildcards.Pairing fits = (at, in) -> names.get(at).matches(path.getName(skipped + in), broadly);
        return Wildcards.matches(names.size() + (broadly ? 1 : 0), path.getNameCount() - skipped, anyDepth, fits);
    }
}
