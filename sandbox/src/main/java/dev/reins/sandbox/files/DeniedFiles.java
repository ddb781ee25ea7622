package dev.reins.sandbox.files;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.Rule;
import dev.reins.client.confinement.FileAccess;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.ToolKind;
import dev.reins.client.pattern.Glob;
import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the files that a policy's deny rules are about. A rule about reading hides them, and one about edits makes them read-only. */
public final class DeniedFiles {
    /** Each takes a mount, and the time to start grows with the square of their number. */
    private static final int MAX_MATCHES = 1000;

    private record DeniedPaths(Rule rule, Glob glob, Path base, FileAccess limit) {}

    /**
     * What a search has found.
     *
     * @param folders those in which a match may yet appear, the outer ones first
     */
    public record DeniedMatches(Map<Path, FileAccess> limits, Set<Path> folders) {}

    private final List<DeniedPaths> patterns = new ArrayList<>();

    /** A relative pattern holds in each of the roots. A rule with a tool or a command is about more than a file, and is left out. */
    public DeniedFiles(List<Rule> rules, List<Path> roots, Path home) {
        for (Rule rule : rules) {
            String path = rule.path();
            boolean hides = rule.kind() == null || ToolKind.READ.equals(rule.kind());
            if (rule.effect() != Rule.Effect.DENY
                    || path == null
                    || rule.tool() != null
                    || rule.command() != null
                    || !(hides || ToolKind.EDIT.equals(rule.kind()))) {
                continue;
            }
            Glob glob = new Glob(path);
            roots.stream()
                    .map(root -> glob.base().startsWith("~/")
                            ? home.resolve(glob.base().substring(2))
                            : root.resolve(glob.base()))
                    .map(PrivateFiles::realPath)
                    .distinct()
                    .forEach(base ->
                            patterns.add(new DeniedPaths(rule, glob, base, hides ? FileAccess.NONE : FileAccess.READ)));
        }
    }

    /** The most that the rules leave of a path, whether or not it exists. */
    public FileAccess limit(Path path) {
        FileAccess limit = FileAccess.WRITE;
        for (DeniedPaths pattern : patterns) {
            limit = pattern.glob.matches(pattern.base, path, true) ? FileRules.least(limit, pattern.limit) : limit;
        }
        return limit;
    }

    /** Searches what is visible. Where a pattern starts above that, it searches only the writable roots. */
    public DeniedMatches findIn(FileRules files) {
        Deque<Path> ahead = new ArrayDeque<>();
        Set<Path> parents = new LinkedHashSet<>();
        for (DeniedPaths pattern : patterns) {
            if (files.access(pattern.base) != FileAccess.NONE) {
                ahead.add(pattern.base);
                parents.add(requireNonNullElse(pattern.base.getParent(), pattern.base));
            }
            files.rules().forEach((root, access) -> {
                if (root.startsWith(pattern.base) && (access == FileAccess.WRITE || limit(root) != FileAccess.WRITE)) {
                    ahead.add(root);
                }
            });
        }
        return search(ahead, files, parents);
    }

    /** Searches one file or folder, which has just appeared. */
    public DeniedMatches findAt(Path path, FileRules files) {
        return search(new ArrayDeque<>(List.of(path)), files, new LinkedHashSet<>());
    }

    private DeniedMatches search(Deque<Path> ahead, FileRules files, Set<Path> folders) {
        Map<Path, FileAccess> limits = new HashMap<>();
        Set<Path> searched = new HashSet<>();
        for (Path path = ahead.poll(); path != null; path = ahead.poll()) {
            FileAccess limit = limit(path);
            if (limit != FileAccess.WRITE
                    && Files.exists(path)
                    && (limit == FileAccess.NONE || !isCovered(path, limits))) {
                limits.merge(PrivateFiles.realPath(path), limit, FileRules::least);
                requireFew(limits, path);
            }
            if (limit != FileAccess.NONE
                    && mayHoldMatch(path, limit)
                    && files.access(path) != FileAccess.NONE
                    && Files.isDirectory(path, NOFOLLOW_LINKS)
                    && searched.add(path)) {
                folders.add(path);
                ahead.addAll(entriesOf(path));
            }
        }
        return new DeniedMatches(limits, folders);
    }

    private static boolean isCovered(Path path, Map<Path, FileAccess> limits) {
        return limits.keySet().stream().anyMatch(path::startsWith);
    }

    /** Whether a pattern can take more away below a folder than it has lost itself. */
    private boolean mayHoldMatch(Path folder, FileAccess left) {
        return !folder.endsWith(".git")
                && patterns.stream()
                        .anyMatch(pattern -> !pattern.limit.includes(left)
                                && (pattern.base.startsWith(folder)
                                        || (folder.startsWith(pattern.base)
                                                && folder.getNameCount() - pattern.base.getNameCount()
                                                        < pattern.glob.depth())));
    }

    private static List<Path> entriesOf(Path folder) {
        try {
            return PrivateFiles.list(folder);
        } catch (IOException goneOrClosed) {
            return List.of();
        }
    }

    private void requireFew(Map<Path, FileAccess> limits, Path last) {
        if (limits.size() > MAX_MATCHES) {
            Rule rule = patterns.stream()
                    .filter(each -> each.glob.matches(each.base, last, true))
                    .findFirst()
                    .orElseThrow()
                    .rule;
            throw new AcpException("The deny rules match more than " + MAX_MATCHES
                    + " files, which is the most that a sandbox can hold. Name their folder in the rule: " + rule
                    + ".");
        }
    }
}
