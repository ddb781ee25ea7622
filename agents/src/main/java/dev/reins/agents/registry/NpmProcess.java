package dev.reins.agents.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.agents.machine.CacheFiles;
import dev.reins.agents.machine.Machine;
import dev.reins.agents.web.CertificateFile;
import dev.reins.client.failure.AcpException;
import dev.reins.client.transport.AgentCommand;
import dev.reins.client.transport.Transport;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One run of npm, under the user's npm settings and no project's. It is started as an agent is, so it cannot outlive Reins,
 * and closing it stops all that it started.
 *
 * <p>Its folder gets a {@code package.json}, and workspaces are off, which ends npm's search for a project above it. {@code
 * --prefix} would do that too, but also moves the user's global {@code npmrc}.
 */
public final class NpmProcess implements AutoCloseable {
    private static final List<String> FLAGS = List.of(
            "--workspaces=false",
            "--global=false",
            "--location=project",
            "--update-notifier=false",
            "--json=false",
            "--color=false",
            "--loglevel=error");

    private final NpmOutput output = new NpmOutput();
    private final String action;
    private final Transport.Channel process;

    /** Starts npm in a folder of the cache. The first argument is its command. */
    public NpmProcess(Machine machine, Path folder, List<String> arguments) throws IOException {
        Path npm = machine.onPath("npm");
        if (npm == null) {
            throw new IOException("npm is not on the PATH; it comes with Node.js");
        }
        CacheFiles.replace(
                CacheFiles.createFolder(folder).resolve("package.json"), "{\"private\":true}\n".getBytes(UTF_8));
        List<String> argv = new ArrayList<>(arguments);
        argv.addFirst(npm.toString());
        argv.addAll(FLAGS);
        action = arguments.getFirst();
        try {
            process =
                    AgentCommand.of(argv).withEnv(env(machine)).withCwd(folder).open(output);
        } catch (AcpException e) {
            throw new IOException(e.reason(), e);
        }
    }

    /** Node.js has a variable of its own for further certificates. */
    private static Map<String, String> env(Machine machine) {
        Map<String, String> env = new HashMap<>(machine.added());
        String certificates = machine.get(CertificateFile.VARIABLE);
        if (!certificates.isBlank() && machine.get("NODE_EXTRA_CA_CERTS").isBlank()) {
            Path file = Path.of(certificates).toAbsolutePath();
            env.put("NODE_EXTRA_CA_CERTS", file.toString());
        }
        return env;
    }

    /**
     * Waits for it to succeed, and gives false if it still runs.
     *
     * @throws IOException with npm's own words, if it has failed
     */
    public boolean await(Duration limit) throws IOException {
        try {
            if (!output.ended.await(limit.toMillis(), TimeUnit.MILLISECONDS)) {
                return false;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        }
        if (!output.succeeded) {
            throw new IOException("`npm " + action + "` failed: "
                    + (output.complaints.isEmpty() ? "it gave no reason" : String.join("; ", output.complaints)));
        }
        return true;
    }

    /** Its last line on stdout. */
    String answer() {
        return output.answer;
    }

    @Override
    public void close() {
        process.abort();
    }

    private static final class NpmOutput implements Transport.Receiver {
        private static final int MAX_COMPLAINTS = 4;

        /** Lines that say nothing of the cause, or name a folder that is about to be removed. */
        private static final String NOISE =
                "\\d*|npm (warn|WARN).*|(path|errno|syscall) .*|command failed|A complete log .*";

        final CountDownLatch ended = new CountDownLatch(1);
        final List<String> complaints = new CopyOnWriteArrayList<>();
        volatile String answer = "";
        volatile boolean succeeded;

        @Override
        public void frame(String text) {
            answer = text.strip();
        }

        @Override
        public void oversized(String outline, long bytes) {
            answer = "";
        }

        @Override
        public void stderr(String line) {
            String words = line.replaceFirst("^npm (error|ERR!)", "").strip().replaceFirst("\\.$", "");
            if (complaints.size() < MAX_COMPLAINTS && !words.matches(NOISE)) {
                complaints.add(words);
            }
        }

        @Override
        public void closed(String reason, @Nullable Integer exitStatus) {
            succeeded = exitStatus != null && exitStatus == 0;
            ended.countDown();
        }
    }
}
