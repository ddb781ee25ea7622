package dev.reins.client.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.AutoRunNames;
import dev.reins.client.pattern.Glob;
import dev.reins.client.system.GitLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files inside a workspace whose change is more than an edit: other programs run code from them unasked, or they are
 * also a file somewhere else. It touches the disk.
 */
public final class GuardedFiles {
    private static final Set<String> NAMES = Stream.of(
                    AutoRunNames.READ_WHEN_CREATED,
                    AutoRunNames.READ_IF_SET_UP,
                    List.of(".git", ".githooks", ".gitconfig", ".opencode"))
            .flatMap(List::stream)
            .collect(Collectors.toUnmodifiableSet());

    private static final Pattern PATH_SETTING = Pattern.compile(
            "(?im)(?:^|])[ \\t]*(hookspath|path|fsmonitor)[ \\t]*=[ \\t]*(?:\"([^\"\\n]+)\"|([^#;\\n]+))");
    private static final int MAX_SETTINGS_FILES = 32;

    private final WorkspaceRoots workspace;
    private final Path home;
    private final List<Path> places = new ArrayList<>();

    /**
     * Looks at the workspace as it is now.
     *
     * @param more files and folders to guard beside the usual ones
     * @param searchPath the folders in which the user's shell finds programs
     */
    public GuardedFiles(WorkspaceRoots workspace, List<Path> more, String searchPath) {
        this.workspace = workspace;
        this.home = requireNonNullElse(workspace.target("~", workspace.cwd()).real(), Path.of("/"));
        more.forEach(place -> guard(place.toAbsolutePath().toString(), workspace.cwd()));
        Stream.of(searchPath.split(":", -1))
                .filter(folder -> folder.startsWith("/"))
                .forEach(folder -> guard(folder, home));
        for (Path root : workspace.realRoots()) {
            // Any of these may be a link to a file with an ordinary name.
            NAMES.forEach(name -> guard(name, root));
            guardRepository(GitLayout.workTree(root, home));
        }
    }

    /** Why a person should see a change to this path, which leads into the workspace; null if it is an ordinary file. */
    public @Nullable String objection(ToolPath path) {
        Path real = requireNonNull(path.real());
        if (Files.exists(real) && !Files.isRegularFile(real)) {
            return "it is no regular file";
        } else if (path.names().stream().anyMatch(this::isGuarded) || isInGitFolder(real)) {
            return "other programs take settings or code from it";
        }
        return hasOtherNames(real) ? "it has a hard link, which may be outside the workspace" : null;
    }

    private boolean isGuarded(Path file) {
        boolean userSettings = workspace.contains(home)
                && file.startsWith(home)
                && home.relativize(file).toString().startsWith(".");
        return userSettings
                || places.stream().anyMatch(place -> Glob.isWithin(file, place))
                || workspace.realRoots().stream()
                        .filter(file::startsWith)
                        .anyMatch(root -> hasGuardedName(root.relativize(file)));
    }

    private static boolean hasGuardedName(Path relative) {
        for (Path name : relative) {
            if (NAMES.contains(name.toString().toLowerCase(Locale.ROOT))) {
                return true;
            }
        }
        return false;
    }

    /** Also a bare repository's, and one that a new {@code HEAD} would make. */
    private static boolean isInGitFolder(Path file) {
        for (Path folder = file.getParent();
                folder != null && !Files.exists(folder.resolve(".git"));
                folder = folder.getParent()) {
            if (Files.isRegularFile(folder.resolve("HEAD"))) {
                return true;
            }
        }
        return String.valueOf(file.getFileName()).equalsIgnoreCase("HEAD");
    }

    private static boolean hasOtherNames(Path file) {
        try {
            return Files.getAttribute(file, "unix:nlink") instanceof Integer links && links > 1;
        } catch (IOException | UnsupportedOperationException missing) {
            return false;
        }
    }

    /** A place that holds a whole root is where the user chose to work. */
    private @Nullable Path guard(String path, Path from) {
        Path real = workspace.target(path, from).real();
        if (real != null && workspace.realRoots().stream().noneMatch(root -> root.startsWith(real))) {
            places.add(real);
        }
        return real;
    }

    /** Guards the hooks, and the files that the settings include, wherever those put them. */
    private void guardRepository(@Nullable Path top) {
        GitLayout git = top == null ? null : GitLayout.of(top);
        if (git == null) {
            return;
        }
        guardHooks("hooks", git.common());
        List<Path> settings = new ArrayList<>(List.of(
                git.common().resolve("config"),
                git.own().resolve("config.worktree"),
                home.resolve(".gitconfig"),
                home.resolve(".config/git/config")));
        for (int i = 0; i < Math.min(settings.size(), MAX_SETTINGS_FILES); i++) {
            Path file = settings.get(i);
            Matcher setting = PATH_SETTING.matcher(textOf(file));
            while (setting.find()) {
                String value =
                        requireNonNullElse(setting.group(2), setting.group(3)).strip();
                if (setting.group(1).equalsIgnoreCase("path")) {
                    Stream.ofNullable(guard(value, file.resolveSibling(""))).forEach(settings::add);
                } else {
                    guardHooks(value, git.top());
                }
            }
        }
    }

    private void guardHooks(String path, Path from) {
        Path folder = guard(path, from);
        if (folder != null) {
            for (String hook : requireNonNullElse(folder.toFile().list(), new String[0])) {
                guard(hook, folder);
            }
        }
    }

    private static String textOf(Path file) {
        try {
            return Files.isRegularFile(file) ? new String(Files.readAllBytes(file), UTF_8) : "";
        } catch (IOException unreadable) {
            return "";
        }
    }
}
