package dev.reins.workbench.files;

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
    /** An at sign that continues a word is part of an address, except in scripts that put no spaces between words. */
    private static final Pattern MENTION =
            Pattern.compile("(?<![[\\p{L}\\p{N}_.+/@-]&&[^\\p{IsHan}\\p{IsHiragana}\\p{IsKatakana}]])@"
                    + "(?:\"(?<quoted>(?:\\\\[\"\\\\]|[^\"\\n])*+)(?<closed>\")?|(?<bare>(?:\\\\ |\\S)*+))");

    /** Punctuation, a possessive, or a line and column. */
    private static final Pattern LAST_EXTRA = Pattern.compile("(?:[\\p{P}`>]|['’]s|[:#]L?\\d+)$");

    private static final int MAX_PATH = 4096;
    private static final int MAX_EXTRAS = 8;

    /**
     * A mention that is being typed.
     *
     * @param start the index of its at sign
     * @param end where the text that a completion replaces ends
     * @param typed the path as far as the caret, without quotes
     */
    public record Typing(int start, int end, String typed) {}

    private Mentions() {}

    /** The mention under the caret. One whose closing quote is behind the caret is finished, and gives null. */
    public static @Nullable Typing at(String text, int caret) {
        Matcher mention = MENTION.matcher(text).region(text.lastIndexOf('\n', caret - 1) + 1, text.length());
        while (mention.find() && mention.start() < caret) {
            int start = mention.start();
            if (mention.group("bare") != null && caret <= mention.end()) {
                return new Typing(
                        start, mention.end(), text.substring(start + 1, caret).replace("\\ ", " "));
            } else if (mention.group("quoted") != null && caret <= mention.end("quoted")) {
                int end = mention.group("closed") != null ? mention.end() : Math.max(caret, start + 2);
                return new Typing(start, end, unquote(text.substring(Math.min(start + 2, caret), caret)));
            }
        }
        return null;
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
        for (Matcher mention = MENTION.matcher(text); mention.find(); ) {
            String bare = mention.group("bare");
            Path path = bare == null
                    ? existing(unquote(mention.group("quoted")), workspace, home)
                    : forgiving(bare.replace("\\ ", " "), workspace, home);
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

    /** A word of punctuation alone is prose, although {@code ..} and {@code /} exist. */
    private static @Nullable Path forgiving(String word, Path workspace, Path home) {
        String rest = word.length() > MAX_PATH ? "" : word;
        for (int i = 0; i <= MAX_EXTRAS && !rest.matches("[\\p{Punct}]*"); i++) {
            Path path = existing(rest, workspace, home);
            Matcher extra = LAST_EXTRA.matcher(rest);
            if (path != null || !extra.find()) {
                return path;
            }
            rest = rest.substring(0, extra.start());
        }
        return null;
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
