package dev.reins.agents.registry;

import dev.reins.agents.machine.Machine;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.transport.AgentCommand;
import dev.reins.client.transport.Transport;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Asks npm for a package's latest version, so that the user's npm settings apply. It runs in {@code folder}, out of the
 * reach of a workspace's {@code .npmrc}, and is started as an agent is, so that it cannot outlive Reins.
 */
record NpmView(String name, Machine machine, Path folder) implements Lookup.Source {
    private static final Duration LIMIT = Duration.ofSeconds(12);

    @Override
    public Json fetch(Json last) throws IOException {
        if (machine.onPath("npm") == null) {
            throw new IOException("npm is not on the PATH; it comes with Node.js");
        }
        Shelf.createPrivate(folder);
        Output output = new Output();
        Transport.Channel npm;
        try {
            npm = AgentCommand.of("npm", "view", name + "@latest", "version")
                    .withEnv(machine.added())
                    .withCwd(folder)
                    .open(output);
        } catch (AcpException e) {
            throw new IOException(e.reason(), e);
        }
        try {
            if (!output.succeeded
                    .completeOnTimeout(false, LIMIT.toSeconds(), TimeUnit.SECONDS)
                    .join()) {
                throw new IOException("`npm view` failed: " + output.complaint);
            }
            return Json.object("content", output.version);
        } finally {
            npm.abort();
        }
    }

    @Override
    public boolean isValid(Json content) {
        return Index.isExact(content.string(""));
    }

    private static final class Output implements Transport.Receiver {
        private static final String NONE = "it gave no answer";

        final CompletableFuture<Boolean> succeeded = new CompletableFuture<>();
        volatile String version = "";
        volatile String complaint = NONE;

        /** With npm's {@code json} setting the version comes in quotes. */
        @Override
        public void frame(String text) {
            version = text.strip().replace("\"", "");
        }

        @Override
        public void oversized(String outline, long bytes) {
            version = "";
        }

        @Override
        public void stderr(String line) {
            if (complaint.equals(NONE) && !line.isBlank() && !line.startsWith("npm warn")) {
                complaint = line;
            }
        }

        @Override
        public void closed(String reason, @Nullable Integer exitStatus) {
            succeeded.complete(exitStatus != null && exitStatus == 0);
        }
    }
}
