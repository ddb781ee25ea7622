package dev.reins.agents.archive;

import dev.reins.agents.machine.Causes;
import java.util.ArrayList;
import java.util.List;

/** Paths inside an archive, judged alike on every system. */
public final class InnerPaths {
    private InnerPaths() {}

    /**
     * The path with forward slashes and no dots; empty for the archive's root.
     *
     * @throws IllegalArgumentException if it could lead anywhere else
     */
    public static String of(String name) {
        List<String> parts = new ArrayList<>(List.of(name.split("[/\\\\]", -1)));
        boolean absolute = parts.size() > 1 && parts.getFirst().isEmpty();
        parts.removeIf(part -> part.isEmpty() || part.equals("."));
        // Windows drops the dots and spaces at the end of a name, and reads a colon as a drive.
        if (absolute || name.indexOf('\0') >= 0 || parts.stream().anyMatch(part -> part.matches("(?s)[. ]+|\\w:.*"))) {
            throw new IllegalArgumentException(
                    "the path " + Causes.plain(name, 120) + " leads outside the agent's folder");
        }
        return String.join("/", parts);
    }
}
