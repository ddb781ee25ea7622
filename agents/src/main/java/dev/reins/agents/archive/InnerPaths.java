package dev.reins.agents.archive;

import dev.reins.agents.machine.FailureCauses;
import java.util.ArrayList;
import java.util.List;

/** Checks and normalizes the path of an entry in an archive. */
public final class InnerPaths {
    private InnerPaths() {}

    /**
     * The path without dots and doubled slashes; empty for the archive's root.
     *
     * @throws IllegalArgumentException if it could lead anywhere else
     */
    public static String of(String name) {
        List<String> parts = new ArrayList<>(List.of(name.split("/", -1)));
        parts.removeIf(part -> part.isEmpty() || part.equals("."));
        if (name.startsWith("/") || name.indexOf('\0') >= 0 || parts.contains("..")) {
            throw new IllegalArgumentException(
                    "the path " + FailureCauses.plain(name, 120) + " leads outside the agent's folder");
        }
        return String.join("/", parts);
    }
}
