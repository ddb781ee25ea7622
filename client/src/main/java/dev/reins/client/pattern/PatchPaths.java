package dev.reins.client.pattern;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the files that the text of a patch changes. */
public final class PatchPaths {
    private static final Pattern ENVELOPE =
            Pattern.compile("\\*\\*\\* (?:(?:Add|Update|Delete) File|Move to):(.*)", Pattern.DOTALL);
    private static final Pattern GIT_HEADER = Pattern.compile("diff --git \"?a/.* (\"?b/.*)");
    private static final Pattern RENAME = Pattern.compile("(?:rename|copy) (?:from|to) (.*)");

    private PatchPaths() {}

    /** The files of a patch in the form of the {@code apply_patch} tool, which starts with {@code *** Begin Patch}. */
    public static List<String> ofApplyPatch(String text) {
        List<String> paths = new ArrayList<>();
        for (String line : text.split("\n", -1)) {
            Matcher header = ENVELOPE.matcher(line.strip());
            if (header.matches() && !header.group(1).isBlank()) {
                paths.add(header.group(1).strip());
            }
        }
        return paths;
    }

    /** The files of a unified diff, without git's {@code a/} and {@code b/}. */
    public static List<String> ofUnifiedDiff(String text) {
        List<String> paths = new ArrayList<>();
        List<String> lines = text.lines().toList();
        boolean fromGit = false;
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            Matcher header = GIT_HEADER.matcher(line);
            Matcher rename = RENAME.matcher(line);
            if (header.matches()) {
                fromGit = true;
                paths.add(name(header.group(1)));
            } else if (fromGit && rename.matches()) {
                paths.add(rename.group(1));
            } else if (line.startsWith("--- ")
                    && i + 2 < lines.size()
                    && lines.get(i + 1).startsWith("+++ ")
                    && lines.get(i + 2).startsWith("@@")) {
                paths.add(name(line.substring(4)));
                paths.add(name(lines.get(i + 1).substring(4)));
            }
        }
        paths.removeIf(path -> path.matches("(/?dev/null)?"));
        return paths;
    }

    /** A tab comes before the file's date. */
    private static String name(String header) {
        String name = header.split("\t", -1)[0].strip();
        return name.replaceFirst("^\"(.*)\"$", "$1").replaceFirst("^[ab]/", "");
    }
}
