package dev.reins.changes;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** The ignored files that have been made or changed in a worktree since it was ready. Paths are raw, and start at its top. */
final class WorktreeIgnoredFiles {
    private static final Set<String> CACHES = Set.of(("node_modules __pycache__ .pytest_cache .mypy_cache .ruff_cache"
                    + " .tox .nox .gradle .next .nuxt .svelte-kit .turbo .vite .parcel-cache .nyc_output .eslintcache"
                    + " .dart_tool .zig-cache .DS_Store")
            .split(" ", -1));
    private static final Pattern COMPILED = Pattern.compile(".*\\.(pyc|class|o|tsbuildinfo|egg-info)");

    /** Files by which a tool marks a folder as its own. */
    private static final List<String> MARKS = List.of("CACHEDIR.TAG", "pyvenv.cfg", "CMakeCache.txt");

    /** The folders that a build writes, each with the files beside it that show that there is such a build. */
    private static final Map<String, List<String>> OUTPUTS = Map.of(
            "target", List.of("pom.xml", "Cargo.toml", "build.sbt"),
            "build", List.of("build.gradle", "build.gradle.kts", "package.json", "pyproject.toml", "setup.py"),
            "dist", List.of("package.json", "pyproject.toml", "setup.py"),
            "coverage", List.of("package.json"));

    /** Files and links. */
    final Set<String> files = new TreeSet<>();

    /** Repositories in ignored folders. */
    final SortedSet<String> repositories = new TreeSet<>();

    /** Dependencies, caches and build output, which a tool can make again. Only the agent's own edits there are work. */
    final Set<String> generated = new TreeSet<>();

    /** Those of them that only their name marks as a build's output, and so may hold anything. */
    final Set<String> output = new TreeSet<>();

    private final WorktreeState state;

    WorktreeIgnoredFiles(WorktreeState state) {
        this.state = state;
    }

    /** Copies those files that are not as they were copied or set up, also those in repositories, and gives their paths. */
    static List<String> copyChanged(RepositoryPair project, Path target, MergeScratch scratch) throws IOException {
        WorktreeIgnoredFiles ignored = new WorktreeIgnoredFiles(WorktreeState.read(project.worktree()));
        ignored.addWithSubmodules(project);
        while (!ignored.repositories.isEmpty()) {
            String repository = ignored.repositories.removeFirst();
            ignored.visitEntries(RawPaths.resolve(project.worktree(), repository), repository);
        }
        List<String> copied = new ArrayList<>();
        for (String path : ignored.files) {
            Path file = RawPaths.resolve(project.worktree(), path);
            if (!FileContent.read(file, scratch.blobs).version().blob().equals(ignored.state.prepared.get(path))) {
                Path copy = RawPaths.resolve(target, path);
                PrivateFiles.createFolders(requireNonNull(copy.getParent()));
                Files.copy(file, copy, StandardCopyOption.COPY_ATTRIBUTES, NOFOLLOW_LINKS);
                copied.add(path);
            }
        }
        return copied;
    }

    /** Moves the folders of build output into a private folder on the same disk. */
    static void moveOutput(RepositoryPair project, Path target) throws IOException {
        WorktreeIgnoredFiles ignored = new WorktreeIgnoredFiles(WorktreeState.read(project.worktree()));
        ignored.addWithSubmodules(project);
        for (String path : ignored.output) {
            Path kept = RawPaths.resolve(target, path);
            PrivateFiles.createFolders(requireNonNull(kept.getParent()));
            Files.move(RawPaths.resolve(project.worktree(), path), kept);
        }
    }

    private void addWithSubmodules(RepositoryPair repository) throws IOException {
        addFrom(repository);
        for (RepositoryPair submodule : Submodules.inCheckout(repository)) {
            if (Files.exists(submodule.worktree().resolve(".git"))) {
                addWithSubmodules(submodule);
            }
        }
    }

    void addFrom(RepositoryPair repository) throws IOException {
        Set<String> listed = new HashSet<>();
        for (String entry : repository
                .inWorktree()
                .fields("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")) {
            String path = entry.endsWith("/") ? entry.substring(0, entry.length() - 1) : entry;
            // Git lists a folder that holds only ignored files, and then those too.
            if (!RawPaths.within(path, listed)) {
                listed.add(path);
                visit(RawPaths.resolve(repository.worktree(), path), repository.fromTop(path));
            }
        }
    }

    private void visit(Path file, String path) throws IOException {
        FileTasks.checkInterrupt();
        FileStat stat = FileStat.of(file);
        if (stat == null) {
            return;
        } else if (isCache(file) || isBuildOutput(file)) {
            generated.add(path);
            if (!isCache(file)) {
                output.add(path);
            }
            addEdited(path);
        } else if (stat.type() != FileVersion.FOLDER) {
            if (stat.hasContent() && state.isChangedSinceReady(stat)) {
                files.add(path);
            }
        } else if (Files.exists(file.resolve(".git"))) {
            if (hasChanged(file)) {
                repositories.add(path);
            }
        } else {
            visitEntries(file, path);
        }
    }

    private void addEdited(String generatedPath) throws IOException {
        Set<String> edited = new TreeSet<>(state.edited.subSet(generatedPath + "/", generatedPath + (char) ('/' + 1)));
        if (state.edited.contains(generatedPath)) {
            edited.add(generatedPath);
        }
        for (String path : edited) {
            FileStat stat = FileStat.of(RawPaths.resolve(state.worktree, path));
            if (stat != null && stat.hasContent() && state.isChangedSinceReady(stat)) {
                files.add(path);
            }
        }
    }

    private void visitEntries(Path folder, String path) throws IOException {
        for (Path entry : PrivateFiles.list(folder)) {
            visit(entry, RawPaths.child(path, RawPaths.raw(requireNonNull(entry.getFileName()))));
        }
    }

    private boolean hasChanged(Path file) throws IOException {
        FileStat stat = FileStat.of(file);
        if (stat == null || stat.type() != FileVersion.FOLDER) {
            return stat != null && state.isChangedSinceReady(stat);
        }
        for (Path entry : PrivateFiles.list(file)) {
            if (hasChanged(entry)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isCache(Path file) {
        String name = String.valueOf(file.getFileName());
        return CACHES.contains(name)
                || COMPILED.matcher(name).matches()
                || (Files.isDirectory(file, NOFOLLOW_LINKS)
                        && MARKS.stream().anyMatch(mark -> Files.exists(file.resolve(mark))));
    }

    private static boolean isBuildOutput(Path file) {
        return Files.isDirectory(file, NOFOLLOW_LINKS)
                && OUTPUTS.getOrDefault(String.valueOf(file.getFileName()), List.of()).stream()
                        .anyMatch(build -> Files.exists(file.resolveSibling(build)));
    }
}
