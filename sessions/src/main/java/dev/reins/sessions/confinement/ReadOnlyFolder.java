package dev.reins.sessions.confinement;

import dev.reins.client.confinement.Confinement;
import dev.reins.client.confinement.FileAccess;
import dev.reins.client.confinement.HostDecider;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Subprocess;
import dev.reins.store.home.ProcessEnvironment;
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
 * Keeps an agent from writing in one folder, and leaves all else as it is. Unlike the sandbox it needs no knowledge of the agent, and it
 * stops a mistake rather than an attack. It confines only the agent's own process tree, so it serves a client that serves no terminal.
 */
public final class ReadOnlyFolder implements Confinement {
    private static final Duration TRIAL = Duration.ofSeconds(10);

    private final Path folder;
    private final List<String> prefix;

    private ReadOnlyFolder(Path folder, List<String> prefix) {
        this.folder = folder;
        this.prefix = prefix;
    }

    /** Null if this machine cannot do it, or if the folder holds the home folder, in which every agent has to write. */
    public static @Nullable ReadOnlyFolder of(Path given, ProcessEnvironment environment) {
        Path folder = PrivateFiles.realPath(given);
        boolean mac = System.getProperty("os.name", "").startsWith("Mac");
        Path program = Subprocess.findProgram(
                mac ? "/usr/bin/sandbox-exec" : "bwrap", environment.env().getOrDefault("PATH", ""));
        if (program == null || PrivateFiles.realPath(environment.userHome()).startsWith(folder)) {
            return null;
        }
        String profile = "(version 1)(allow default)(deny file-write* (subpath (param \"FOLDER\")))";
        List<String> prefix = mac
                ? List.of(program.toString(), "-D", "FOLDER=" + folder, "-p", profile)
                : List.of(
                        program.toString(),
                        "--dev-bind",
                        "/",
                        "/",
                        "--ro-bind",
                        folder.toString(),
                        folder.toString(),
                        "--");
        ReadOnlyFolder confinement = new ReadOnlyFolder(folder, prefix);
        ProcessBuilder trial = Subprocess.builder(List.of("/bin/sh", "-c", ":"));
        confinement.confine(trial);
        try {
            return Subprocess.run(trial, "", TRIAL).status() == 0 ? confinement : null;
        } catch (IOException unusable) {
            return null;
        }
    }

    @Override
    public void confine(ProcessBuilder process) {
        process.command(Stream.concat(prefix.stream(), process.command().stream())
                .collect(Collectors.toCollection(ArrayList::new)));
    }

    @Override
    public FileAccess access(Path path) {
        return path.startsWith(folder) ? FileAccess.READ : FileAccess.WRITE;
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
