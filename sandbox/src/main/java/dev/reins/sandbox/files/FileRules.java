package dev.reins.sandbox.files;

import static java.util.Objects.requireNonNull;

import dev.reins.client.confinement.FileAccess;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files of one sandbox, as both back ends take them. All paths are absolute and hold no links.
 *
 * @param rules each holds for a path and all below it, down to the next rule. What has no rule is hidden
 * @param privateFolders those that are replaced by empty ones, where the system can do that
 * @param emptyFolders hidden ones that a process has to start in
 * @param links the links that lead to what is visible, and where to
 * @param pinnedLinks links that stand at a protected path, and so must not be replaced
 * @param placeholders what has to stand at a protected path that is missing, so that it cannot be created
 */
public record FileRules(
        NavigableMap<Path, FileAccess> rules,
        Set<Path> privateFolders,
        Set<Path> emptyFolders,
        Map<Path, Path> links,
        Set<Path> pinnedLinks,
        List<Placeholder> placeholders) {
    /** The path of the rule that holds for a path; null if none does. */
    public @Nullable Path ruleFor(@Nullable Path path) {
        Path each = path;
        while (each != null && !rules.containsKey(each) && !privateFolders.contains(each)) {
            each = each.getParent();
        }
        return each == null || rules.containsKey(each) ? each : null;
    }

    public FileAccess access(@Nullable Path path) {
        Path rule = ruleFor(path);
        return rule == null ? FileAccess.NONE : requireNonNull(rules.get(rule));
    }

    /** The rules that take away some of what the folder above allows. */
    public NavigableMap<Path, FileAccess> restrictions() {
        NavigableMap<Path, FileAccess> found = new TreeMap<>(rules);
        found.entrySet()
                .removeIf(rule -> rule.getValue().includes(access(rule.getKey().getParent())));
        return found;
    }

    /** The paths that are hidden within what is visible. */
    public List<Path> hidden() {
        return restrictions().keySet().stream()
                .filter(path -> access(path) == FileAccess.NONE)
                .toList();
    }

    /** The folders between a writable root and a rule within it. If one could be renamed, another could take its place. */
    public Set<Path> pinnedFolders() {
        Set<Path> pinned = new TreeSet<>();
        for (Path path :
                Stream.concat(rules.keySet().stream(), pinnedLinks.stream()).toList()) {
            Path above = path.getParent();
            for (;
                    above != null && !rules.containsKey(above) && access(above) == FileAccess.WRITE;
                    above = above.getParent()) {
                pinned.add(above);
            }
        }
        return pinned;
    }

    /** These rules with no more than that access to each of the paths, and to all below them. */
    public FileRules limited(Map<Path, FileAccess> limits) {
        FileRules next =
                new FileRules(new TreeMap<>(rules), privateFolders, emptyFolders, links, pinnedLinks, placeholders);
        new TreeMap<>(limits).forEach((path, limit) -> {
            next.rules.replaceAll((other, access) -> other.startsWith(path) ? least(access, limit) : access);
            if (!limit.includes(next.access(path))) {
                next.rules.put(path, limit);
            }
        });
        return next;
    }

    static FileAccess least(FileAccess one, FileAccess other) {
        return one.includes(other) ? other : one;
    }
}
