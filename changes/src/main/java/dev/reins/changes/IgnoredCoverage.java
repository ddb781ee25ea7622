package dev.reins.changes;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Set;

/**
 * Chooses the ignored files that snapshots cover: the small ones that people write, such as {@code .env}. What tools make
 * is left out, since it can be made again, and an old object file with a new time would mislead a build.
 */
final class IgnoredCoverage {
    private static final long MAX_FILE_BYTES = 1 << 20;
    private static final int MAX_FOLDER_ENTRIES = 100;

    private static final Set<String> GENERATED_NAMES = words("""
            node_modules bower_components vendor .venv venv .tox __pycache__ .pytest_cache .mypy_cache .ruff_cache
            build dist out target obj _build coverage htmlcov .nyc_output .cache .gradle .next .nuxt .turbo .parcel-cache
            .svelte-kit .terraform .DS_Store .coverage .eslintcache""");
    private static final Set<String> GENERATED_EXTENSIONS =
            words("o d a so dylib dll exe pdb obj class jar pyc pyo tsbuildinfo map log pid swp swo tmp");

    private IgnoredCoverage() {}

    private static Set<String> words(String text) {
        return Set.of(text.replace('\n', ' ').split(" "));
    }

    /** For a folder, whether to look into it. {@code inCoveredFolder} says that its entries have been counted already. */
    static boolean covers(SnapshotNode node, Path file, boolean inCoveredFolder) {
        if (isGenerated(node.name(), node.stat.type() == FileVersion.FOLDER)) {
            return false;
        } else if (node.stat.type() == FileVersion.FOLDER) {
            return inCoveredFolder || entriesLeft(file, MAX_FOLDER_ENTRIES) >= 0;
        }
        return node.stat.hasContent() && node.stat.size() <= MAX_FILE_BYTES;
    }

    private static boolean isGenerated(String name, boolean folder) {
        int dot = name.lastIndexOf('.');
        return GENERATED_NAMES.contains(name)
                || name.endsWith(".egg-info")
                || (!folder && dot > 0 && GENERATED_EXTENSIONS.contains(name.substring(dot + 1)));
    }

    /** Negative as soon as the folder has more entries than are allowed, or holds a repository. */
    private static int entriesLeft(Path folder, int allowed) {
        int left = allowed;
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                String name = String.valueOf(entry.getFileName());
                left = name.equals(".git") ? -1 : left - 1;
                if (left >= 0 && !isGenerated(name, true) && Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    left = entriesLeft(entry, left);
                }
                if (left < 0) {
                    break;
                }
            }
            return left;
        } catch (IOException | DirectoryIteratorException unreadable) {
            return -1;
        }
    }
}
