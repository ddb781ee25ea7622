package dev.reins.sessions.files;

import dev.reins.store.input.TypedText;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads and writes the {@code @path} and {@code @"a path"} by which a prompt names files. */
public final class Mentions {
    /** An at sign of either width, and then a quoted path, or the run of characters that a bare path begins. */
    private static final Pattern MENTION = Pattern.compile(
            "[@＠]" + "(?:\"(?<quoted>(?:\\\\[\"\\\\]|[^\"\\n])*+)(?<closed>\")?|(?=(?<bare>(?:\\\\ |\\S){0,1024}+)))");

    /** These end a path at once, as the start of a line number or range does. Other signs do only if no word follows. */
    private static final String SEPARATORS = ",;:#)]}>?!'\"`";

    private static final Pattern WIDE_PUNCTUATION = Pattern.compile("[\\p{P}\\p{Z}]");
    private static final int MAX_PATH = 4096;
    private static final int MAX_ENDS = 128;

    /**
     * A mention that is being typed.
     *
     * @param start the index of its at sign
     * @param end where the text that a completion replaces ends
     * @param typed the path as far as the caret, without quotes
     */
    public record OpenMention(int start, int end, String typed) {}

    private Mentions() {}

    /** The mention under the caret. One whose closing quote is behind the caret is finished, and gives null. */
    public static @Nullable OpenMention at(String text, int caret) {
        OpenMention typing = null;
        Matcher mention = MENTION.matcher(text).region(text.lastIndexOf('\n', caret - 1) + 1, text.length());
        while (findNext(mention, text) && mention.start() < caret) {
            int start = mention.start();
            if (mention.group("bare") != null && caret <= mention.end("bare")) {
                String typed = text.substring(start + 1, caret);
                int end = caret;
                while (end < mention.end("bare") && !beginsProse(text.codePointAt(end))) {
                    end++;
                }
                typing = typed.codePoints().anyMatch(Mentions::isWidePunctuation)
                        ? null
                        : new OpenMention(start, end, typed.replace("\\ ", " "));
            } else if (mention.group("quoted") != null && caret <= mention.end("quoted")) {
                int end = mention.group("closed") != null ? mention.end() : Math.max(caret, start + 2);
                return new OpenMention(start, end, unquote(text.substring(Math.min(start + 2, caret), caret)));
            }
        }
        return typing;
    }

    /** An at sign that continues a word is part of an address, except in scripts that put no spaces between words. */
    private static boolean findNext(Matcher mention, String text) {
        while (mention.find()) {
            int before = mention.start() == 0 ? ' ' : text.codePointBefore(mention.start());
            if (TypedText.isUnspaced(before) || !(Character.isLetterOrDigit(before) || "_.+/@-".indexOf(before) >= 0)) {
                return true;
            }
        }
        return false;
    }

    /** The mention that {@link #in} reads as this path. */
    public static String spell(String path) {
        String literal = path.startsWith("~") ? "./" + path : path;
        return literal.matches("[^\\s\"\\\\]*[\\p{L}\\p{N}/]")
                ? "@" + literal
                : "@\"" + literal.replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
    }

    /** The existing files and folders that a prompt mentions, in order and each once. */
    public static List<Path> in(String text, Path workspace, Path home) {
        Map<Path, Path> found = new LinkedHashMap<>();
        for (Matcher mention = MENTION.matcher(text); findNext(mention, text); ) {
            String bare = mention.group("bare");
            Path path = bare == null
                    ? existing(unquote(mention.group("quoted")), workspace, home)
                    : longestPath(bare.replace("\\ ", " "), workspace, home);
            if (path != null) {
                try {
                    found.putIfAbsent(path.toRealPath(), path);
                } catch (IOException ignored) {
                    // It has just gone, so the word is left alone like any other.
                }
            }
        }
        return List.copyOf(found.values());
    }

    /** A file or folder as people type, drop or paste it; null if there is none. The text as it stands is tried first. */
    public static @Nullable Path path(String typed, Path workspace, Path home) {
        String text = typed.strip();
        List<String> readings = new ArrayList<>(List.of(typed, text));
        if (text.length() > 1 && text.startsWith("'") && text.endsWith("'")) {
            readings.add(text.substring(1, text.length() - 1).replace("'\\''", "'"));
        } else if (text.length() > 1 && text.startsWith("\"") && text.endsWith("\"")) {
            readings.add(text.substring(1, text.length() - 1));
            readings.add(unquote(readings.getLast()));
        } else {
            readings.add(text.replaceAll("\\\\(.)", "$1"));
        }
        for (String reading : readings) {
            Path path = existing(reading, workspace, home);
            if (path != null) {
                return path;
            }
        }
        return null;
    }

    /**
     * The longest start of a word that names a file, since punctuation, a line range or, with no space, the rest of the sentence
     * may follow. Punctuation alone is prose, although {@code ..} and {@code /} exist.
     */
    private static @Nullable Path longestPath(String word, Path workspace, Path home) {
        List<Integer> ends = new ArrayList<>();
        boolean named = false;
        for (int i = 0; i < word.length() && ends.size() < MAX_ENDS; ) {
            int last = word.codePointAt(i);
            i += Character.charCount(last);
            named |= !isAsciiPunctuation(last);
            if (named && mayEndAt(word, i)) {
                ends.add(i);
            }
        }
        for (int end : ends.reversed()) {
            Path path = existing(word.substring(0, end), workspace, home);
            if (path != null) {
                return path;
            }
        }
        return null;
    }

    /** A letter right after a slash begins the name of a file, which if it is missing does not stand for its folder. */
    private static boolean mayEndAt(String word, int index) {
        int after = index;
        while (after < word.length() && isAsciiPunctuation(word.charAt(after))) {
            if (SEPARATORS.indexOf(word.charAt(after++)) >= 0) {
                return true;
            }
        }
        if (after == word.length()) {
            return true;
        }
        int next = word.codePointAt(after);
        return beginsProse(next) && !(word.charAt(after - 1) == '/' && Character.isLetter(next));
    }

    private static boolean beginsProse(int c) {
        return TypedText.isUnspaced(c)
                || isWidePunctuation(c)
                || (c > 0x7F && Character.getType(c) == Character.OTHER_SYMBOL);
    }

    /** Punctuation and spaces beyond ASCII. */
    private static boolean isWidePunctuation(int c) {
        return c > 0x7F && WIDE_PUNCTUATION.matcher(Character.toString(c)).matches();
    }

    private static boolean isAsciiPunctuation(int c) {
        return c > ' ' && c < 0x7F && !Character.isLetterOrDigit(c);
    }

    private static @Nullable Path existing(String name, Path workspace, Path home) {
        if (name.isBlank() || name.length() > MAX_PATH) {
            return null;
        }
        try {
            Path path;
            if (name.startsWith("file:/")) {
                String local =
                        name.replaceFirst("^file://localhost/", "file:///").replace(" ", "%20");
                path = Path.of(URI.create(URI.create(local).toASCIIString()));
            } else if (name.equals("~") || name.startsWith("~/")) {
                path = home.resolve("." + name.substring(1));
            } else {
                path = workspace.resolve(name);
            }
            if (!Files.isRegularFile(path) && !Files.isDirectory(path)) {
                return null;
            }
            // After a link, ".." leads somewhere else than its spelling says.
            return name.contains("..") ? path.toRealPath() : path.normalize();
        } catch (IllegalArgumentException | IOException e) {
            return null;
        }
    }

    private static String unquote(String quoted) {
        return quoted.replaceAll("\\\\([\"\\\\])", "$1");
    }
}
