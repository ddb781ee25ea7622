package dev.reins.sessions.files;

import java.io.File;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;

/** Lists a workspace's files, within a time and a number. Git is asked first, since it knows what is ignored. */
final class WorkspaceFiles {
    private static final int MAX_FILES = 500_000;

    private final Path workspace;
    private final long deadline;

    /** In git's order, which leaves little to sort. */
    private final Set<String> files = new LinkedHashSet<>();

    private WorkspaceFiles(Path workspace, Duration limit) {
        this.workspace = workspace;
        this.deadline = System.nanoTime() + limit.toNanos();
    }

    /** Relative paths with forward slashes. Git has this much time, and the walk that replaces it half as much. */
    static Set<String> of(Path workspace, Duration limit) {
        WorkspaceFiles listing = new WorkspaceFiles(workspace, limit);
        listing.askGit("");
        return listing.files.isEmpty() ? walk(workspace, limit.dividedBy(2)) : listing.files;
    }

    /** Goes on into submodules and other repositories, of which git lists only the folder. */
    private void askGit(String prefix) {
        Path folder = workspace.resolve(prefix);
        List<String> entries = GitFileList.entries(folder, left());
        if (entries.isEmpty() && prefix.isEmpty()) {
            entries = GitFileList.entriesOfPlainFolder(folder, left());
        }
        Set<String> inner = new LinkedHashSet<>();
        for (String entry : entries) {
            boolean untracked = entry.startsWith("?");
            String path = prefix + entry.substring(untracked ? 2 : entry.indexOf('\t') + 1);
            if (entry.startsWith("R")) {
                files.remove(path);
            } else if (path.endsWith("/")) {
                inner.add(path);
            } else if (!untracked && entry.startsWith("160000", 2)) {
                inner.add(path + "/");
            } else if (files.size() < MAX_FILES && (!entry.startsWith("S") || exists(path))) {
                files.add(path);
            }
        }
        for (String path : inner) {
            if (hasRoom() && !path.endsWith("./") && exists(path + ".git")) {
                askGit(path);
            }
        }
    }

    private boolean exists(String path) {
        return new File(workspace.toFile(), path).exists();
    }

    /** Breadth first, so that a limit costs the deepest files. It enters no link. */
    static Set<String> walk(Path workspace, Duration limit) {
        WorkspaceFiles listing = new WorkspaceFiles(workspace, limit);
        Queue<Path> folders = new ArrayDeque<>(List.of(workspace));
        while (!folders.isEmpty() && listing.hasRoom()) {
            try (DirectoryStream<Path> children = Files.newDirectoryStream(folders.remove())) {
                for (Path child : children) {
                    if (!listing.hasRoom()) {
                        break;
                    } else if (child.endsWith(".git")) {
                        continue;
                    }
                    if (Files.isDirectory(child, LinkOption.NOFOLLOW_LINKS)) {
                        folders.add(child);
                    } else if (Files.isRegularFile(child)) {
                        listing.files.add(workspace.relativize(child).toString());
                    }
                }
            } catch (IOException | DirectoryIteratorException ignored) {
                // A folder that cannot be read has nothing to offer.
            }
        }
        return listing.files;
    }

    private boolean hasRoom() {
        return files.size() < MAX_FILES && left().isPositive();
    }

    private Duration left() {
        return Duration.ofNanos(deadline - System.nanoTime());
    }
}
