package dev.reins.agents.archive;

import static java.util.Objects.requireNonNull;

import dev.reins.agents.machine.FailureCauses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The symbolic links of one archive. They are made after all its files and folders, so nothing is written through one, and
 * are judged once all are there, since one link changes where another leads.
 */
final class SymbolicLinks {
    /** The longest target, in bytes. It is the limit of macOS. */
    static final int MAX_TARGET = 1024;

    /** As many as macOS follows in one path. */
    private static final int MAX_HOPS = 32;

    private final Path root;
    private final Map<Path, Path> targets = new LinkedHashMap<>();

    SymbolicLinks(Path root) {
        this.root = root;
    }

    /** Notes a link whose parent folders exist. */
    void add(Path link, String target) throws IOException {
        if (target.isEmpty() || target.length() > MAX_TARGET) {
            throw refusal(link, "has no usable target");
        } else if (target.startsWith("/")) {
            throw outside(link);
        }
        targets.put(link, Path.of(target));
    }

    /** After a failure some may exist, and the caller removes the folder. */
    void create() throws IOException {
        for (Map.Entry<Path, Path> link : targets.entrySet()) {
            if (Files.exists(link.getKey(), LinkOption.NOFOLLOW_LINKS)) {
                throw refusal(link.getKey(), "has another entry in its place or below it");
            }
            Files.createSymbolicLink(link.getKey(), link.getValue());
        }
        for (Path link : targets.keySet()) {
            requireInside(link);
        }
    }

    /** Follows a link name by name, as the system does. It asks the disk, which may not tell letter cases apart. */
    private void requireInside(Path link) throws IOException {
        Path at = requireNonNull(link.getParent());
        Deque<String> ahead = new ArrayDeque<>(List.of(String.valueOf(link.getFileName())));
        int hops = 0;
        while (!ahead.isEmpty()) {
            String name = ahead.pop();
            if (name.equals("..")) {
                if (at.equals(root)) {
                    throw outside(link);
                }
                at = requireNonNull(at.getParent());
            } else if (Files.isSymbolicLink(at.resolve(name))) {
                if (++hops > MAX_HOPS) {
                    throw refusal(link, "leads through more than " + MAX_HOPS + " links");
                }
                String target = Files.readSymbolicLink(at.resolve(name)).toString();
                List.of(target.split("/", -1)).reversed().forEach(ahead::push);
            } else if (!name.equals(".")) {
                at = at.resolve(name);
            }
        }
    }

    private IOException outside(Path link) {
        return refusal(link, "leads outside the agent's folder");
    }

    private IOException refusal(Path link, String fault) {
        return new IOException(
                "the link " + FailureCauses.plain(root.relativize(link).toString(), 120) + " " + fault);
    }
}
