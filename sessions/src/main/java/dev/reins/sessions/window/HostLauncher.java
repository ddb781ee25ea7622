package dev.reins.sessions.window;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.failure.AcpException;
import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.SessionWrapper;
import dev.reins.client.system.Subprocess;
import dev.reins.sessions.wire.HostSetup;
import dev.reins.sessions.wire.ValueCodec;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.live.Owner;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Starts a host: another process of this very build, which is no child of this one and has no terminal, with this one's folder and environment. */
public final class HostLauncher {
    private static final String LAUNCH = "lib=$1 jdk=$2; set -- host; . \"$lib/launch.sh\"";
    /** The JDK closes a child's pipes when it exits, so a shell stands in for the host until that has closed its stdout. */
    private static final String RELAY = "\"$@\" | PATH=/usr/bin:/bin:$PATH cat";

    private static final int MAX_ERROR_BYTES = 4096;

    private final ProcessEnvironment environment;
    private final @Nullable Path trace;

    /** {@code trace} is the file of {@code --trace}, which the host writes. */
    public HostLauncher(ProcessEnvironment environment, @Nullable Path trace) {
        this.environment = environment;
        this.trace = trace == null ? null : trace.toAbsolutePath();
    }

    /** Why a host could not do what this process would; null if it can. */
    public @Nullable String obstacle() {
        for (Path file : Stream.of(trace, environment.namedSettings())
                .filter(Objects::nonNull)
                .toList()) {
            Path absolute = file.toAbsolutePath();
            boolean descriptor = absolute.toString().matches("/dev/(fd/|std).*|/proc/.*");
            if (descriptor
                    || (Files.exists(file) && !Files.isRegularFile(file) && !absolute.equals(Path.of("/dev/null")))) {
                return file + " is no plain file, so another process cannot use it.";
            }
        }
        try {
            Path live = PrivateFiles.createFolders(environment.folders().live());
            if (!Files.isWritable(live)) {
                return live + " cannot be written.";
            }
        } catch (IOException e) {
            return "Its folder cannot be made: " + PrivateFiles.cause(e) + ".";
        }
        return System.getProperty("reins.lib") == null ? "Reins was not started by its launcher." : null;
    }

    /** Waits until the host listens. */
    Owner launch() throws IOException {
        List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", RELAY, "reins"));
        command.addAll(SessionWrapper.detaching());
        command.addAll(List.of(
                "/bin/sh", "-c", LAUNCH, "reins", System.getProperty("reins.lib"), System.getProperty("java.home")));
        ProcessBuilder builder = SessionWrapper.wrap(Subprocess.builder(command));
        String token = System.getenv(Subprocess.TOKEN_VARIABLE);
        if (token != null) {
            builder.environment().put(Subprocess.TOKEN_VARIABLE, token);
        }
        Process host = builder.start();
        try (DataInputStream in = new DataInputStream(host.getInputStream())) {
            try (DataOutputStream out = new DataOutputStream(host.getOutputStream())) {
                var setup = new HostSetup(
                        environment.addedEnv(), environment.namedSettings(), environment.offline(), trace);
                ValueCodec.write(out, HostSetup.class, setup, null);
            }
            return ValueCodec.read(in, Owner.class);
        } catch (IOException ended) {
            String said = new String(host.getErrorStream().readNBytes(MAX_ERROR_BYTES), UTF_8).strip();
            throw new AcpException(
                    "The session's host did not start." + (said.isEmpty() ? "" : " It said: " + said), ended);
        }
    }
}
