package dev.reins.sessions.worktrees;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.changes.Worktree;
import dev.reins.client.conventions.Words;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.system.GitLayout;
import dev.reins.client.system.PrivateFiles;
import dev.reins.sandbox.SandboxBuilder;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.confinement.SandboxPlan;
import dev.reins.store.home.Folders;
import dev.reins.store.home.ProjectRoot;
import dev.reins.store.input.UsageException;
import dev.reins.store.masking.Masker;
import dev.reins.store.secrets.EnvFile;
import dev.reins.store.settings.WorktreeSettings;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The command that sets one new worktree up: a task's own, else the project's in the settings, else the repository's
 * {@link SetupFile}, else the general one of the settings.
 *
 * @param command null if there is none, or if it is the file
 * @param file also one that has not been accepted
 * @param folder the user's folder whose counterpart it runs in; null for the repository's top
 */
record WorktreeSetup(
        @Nullable ShellCommand command,
        @Nullable SetupFile file,
        @Nullable Path folder,
        Duration limit) {

    static WorktreeSetup choose(WorktreeRequest request, String commit, Workbench workbench) {
        ShellCommand own = request.setup();
        if (own != null) {
            return new WorktreeSetup(own, null, PrivateFiles.realPath(request.workspace()), own.limit());
        }
        WorktreeSettings settings = workbench.settings().worktrees();
        Duration limit = limitFor(request.workspace(), settings);
        WorktreeSettings.ProjectSetup project = project(request.workspace(), settings);
        if (project != null && project.setup() != null) {
            Path folder = top(request.workspace()).resolve(withinRepository(project.folder()));
            return new WorktreeSetup(line(project.setup(), limit), null, folder, limit);
        }
        SetupFile file = SetupFile.at(request.workspace(), commit, workbench.environment());
        boolean runsFile = file != null && file.isAccepted(workbench.folders());
        return new WorktreeSetup(runsFile ? null : line(settings.setup(), limit), file, null, limit);
    }

    private static @Nullable ShellCommand line(@Nullable String line, Duration limit) {
        return line == null || line.isEmpty() ? null : new ShellCommand(Json.of(line), limit);
    }

    static Duration limitFor(Path workspace, WorktreeSettings settings) {
        WorktreeSettings.ProjectSetup project = project(workspace, settings);
        return project == null ? settings.timeout() : project.timeout();
    }

    /** The innermost that is the workspace's repository, or a folder of it around the workspace. */
    private static WorktreeSettings.@Nullable ProjectSetup project(Path workspace, WorktreeSettings settings) {
        Path inside = Path.of("/").resolve(withinRepository(workspace));
        return settings.projects().stream()
                .filter(each -> projectOf(each.folder()).equals(projectOf(workspace)))
                .filter(each -> inside.startsWith(Path.of("/").resolve(withinRepository(each.folder()))))
                .max(Comparator.comparingInt(
                        each -> withinRepository(each.folder()).toString().length()))
                .orElse(null);
    }

    /** The main work tree of the repository around a folder. Git makes worktrees of one at the home folder too. */
    static Path projectOf(Path folder) {
        return ProjectRoot.of(folder, Path.of("/"));
    }

    private static Path top(Path folder) {
        return requireNonNullElse(GitLayout.workTree(folder, Path.of("/")), PrivateFiles.realPath(folder));
    }

    private static Path withinRepository(Path folder) {
        return top(folder).relativize(PrivateFiles.realPath(folder));
    }

    /** The repository's file, if it would run but for the user's acceptance. */
    @Nullable
    SetupFile unaccepted(Folders folders) {
        return file == null || file.isAccepted(folders) ? null : file;
    }

    /**
     * Runs it, if there is one, and writes its masked output to the log.
     *
     * @return the run, with its {@code log}; JSON's null if there was none
     */
    Json run(
            Worktrees.SavedWorktree known,
            Path log,
            SandboxPlan sandbox,
            Workbench workbench,
            CompletableFuture<?> stop,
            WorktreeMaker.Progress progress) {
        Worktree tree = known.tree();
        try {
            ShellCommand script = command != null ? command : script(tree, workbench.folders());
            if (script == null) {
                return Json.NULL;
            }
            Json shown = workbench.masker().json(command != null ? command.command() : Json.of(SetupFile.NAME));
            progress.step("Setting up the worktree: " + Words.cut(shown.string(shown.toString()), 200));
            Path cwd = folder == null
                    ? tree.path()
                    : tree.path().resolve(tree.origin().relativize(folder));
            Map<String, String> variables =
                    new HashMap<>(workbench.environment().addedEnv());
            variables.putAll(known.variables());
            Masker ofProject = maskerOfEnvFiles(Set.copyOf(List.of(tree.path(), tree.cwd(), cwd)));
            PrivateFiles.createFolders(requireNonNull(log.getParent()));
            try (PrintStream out =
                    new PrintStream(Channels.newOutputStream(PrivateFiles.overwrite(log)), true, UTF_8)) {
                Json run = script.run(
                        cwd, variables, describe(sandbox, known, workbench), workbench.masker(), stop, line -> {
                            String masked = ofProject.text(line);
                            out.println(masked);
                            progress.output(masked);
                        });
                return run.with("command", shown)
                        .with("output", ofProject.text(run.get("output").string("")))
                        .with("log", log.toString());
            }
        } catch (IOException e) {
            throw new SetupFailedException(
                    "The worktree's set-up did not start: " + PrivateFiles.cause(e) + ".", Json.NULL);
        } catch (AcpException e) {
            throw new SetupFailedException("The worktree's set-up did not start. " + e.getMessage(), Json.NULL);
        }
    }

    /** A set-up often copies from the folder that the worktree was made from. */
    private @Nullable SandboxBuilder describe(SandboxPlan sandbox, Worktrees.SavedWorktree known, Workbench workbench) {
        Worktree tree = known.tree();
        return !sandbox.isOn()
                ? null
                : sandbox.builder(workbench, tree.cwd(), known.variables())
                        .readOnlyDirectories(List.of(tree.origin()))
                        .read(command == null ? List.of(copyOfFile(tree)) : List.of());
    }

    private static Path copyOfFile(Worktree tree) {
        return tree.stateFolder().resolve("setup");
    }

    /** Runs a private copy of the very text that was accepted, by the program that its first line names or else by sh. */
    private @Nullable ShellCommand script(Worktree tree, Folders folders) throws IOException {
        if (file == null || !file.isAccepted(folders)) {
            return null;
        }
        PrivateFiles.createFolders(tree.stateFolder());
        Path copy = copyOfFile(tree);
        PrivateFiles.replace(copy, file.text().getBytes(UTF_8), false);
        List<String> argv = new ArrayList<>(
                file.text().startsWith("#!")
                        ? List.of(file.text()
                                .lines()
                                .findFirst()
                                .orElseThrow()
                                .substring(2)
                                .strip()
                                .split("\\s+", 2))
                        : List.of("/bin/sh", "-e"));
        argv.add(copy.toString());
        return new ShellCommand(Json.of(argv), limit);
    }

    /** Knows the secrets of the {@code .env} files that were copied, which a set-up may well print. */
    private static Masker maskerOfEnvFiles(Set<Path> folders) throws IOException {
        Masker masker = new Masker(Map.of());
        for (Path folder : folders) {
            for (Path entry : Files.isDirectory(folder) ? PrivateFiles.list(folder) : List.<Path>of()) {
                if (String.valueOf(entry.getFileName()).startsWith(".env") && Files.isRegularFile(entry)) {
                    try {
                        masker.rememberSecretsAmong(EnvFile.read(entry));
                    } catch (UsageException otherSyntax) {
                        // It is the project's file, and need not be one that Reins can read.
                    }
                }
            }
        }
        return masker;
    }
}
