package dev.reins.sandbox.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.confinement.FileAccess;
import dev.reins.client.conventions.AutoRunNames;
import dev.reins.client.system.GitLayout;
import dev.reins.client.system.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps read-only what git, an editor or an agent would later run from a workspace, outside the sandbox and unasked. */
public final class WorkspaceProtection {
    /** In a linked worktree the rest of the repository is read-only. */
    private static final List<String> WRITTEN_BY_COMMITS = List.of("objects", "refs", "logs", "reftable", "lfs");

    private static final Pattern SUBMODULE_PATH = Pattern.compile("(?m)^\\s*path\\s*=\\s*(.+?)\\s*$");

    private static final int MAX_SUBMODULE_DEPTH = 4;
    /** Each takes several mounts. */
    private static final int MAX_WRITABLE_SUBMODULES = 32;

    private final FileRulesBuilder files;
    private final Path home;
    private final Set<Path> writableSubmodules = new HashSet<>();

    public WorkspaceProtection(FileRulesBuilder files, Path home) {
        this.files = files;
        this.home = home;
    }

    /** Grants what git needs of the repository around a root. The rest of the work tree is readable, or git would take it for deleted. */
    public void grantRepository(Path root, FileAccess access) {
        GitLayout git = repositoryAround(root);
        if (git != null) {
            files.grant(git.top(), FileAccess.READ);
            files.grant(git.common(), FileAccess.READ);
            files.grant(git.own(), access);
            if (git.isLinked()) {
                WRITTEN_BY_COMMITS.forEach(name -> files.grant(git.common().resolve(name), access));
            }
        }
    }

    private @Nullable GitLayout repositoryAround(Path root) {
        Path top = GitLayout.workTree(root, home);
        return top == null ? null : GitLayout.of(top);
    }

    /** Protects one root, with the repository around it and those directly in it. */
    public void protect(Path root) throws IOException {
        if (!Files.isDirectory(root)) {
            return;
        }
        AutoRunNames.READ_WHEN_CREATED.forEach(name -> files.protect(new Placeholder(root.resolve(name), null)));
        AutoRunNames.READ_IF_SET_UP.forEach(name -> files.protect(root.resolve(name)));
        Path openCode = PrivateFiles.realPath(root).resolve(".opencode");
        // It takes a file, which every snapshot then has to look at, so it is only for those who have OpenCode.
        if (Files.exists(openCode) || Files.exists(home.resolve(".local/share/opencode"))) {
            files.protect(new Placeholder(openCode, null));
            files.supply(openCodeIgnoreFile(openCode));
        }
        GitLayout around = repositoryAround(root);
        if (around != null) {
            protect(around);
        }
        if (around == null || !around.own().equals(PrivateFiles.realPath(root).resolve(".git"))) {
            files.protect(new Placeholder(root.resolve(".git"), null));
        }
        for (Path inner : PrivateFiles.list(root)) {
            if (Files.isDirectory(inner)) {
                protectRepositoryAt(inner);
            } else if (Files.exists(inner) && !Files.isRegularFile(inner)) {
                // A socket that was bound by a relative path, which the system's list of sockets does not locate.
                files.hide(inner);
            }
        }
    }

    /** OpenCode 1.19.5 writes this into each folder of its settings, and ends if it cannot. Git ignores the file itself. */
    public static Placeholder openCodeIgnoreFile(Path folder) {
        return new Placeholder(
                folder.resolve(".gitignore"), "node_modules\npackage.json\npackage-lock.json\nbun.lock\n.gitignore\n");
    }

    private void protectRepositoryAt(Path folder) throws IOException {
        Path entry = folder.resolve(".git");
        if (Files.isRegularFile(entry)) {
            files.protect(entry);
        } else if (Files.exists(entry.resolve("HEAD")) && files.access(entry) == FileAccess.WRITE) {
            Path own = PrivateFiles.realPath(entry);
            protect(new GitLayout(PrivateFiles.realPath(folder), own, own));
        }
    }

    private void protect(GitLayout git) throws IOException {
        protectGitFolder(git);
        protectSubmodules(git.top(), 0);
    }

    private void protectGitFolder(GitLayout git) throws IOException {
        Path own = git.own();
        // Git takes its hooks and settings from the folder that commondir names, in any repository.
        files.protect(new Placeholder(own.resolve("commondir"), ".\n"));
        files.protect(new Placeholder(own.resolve("config.worktree"), ""));
        files.protect(new Placeholder(own.resolve("modules"), null));
        if (git.isLinked()) {
            files.protect(own.resolve("gitdir"));
        } else {
            files.protect(new Placeholder(own.resolve("config"), ""));
            files.protect(new Placeholder(own.resolve("hooks"), null));
            files.protect(new Placeholder(own.resolve("worktrees"), null));
        }
        protectLinkedHooks(git.common().resolve("hooks"));
    }

    /** Git outside looks into each. One that is not checked out stays empty, so that no repository can be made there. */
    private void protectSubmodules(Path top, int depth) throws IOException {
        Path list = top.resolve(".gitmodules");
        if (depth > MAX_SUBMODULE_DEPTH || !Files.isRegularFile(list)) {
            return;
        }
        for (Matcher path = SUBMODULE_PATH.matcher(new String(Files.readAllBytes(list), UTF_8)); path.find(); ) {
            File folder = new File(top.toFile(), path.group(1));
            if (new File(folder, ".git").exists()) {
                files.protect(folder.toPath().resolve(".git"));
                files.protect(folder.toPath().resolve(".gitmodules"));
                allowCommitsIn(PrivateFiles.realPath(folder.toPath()));
                protectSubmodules(folder.toPath(), depth + 1);
            } else if (folder.isDirectory()
                    && PrivateFiles.list(folder.toPath()).isEmpty()) {
                files.protect(folder.toPath());
            }
        }
    }

    /** A submodule's repository lies in the read-only {@code modules} folder, or in a worktree's submodule itself. */
    private void allowCommitsIn(Path submodule) throws IOException {
        GitLayout git = GitLayout.of(submodule);
        // An agent may have written the link, and could name a folder of hooks in it.
        if (git == null || git.isLinked() || !Files.isRegularFile(git.own().resolve("HEAD"))) {
            return;
        }
        if (files.access(submodule) == FileAccess.WRITE
                && files.access(git.own()) != FileAccess.NONE
                && writableSubmodules.size() < MAX_WRITABLE_SUBMODULES) {
            writableSubmodules.add(git.own());
            files.grant(git.own(), FileAccess.WRITE);
            protectGitFolder(git);
        }
    }

    /** Protects the files that git's settings include, and the hooks that they name. */
    public void protect(GitSettings settings) throws IOException {
        settings.sources().forEach(files::protect);
        Path hooks = settings.hooks();
        if (hooks != null) {
            files.protectFolder(hooks);
            protectLinkedHooks(hooks);
        }
    }

    private void protectLinkedHooks(Path folder) throws IOException {
        for (Path hook : Files.isDirectory(folder) ? PrivateFiles.list(folder) : List.<Path>of()) {
            if (Files.isSymbolicLink(hook)) {
                files.protect(hook);
            }
        }
    }
}
