package dev.reins.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.confinement.FileAccess;
import dev.reins.client.model.McpServer;
import dev.reins.client.system.GitLayout;
import dev.reins.client.system.PrivateFiles;
import dev.reins.client.transport.AgentCommand;
import dev.reins.sandbox.backend.SystemPrograms;
import dev.reins.sandbox.files.FileRules;
import dev.reins.sandbox.files.FileRulesBuilder;
import dev.reins.sandbox.files.GitSettings;
import dev.reins.sandbox.files.Placeholder;
import dev.reins.sandbox.files.Toolchains;
import dev.reins.sandbox.files.WorkspaceProtection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Works out the rules for a sandbox's files, in the order of its methods. */
final class FileRulesPlanner {
    /** That of the workspace's repository, or the workspace itself. */
    final Path top;

    private final SandboxBuilder given;
    private final Path home;
    private final Map<String, String> environment;
    private final FileRulesBuilder files;
    private final WorkspaceProtection workspaces;

    FileRulesPlanner(SandboxBuilder given) {
        this.given = given;
        this.home = given.home();
        this.top = requireNonNullElse(
                GitLayout.workTree(given.roots.getFirst(), home), PrivateFiles.realPath(given.roots.getFirst()));
        this.environment = given.agentEnvironment();
        List<Path> replaced = new ArrayList<>(SandboxPolicy.TEMPORARY);
        // Java goes by the password file, whatever HOME says.
        Stream.of(home, Path.of(System.getProperty("user.home")))
                .filter(path -> path.isAbsolute() && path.getNameCount() > 0)
                .forEach(replaced::add);
        this.files = new FileRulesBuilder(replaced);
        this.workspaces = new WorkspaceProtection(files, home);
    }

    /** Gives the programs that can still be trusted after that. */
    SystemPrograms grantWritable() throws IOException {
        for (Path root : given.roots) {
            requireNarrow(root);
            files.grantRoot(root, given.rootAccess);
        }
        given.roots.forEach(root -> workspaces.grantRepository(root, given.rootAccess));
        for (String state : given.needs.state()) {
            Placeholder place = AgentNeeds.locate(state, home, environment);
            if (files.access(place.path()) != FileAccess.WRITE) {
                PrivateFiles.createFolders(
                        place.content() == null
                                ? place.path()
                                : requireNonNull(place.path().getParent()));
                if (place.content() != null && Files.notExists(place.path(), NOFOLLOW_LINKS)) {
                    PrivateFiles.replace(place.path(), place.content().getBytes(UTF_8));
                }
                files.grant(place.path(), FileAccess.WRITE);
            }
        }
        given.writable.forEach(path -> grantNamed(path, FileAccess.WRITE));
        return programs();
    }

    private void requireNarrow(Path root) throws IOException {
        Path real = PrivateFiles.realPath(root);
        if (PrivateFiles.realPath(home).startsWith(real)
                || SandboxPolicy.TEMPORARY.stream()
                        .anyMatch(folder -> PrivateFiles.realPath(folder).startsWith(real))) {
            throw new IOException(
                    "The workspace " + root
                            + " holds the home or the temporary folder, which a sandbox has to hide. Work in a project's own folder.");
        } else if (!Files.isDirectory(real)) {
            throw new IOException("The workspace " + root + " is not a folder.");
        }
    }

    private void grantNamed(Path path, FileAccess access) {
        if (!files.grant(path, access) && files.access(path) != FileAccess.WRITE) {
            given.warnings.accept("The sandbox leaves out " + path
                    + (Files.exists(path)
                            ? ", which leads through a link that an agent could have laid. Name the place itself."
                            : ", which does not exist."));
        }
    }

    private SystemPrograms programs() {
        List<String> trusted = Toolchains.foldersOf(given.environment.getOrDefault("PATH", "/usr/bin:/bin")).stream()
                .filter(folder -> files.access(folder) != FileAccess.WRITE)
                .map(Path::toString)
                .toList();
        return new SystemPrograms(String.join(":", trusted));
    }

    /** Each project has its own, which its worktrees share, so that what an agent plants there reaches no other. */
    Path grantPackageCaches() throws IOException {
        GitLayout git = GitLayout.of(top);
        // The project's own path is the name, with no spaces, which Maven's script would split. No project ends in @.
        String project = (git == null ? top : git.common())
                .toString()
                .replace("+", "++")
                .replace("@", "+a")
                .replace(" ", "+s");
        Path folder = PrivateFiles.createFolders(Path.of(given.cacheFolder() + "/projects" + project + "/@"))
                .toRealPath();
        files.grantRoot(folder, FileAccess.WRITE);
        return folder;
    }

    void grantReadable(Path shared, List<Path> backendPrograms) {
        List<Path> personal = new ArrayList<>(given.roots);
        personal.addAll(given.hidden);
        Toolchains toolchains = new Toolchains(files, home, personal);
        toolchains.grant(environment);
        String searchPath = environment.getOrDefault("PATH", "");
        backendPrograms.forEach(program -> files.grant(program, FileAccess.READ));
        AgentCommand command = given.command;
        if (command != null) {
            Path directory = command.cwd().orElse(Path.of("").toAbsolutePath());
            toolchains.grantCommand(command.argv(), directory, searchPath);
            files.standIn(directory);
        }
        for (McpServer server : given.mcpServers) {
            if (server instanceof McpServer.Stdio stdio) {
                List<String> argv = new ArrayList<>(stdio.args());
                argv.addFirst(stdio.command());
                toolchains.grantCommand(
                        argv, given.roots.getFirst(), stdio.env().getOrDefault("PATH", "") + ":" + searchPath);
            }
        }
        given.readable.forEach(path -> grantNamed(path, FileAccess.READ));
        files.grantRoot(shared, FileAccess.READ);
    }

    FileRules restrict() throws IOException {
        for (String setting : given.needs.settings()) {
            Placeholder place = AgentNeeds.locate(setting, home, environment);
            files.protect(place);
            files.grant(place.path(), FileAccess.READ);
            if (place.path().endsWith("opencode")) {
                files.supply(WorkspaceProtection.openCodeIgnoreFile(PrivateFiles.realPath(place.path())));
            }
        }
        for (Path root : given.roots) {
            workspaces.protect(root);
        }

        // The user's shell, and Reins itself, would run a program that is planted on the PATH.
        Toolchains.foldersOf(given.environment.getOrDefault("PATH", "")).forEach(files::protectFolder);

        files.hide(given.cacheFolder());
        given.hidden.forEach(files::hide);
        if (files.access(given.roots.getFirst()) == FileAccess.NONE) {
            throw new IOException("The workspace " + given.roots.getFirst()
                    + " is a folder that the sandbox has to hide. Work in another.");
        }
        return files.build();
    }

    /** The rules with what git's settings name in a writable place, which is seldom anything. */
    FileRules protectGitSettings(GitSettings git) throws IOException {
        workspaces.protect(git);
        return files.build();
    }
}
