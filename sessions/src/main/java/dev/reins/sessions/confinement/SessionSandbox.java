package dev.reins.sessions.confinement;

import dev.reins.client.Rule;
import dev.reins.client.confinement.Confinement;
import dev.reins.client.confinement.FileAccess;
import dev.reins.client.confinement.HostDecider;
import dev.reins.client.failure.AcpException;
import dev.reins.client.system.Threads;
import dev.reins.sandbox.Sandbox;
import dev.reins.sandbox.SandboxBuilder;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The sandbox of one agent process. It starts when it is first needed, which may install the agent, and again if it has been killed.
 * Any thread may use it.
 */
public final class SessionSandbox implements Confinement, AutoCloseable {
    private final SandboxMode mode;
    private final Supplier<SandboxBuilder> description;
    private final Object starting = new Object();
    private volatile @Nullable Sandbox running;
    private volatile @Nullable HostDecider decider;
    private volatile @Nullable Consumer<Sandbox> update;
    private volatile boolean closed;

    /** {@code mode} is not {@link SandboxMode#OFF}. */
    public SessionSandbox(SandboxMode mode, Supplier<SandboxBuilder> description) {
        this.mode = mode;
        this.description = description;
    }

    public SandboxMode mode() {
        return mode;
    }

    /** Starts it on another thread. If that fails, the first use tries again and reports why. */
    public void startSoon() {
        Threads.daemon("reins-sandbox-start", () -> {
            try {
                started();
            } catch (RuntimeException reportedAtFirstUse) {
                // Nobody waits for this start.
            }
        });
    }

    private Sandbox started() {
        synchronized (starting) {
            Sandbox now = running;
            if (!closed && (now == null || !now.isRunning())) {
                stop();
                SandboxBuilder builder = description.get();
                now = (mode == SandboxMode.READ_ONLY ? builder.readOnly() : builder).start();
                running = now;
                Optional.ofNullable(decider).ifPresent(now::decideHostsWith);
                Optional.ofNullable(update).orElse(_ -> {}).accept(now);
            }
            if (closed || now == null) {
                stop();
                throw new AcpException("The session has been closed.");
            }
            return now;
        }
    }

    /** As {@link Sandbox#update}, also for a later start. */
    public void update(List<Rule> rules, List<String> hosts) {
        update = sandbox -> sandbox.update(rules, hosts);
        Sandbox now = running;
        if (now != null && now.isRunning()) {
            now.update(rules, hosts);
        }
    }

    @Override
    public void decideHostsWith(HostDecider next) {
        decider = next;
        Sandbox now = running;
        if (now != null) {
            now.decideHostsWith(next);
        }
    }

    @Override
    public boolean withholds(String name, String value) {
        return started().withholds(name, value);
    }

    @Override
    public Map<String, String> variables() {
        return started().variables();
    }

    @Override
    public void confine(ProcessBuilder process) {
        started().confine(process);
    }

    @Override
    public FileAccess access(Path path) {
        return started().access(path);
    }

    @Override
    public SeekableByteChannel open(Path file, FileAccess access) throws IOException {
        return started().open(file, access);
    }

    @Override
    public void allow(URI server) {
        started().allow(server);
    }

    @Override
    public Path sharedFolder() {
        return started().sharedFolder();
    }

    /** It does not wait for a start that is under way, which then stops by itself. */
    @Override
    public void close() {
        closed = true;
        stop();
    }

    private void stop() {
        Sandbox last = running;
        if (last != null) {
            last.close();
        }
    }
}
