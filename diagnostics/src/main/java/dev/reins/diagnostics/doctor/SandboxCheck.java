package dev.reins.diagnostics.doctor;

import dev.reins.client.failure.AcpException;
import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Subprocess;
import dev.reins.sandbox.Sandbox;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.confinement.SandboxPlan;
import dev.reins.store.input.UsageException;
import dev.reins.store.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Starts a sandbox around an empty folder and runs a command in it, and on Linux a further sandbox, as Codex does. */
record SandboxCheck(Workbench workbench) {
    private static final String NAME = "Sandbox";
    private static final List<String> NESTED = List.of("bwrap", "--unshare-all", "--ro-bind", "/", "/", "true");

    DoctorFinding check() {
        try {
            Path folder = Files.createTempDirectory("reins-doctor-");
            try (Sandbox sandbox =
                    SandboxPlan.NONE.builder(workbench, folder, Map.of()).start()) {
                return examine(sandbox, folder);
            } finally {
                PrivateFiles.deleteTree(folder);
            }
        } catch (AcpException e) {
            return failure(e.reason().replaceFirst("^The sandbox cannot start\\. ", ""));
        } catch (IOException e) {
            return failure("It could not be tried: " + PrivateFiles.cause(e) + ".");
        }
    }

    private DoctorFinding examine(Sandbox sandbox, Path folder) throws IOException {
        Subprocess.ProcessResult plain = run(List.of("true"), sandbox, folder);
        if (plain.status() != 0) {
            return failure("No command starts in it: " + plain.errors().strip() + ".");
        }
        return DoctorFinding.ok(
                NAME,
                run(NESTED, sandbox, folder).status() == 0
                        ? "starts, and an agent's own sandbox starts within it"
                        : "starts; an agent's own sandbox cannot start within it, so Codex will ask to run commands without that");
    }

    private static Subprocess.ProcessResult run(List<String> argv, Sandbox sandbox, Path folder) throws IOException {
        ProcessBuilder process = Subprocess.builder(argv).directory(folder.toFile());
        sandbox.confine(process);
        return Subprocess.run(process, "", Duration.ofSeconds(30));
    }

    /** It is a fault only if the settings rely on it. */
    private DoctorFinding failure(String cause) {
        String remedy = "--sandbox and --approve auto need it.";
        return (isWanted() ? DoctorFinding.fault(NAME, cause, remedy) : DoctorFinding.warning(NAME, cause, remedy))
                .split();
    }

    private boolean isWanted() {
        try {
            Settings general = workbench.settings();
            return Stream.concat(
                                    Stream.of(general),
                                    general.templates().values().stream().map(general::under))
                            .anyMatch(each ->
                                    Boolean.TRUE.equals(each.sandbox().enabled()) || "auto".equals(each.approve()))
                    || general.agents().values().stream()
                            .anyMatch(each -> Boolean.TRUE.equals(each.sandbox().enabled()));
        } catch (UsageException reportedByItself) {
            return false;
        }
    }
}
