package dev.reins.sessions.confinement;

import dev.reins.client.confinement.Confinement;
import dev.reins.client.confinement.FileAccess;
import dev.reins.client.confinement.HostDecider;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.system.GitLayout;
import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Subprocess;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.home.ProjectRoot;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an agent from writing in some folders, and leaves all else as it is. Unlike the sandbox it needs no knowledge of the agent, and it
 * stops a mistake rather than an attack. It confines only the agent's own process tree, so it serves a client that serves no terminal.
 */
public final class ReadOnlyFolders implements Confinement {
    private static final Duration TRIAL = Duration.ofSeconds(10);

    private final List<Path> folders;
    private final List<String> prefix;

    private ReadOnlyFolders(List<Path> folders, List<String> prefix) {
        this.folders = folders;
        this.prefix = prefix;
    }

    /** For these folders and their repositories. Null if this machine cannot do it, or if one holds the home folder, in which every agent writes. */
    public static @Nullable ReadOnlyFolders of(List<Path> roots, ProcessEnvironment environment) {
        Path home = PrivateFiles.realPath(environment.userHome());
        List<Path> folders = roots.stream()
                .flatMap(root -> withRepository(root, home))
                .map(PrivateFiles::realPath)
                .filter(Files::isDirectory)
                .distinct()
                .toList();
        boolean mac = System.getProperty("os.name", "").startsWith("Mac");
        Path program = Subprocess.findProgram(
                mac ? "/usr/bin/sandbox-exec" : "bwrap", environment.env().getOrDefault("PATH", ""));
        if (program == null || folders.stream().anyMatch(home::startsWith)) {
            return null;
        }
        List<String> prefix = new ArrayList<>(
                mac ? List.of(program.toString()) : List.of(program.toString(), "--dev-bind", "/", "/"));
        StringBuilder profile = new StringBuilder("(version 1)(allow default)");
        for (int i = 0; i < folders.size(); i++) {
            String folder = folders.get(i).toString();
            prefix.addAll(mac ? List.of("-D", "FOLDER" + i + "=" + folder) : List.of("--ro-bind", folder, folder));
            profile.append("(deny file-write* (subpath (param \"FOLDER" + i + "\")))");
        }
        prefix.addAll(mac ? List.of("-p", profile.toString()) : List.of("--"));
        ReadOnlyFolders confinement = new ReadOnlyFolders(folders, prefix);
        ProcessBuilder trial = Subprocess.builder(List.of("/bin/sh", "-c", ":"));
        confinement.confine(trial);
        try {
            return Subprocess.run(trial, "", TRIAL).status() == 0 ? confinement : null;
        } catch (IOException unusable) {
            return null;
        }
    }

    /** A linked worktree shares the refs and the settings of another checkout. */
    private static Stream<Path> withRepository(Path folder, Path home) {
        Path top = GitLayout.workTree(folder, home);
        GitLayout git = top == null ? null : GitLayout.of(top);
        return git == null ? Stream.of(folder) : Stream.of(git.top(), git.common(), ProjectRoot.of(folder, home));
    }

    @Override
    public void confine(ProcessBuilder process) {
        process.command(Stream.concat(prefix.stream(), process.command().stream())
                .collect(Collectors.toCollection(ArrayList::new)));
    }

    @Override
    public FileAccess access(Path path) {
        return folders.stream().anyMatch(path::startsWith) ? FileAccess.READ : FileAccess.WRITE;
    }

    @Override
    public boolean withholds(String name, String value) {
        return false;
    }

    @Override
    public Map<String, String> variables() {
        return Map.of();
    }

    @Override
    public SeekableByteChannel open(Path file, FileAccess access) throws IOException {
        if (access != FileAccess.READ) {
            throw new AccessDeniedException(file.toString());
        }
        return Files.newByteChannel(file);
    }

    @Override
    public Path sharedFolder() {
        throw new NotSupportedException("An agent that may only read is given no files.");
    }

    /** Every host can be reached. */
    @Override
    public void allow(URI server) {}

    @Override
    public void decideHostsWith(HostDecider decider) {}
}
