package dev.reins.present.wording;

import java.nio.file.Path;
import java.util.regex.Pattern;

/** Paths as a person in the workspace would write them. */
public final class ShortPaths {
    private ShortPaths() {}

    /** The text, with the workspace taken off the front of every path in it. */
    public static String in(String text, Path workspace) {
        String root = workspace + "/";
        if (workspace.getNameCount() == 0 || !text.contains(root)) {
            return text;
        }
        return text.replaceAll("(?<![^\\s\"'`(=])(?:file://)?" + Pattern.quote(root) + "(?=[^\\s\"'`)/])", "");
    }
}
