package dev.reins.client.host;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.RpcException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds the folders that a session may use, and resolves paths against them. Any thread may use it. */
public final class WorkspaceRoots {
    /** As on Linux. */
    private static final int MAX_LINKS = 40;

    /** The most that any system takes. */
    private static final int MAX_PATH_CHARS = 32_767;

    /** Each name costs a walk along all those before it. */
    private static final int MAX_ALIASED_NAMES = 64;

    private final Path cwd;
    private final List<Path> roots = new ArrayList<>();

    /** Found at first use and then kept, so that replacing a root with a link does not move the workspace. */
    private @Nullable List<Path> realRoots;

    /** Does not touch the disk. */
    public WorkspaceRoots(Path cwd, List<Path> additional) {
        this.cwd = cwd.toAbsolutePath();
        roots.add(this.cwd);
        for (Path root : additional) {
            roots.add(this.cwd.resolve(root));
        }
    }

    /** The session's directory: absolute, with its links as they were given. */
    public Path cwd() {
        return cwd;
    }

    /** Whether an absolute path without links is one of the roots or lies under one. */
    public boolean contains(Path located) {
        return isUnder(located, realRoots());
    }

    /**
     * Where the system would take a path, as an absolute path without links. It need not exist: a missing part is taken
     * as the plain folder that a write would create.
     *
     * @throws RpcException if it is no path, its links form a loop, or it leads outside: then in the same words whatever is there
     */
    public Path require(String path) {
        Path given = parse(path);
        Path located = follow(given);
        if (located != null && contains(located)) {
            return located;
        } else if (located == null && (contains(given.normalize()) || isUnder(given.normalize(), roots))) {
            throw RpcException.invalidParams(path + " leads nowhere: its symbolic links form a loop.");
        }
        String folders = roots.stream().map(Path::toString).collect(Collectors.joining(" or "));
        throw RpcException.invalidParams(path + " is outside the workspace. Use a path under " + folders + ".");
    }

    /** Where a tool would take a path. Unlike the system, tools expand {@code ~} and take {@code file:} addresses. */
    public ToolPath target(String path, Path from) {
        Path given = asTool(path, from);
        Path real = given == null ? null : follow(given);
        if (given == null || real == null) {
            return new ToolPath(null, given == null ? List.of() : List.of(given.normalize()), from, false);
        }
        Set<Path> names = new LinkedHashSet<>(List.of(real, given.normalize()));
        // With each link on the way followed in turn, as a link to the workspace and then none within it.
        if (!real.equals(given) && given.getNameCount() <= MAX_ALIASED_NAMES) {
            for (Path folder = given.getParent(); folder != null; folder = folder.getParent()) {
                Path reached = follow(folder);
                if (reached != null) {
                    names.add(reached.resolve(given.subpath(folder.getNameCount(), given.getNameCount()))
                            .normalize());
                }
            }
        }
        // Some tools take out ".." before they follow links, and so arrive somewhere else.
        Path tidied = given.equals(given.normalize()) ? real : follow(given.normalize());
        if (!real.equals(tidied)) {
            names.add(tidied == null ? real : tidied);
            return new ToolPath(null, List.copyOf(names), real, false);
        }
        return new ToolPath(real, List.copyOf(names), real, contains(real) && !path.startsWith("~"));
    }

    /**
     * Where the plain beginning of an allow rule's glob stands. Links are followed up to the workspace and not within it,
     * where a repository or an agent could lay one to anywhere.
     */
    public @Nullable Path anchor(String base) {
        Path start = follow(cwd);
        Path given = start == null ? null : asTool(base, start);
        Path reached = given == null ? null : given.getRoot();
        for (int i = 0; given != null && reached != null && i < given.getNameCount(); i++) {
            Path next = reached.resolve(given.getName(i)).normalize();
            reached = contains(reached) ? next : follow(next);
        }
        return reached;
    }

    private static @Nullable Path asTool(String path, Path from) {
        try {
            if (path.length() > MAX_PATH_CHARS) {
                return null;
            } else if (path.equals("~") || path.startsWith("~/")) {
                String home = requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home"));
                return Path.of(home, path.substring(1)).toAbsolutePath();
            } else if (path.startsWith("file://")) {
                return Path.of(URI.create(path.replace(" ", "%20")));
            }
            return path.startsWith("~") || path.contains("://") ? null : from.resolve(path);
        } catch (IllegalArgumentException noPath) {
            return null;
        }
    }

    private static boolean isUnder(Path path, List<Path> folders) {
        for (Path folder : folders) {
            if (path.startsWith(folder)) {
                return true;
            }
        }
        return false;
    }

    /** Where the roots really are, the session's directory first. */
    public synchronized List<Path> realRoots() {
        if (realRoots == null) {
            realRoots = roots.stream()
                    .flatMap(root -> Stream.ofNullable(follow(root)))
                    .toList();
        }
        return realRoots;
    }

    private Path parse(String path) {
        if (path.isEmpty() || path.length() > MAX_PATH_CHARS) {
            throw RpcException.invalidParams(path.isEmpty() ? "The path is empty." : "The path is too long.");
        }
        try {
            return cwd.resolve(path);
        } catch (InvalidPathException e) {
            throw RpcException.invalidParams(
                    path.replace("\0", "\\0") + " is not a valid path: " + e.getReason() + ".");
        }
    }

    /** Null for a loop. */
    private static @Nullable Path follow(Path absolute) {
        try {
            return absolute.toRealPath();
        } catch (IOException partlyMissing) {
            return walk(absolute);
        }
    }

    /** Name by name, as the kernel does: {@code ..} leaves the folder that was reached, not the one that was named. */
    private static @Nullable Path walk(Path absolute) {
        Deque<Path> ahead = new ArrayDeque<>();
        Path reached = enter(absolute, absolute, ahead);
        int links = 0;
        while (!ahead.isEmpty()) {
            Path next = reached.resolve(ahead.removeFirst()).normalize();
            try {
                if (!Files.isSymbolicLink(next)) {
                    // Gives the true spelling where case is ignored.
                    reached = next.toRealPath();
                } else if (++links > MAX_LINKS) {
                    return null;
                } else {
                    reached = enter(Files.readSymbolicLink(next), reached, ahead);
                }
            } catch (IOException missing) {
                reached = next;
            }
        }
        return reached;
    }

    /** Puts the path's names first in line, and returns the folder that they start from. */
    private static Path enter(Path path, Path from, Deque<Path> ahead) {
        for (int i = path.getNameCount() - 1; i >= 0; i--) {
            ahead.addFirst(path.getName(i));
        }
        Path root = path.getRoot();
        return root == null ? from : from.resolve(root);
    }
}
