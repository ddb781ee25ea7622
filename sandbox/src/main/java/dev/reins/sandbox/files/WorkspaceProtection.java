package dev.reins.sandbox.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.confinement.FileAccess;
import dev.reins.client.system.GitLayout;
import dev.reins.client.system.PrivateFiles;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps read-only what git, an editor or an agent would later run from a workspace, outside the sandbox and unasked. */
public final class WorkspaceProtection {
    /** These cannot be created either. */
    private static final List<String> ALWAYS = List.of(
            ".vscode",
            ".idea",
            ".zed",
            ".cursor",
            ".claude",
            ".codex",
            ".gemini",
            ".qwen",
            ".pi",
            ".mcp.json",
            ".envrc");

    /** Their programs fail on a folder of that name, or run nothing from a new one until they are told to. */
    private static final List<String> IF_PRESENT = List.of(
            ".gitmodules",
            ".husky",
            ".pre-commit-config.yaml",
            "lefthook.yml",
            ".lefthook.yml",
            ".devcontainer",
            ".reins",
            "opencode.json",
            "opencode.jsonc",
            ".aider.conf.yml");

    /** In a linked worktree the rest of the repository is read-only. */
    private static final List<String> WRITTEN_BY_COMMITS = List.of("objects", "refs", "logs", "reftable", "lfs");

    private static final Pattern SUBMODULE_PATH = Pattern.compile("(?m)^\\s*path\\s*=\\s*(.+?)\\s*$");

    private final FileRulesBuilder files;
    private final Path home;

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
        ALWAYS.forEach(name -> files.protect(new Placeholder(root.resolve(name), null)));
        IF_PRESENT.forEach(name -> files.protect(root.resolve(name)));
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
            protectRepositoryAt(inner);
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
        Path submodules = git.top().resolve(".gitmodules");
        if (Files.isRegularFile(submodules)) {
            SUBMODULE_PATH
                    .matcher(new String(Files.readAllBytes(submodules), UTF_8))
                    .results()
                    .map(found -> new File(git.top().toFile(), found.group(1) + "/.git"))
                    .filter(File::exists)
                    .forEach(entry -> files.protect(entry.toPath()));
        }
    }

    /** Protects the files that git's settings include, and the hooks that they name. */
    public void protect(GitSettings settings) throws IOException {
        settings.sources().forEach(files::protect);
        Path hooks = settings.path("core.hookspath");
        if (hooks != null) {
            Path first = hooks;
            while (first.getParent() != null && !Files.exists(first.getParent())) {
                first = first.getParent();
            }
            files.protect(new Placeholder(first, null));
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
