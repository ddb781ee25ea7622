package dev.reins.changes;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies into a new worktree the checkout's ignored files that {@code .worktreeinclude} lists. Paths are raw. */
final class IncludedFiles {
    static final String LIST = ".worktreeinclude";
    private static final String BYTE_ORDER_MARK = "\357\273\277";

    /** From the project's top. */
    final List<String> skipped = new ArrayList<>();

    private final Git matcher;

    private IncludedFiles(Git matcher) {
        this.matcher = matcher;
    }

    /** Gives the paths of the listed files that were not copied. The list is the checkout's, or else the worktree's. */
    static List<String> copy(RepositoryPair project, MergeScratch scratch) throws IOException {
        Path list = listOf(project);
        if (list == null) {
            return List.of();
        }
        // In an empty repository whose only ignore rules are the list, git says which paths it matches.
        Path empty = PrivateFiles.createFolders(scratch.newFile());
        String patterns = RawPaths.raw(Files.readAllBytes(list))
                .replace(BYTE_ORDER_MARK, "")
                .replaceAll("\r\n?", "\n");
        Files.write(empty.resolve(".gitignore"), RawPaths.bytes(patterns));
        Git matcher = Git.in(empty, project.env()).config("core.excludesFile=/dev/null");
        matcher.run("init", "--quiet", "--template=");
        IncludedFiles included = new IncludedFiles(matcher);
        included.copyIn(project);
        return included.skipped;
    }

    static @Nullable Path listOf(RepositoryPair project) {
        return Stream.of(project.checkout(), project.worktree())
                .map(folder -> folder.resolve(LIST))
                .filter(Files::isRegularFile)
                .findFirst()
                .orElse(null);
    }

    private void copyIn(RepositoryPair repository) throws IOException {
        List<String> candidates =
                repository.inCheckout().fields("ls-files", "-z", "--others", "--ignored", "--exclude-standard").stream()
                        .map(repository::fromTop)
                        .toList();
        List<String> free = new ArrayList<>();
        for (String listed : ignoredAmong(matcher, candidates)) {
            // Git lists a nested repository as one entry, which ends in a slash.
            if (!listed.endsWith("/") && isFree(repository.worktree(), repository.within(listed))) {
                free.add(repository.within(listed));
            } else {
                skipped.add(listed);
            }
        }
        // A file that the worktree's own rules do not ignore would get into its commits and diffs.
        Set<String> ignored = ignoredAmong(repository.inWorktree(), free);
        for (String path : free) {
            FileTasks.checkInterrupt();
            if (!ignored.contains(path) || !copyFile(repository, path)) {
                skipped.add(repository.fromTop(path));
            }
        }
        for (RepositoryPair submodule : Submodules.inCheckout(repository)) {
            if (Files.exists(submodule.worktree().resolve(".git"))) {
                copyIn(submodule);
            }
        }
    }

    /** Those of the paths that git ignores and does not track. None may lie behind a link or in a submodule. */
    static Set<String> ignoredAmong(Git git, Collection<String> paths) throws IOException {
        if (paths.isEmpty()) {
            return Set.of();
        }
        // With ./ in front, a name that starts with a colon is no pathspec.
        String input = paths.stream().map(path -> "./" + path + "\0").collect(Collectors.joining());
        Subprocess.ProcessResult result = Git.finish(git.start("check-ignore", "-z", "--stdin"), RawPaths.bytes(input));
        return RawPaths.fields(result.status() == 1 ? result.output() : result.checked()).stream()
                .map(path -> path.substring(2))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** Whether nothing is at the path, and nothing but folders above it. */
    private static boolean isFree(Path top, String path) throws IOException {
        for (String parent : RawPaths.parents(path)) {
            FileStat stat = FileStat.of(RawPaths.resolve(top, parent));
            if (stat == null || stat.type() != FileVersion.FOLDER) {
                return stat == null;
            }
        }
        return !Files.exists(RawPaths.resolve(top, path), NOFOLLOW_LINKS);
    }

    private static boolean copyFile(RepositoryPair repository, String path) throws IOException {
        Path from = RawPaths.resolve(repository.checkout(), path);
        Path to = RawPaths.resolve(repository.worktree(), path);
        if (!isFree(repository.worktree(), path)
                || (Files.isSymbolicLink(from) ? !isPackageLink(repository, path) : !Files.isReadable(from))) {
            return false;
        }
        Files.createDirectories(requireNonNull(to.getParent()));
        // The JDK clones the file where the file system can. On macOS it does so only along with the attributes.
        Files.copy(from, to, StandardCopyOption.COPY_ATTRIBUTES, NOFOLLOW_LINKS);
        return true;
    }

    /** Packages do not work without their links. One that leads out of the project would let the worktree write elsewhere. */
    private static boolean isPackageLink(RepositoryPair repository, String path) throws IOException {
        Path link = RawPaths.resolve(repository.checkout(), path);
        Path target = Files.readSymbolicLink(link);
        return ("/" + path).contains("/node_modules/")
                && !target.isAbsolute()
                && !Path.of(RawPaths.text(path))
                        .resolveSibling(target)
                        .normalize()
                        .startsWith("..");
    }
}
