package dev.reins.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.reins.client.system.Subprocess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** A home folder with a repository in it, and the sandboxes around that. Its tests are skipped where the system has no sandbox. */
final class UserMachine implements AutoCloseable {
    final Path home;
    final Path work;
    final Map<String, String> env = new HashMap<>();
    final List<String> warnings = new CopyOnWriteArrayList<>();
    private final List<Sandbox> started = new ArrayList<>();

    UserMachine(Path folder) throws IOException {
        assumeTrue(
                !SandboxPolicy.LINUX || Subprocess.findProgram("bwrap", System.getenv("PATH")) != null,
                "bubblewrap is not installed");
        home = folder.toRealPath().resolve("my home");
        work = Files.createDirectories(home.resolve("project"));
        env.putAll(Map.of("HOME", home.toString(), "PATH", "/usr/bin:/bin:" + System.getenv("PATH")));
        outside(
                "git config --global user.name Tester; git config --global user.email t@example.invalid; git init -q; echo one >tracked; git add .; git commit -qm First");
    }

    SandboxBuilder builder() {
        return builder(work);
    }

    SandboxBuilder builder(Path workspace) {
        return Sandbox.builder(workspace).environment(env).onWarning(warnings::add);
    }

    Sandbox start(SandboxBuilder builder) {
        started.add(builder.start());
        return started.getLast();
    }

    /** Runs a line in the repository as the user, and gives its output. */
    String outside(String line) throws IOException {
        return new String(run(null, line).checked(), UTF_8).strip();
    }

    /** Whether a line succeeds in the repository. */
    boolean works(Sandbox sandbox, String line) throws IOException {
        return run(sandbox, line).status() == 0;
    }

    Subprocess.ProcessResult run(Sandbox sandbox, String line) throws IOException {
        ProcessBuilder process =
                Subprocess.builder(List.of("/bin/sh", "-ec", line), env).directory(work.toFile());
        if (sandbox != null) {
            sandbox.confine(process);
        }
        return Subprocess.run(process, "", Duration.ofSeconds(60));
    }

    @Override
    public void close() {
        started.forEach(Sandbox::close);
    }
}
