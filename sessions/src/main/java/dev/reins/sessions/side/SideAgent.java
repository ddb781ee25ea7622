package dev.reins.sessions.side;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.reins.agents.SignIn;
import dev.reins.client.AcpClient;
import dev.reins.client.AcpClientBuilder;
import dev.reins.client.Policy;
import dev.reins.client.Session;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.model.Capability;
import dev.reins.client.model.ClientState;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.Status;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.ToolKind;
import dev.reins.client.model.TurnResult;
import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Threads;
import dev.reins.client.transport.Transport;
import dev.reins.sandbox.SandboxBuilder;
import dev.reins.sessions.confinement.SandboxMode;
import dev.reins.sessions.confinement.SessionSandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An agent that only answers in words. It has a process of its own, is served no files, terminals or MCP servers, is refused
 * every permission, and gets each prompt in a new session in an empty folder. Nothing of it is recorded.
 */
public final class SideAgent implements WarmConnection.SideConnection {
    private static final int LONGEST_ANSWER = 32_000;
    private static final int FORGET_MILLIS = 3000;
    private static final Duration FORGET_AT_CLOSE = Duration.ofMillis(300);

    /**
     * Which agent, and how.
     *
     * @param model null for the agent's usual one
     * @param warnings is told if the agent does not take the model
     * @param sandbox describes one for its folder; null unless the session is confined
     */
    public record SideAgentSpec(
            Transport transport,
            int protocol,
            @Nullable String model,
            Consumer<String> warnings,
            @Nullable Function<Path, SandboxBuilder> sandbox) {}

    private final SideAgentSpec spec;
    private final AcpClient client;
    private final Path scratch;
    private final @Nullable SessionSandbox sandbox;
    private volatile @Nullable Session session;
    private volatile CompletableFuture<Void> forgetting = CompletableFuture.allOf();

    public SideAgent(SideAgentSpec spec) {
        this.spec = spec;
        try {
            scratch = Files.createTempDirectory("reins-scratch-");
        } catch (IOException e) {
            throw new AcpException("Its scratch folder cannot be made: " + PrivateFiles.cause(e) + ".", e);
        }
        scratch.toFile().deleteOnExit();
        Function<Path, SandboxBuilder> described = spec.sandbox();
        sandbox = described == null ? null : new SessionSandbox(SandboxMode.READ_ONLY, () -> described.apply(scratch));
        AcpClientBuilder builder = AcpClient.builder()
                .agent(new AbortingTransport(spec.transport()))
                .protocol(spec.protocol())
                .permissions(Policy.none())
                .serveFiles(false, false)
                .serveTerminals(false);
        client = (sandbox == null ? builder : builder.sandbox(sandbox)).build();
    }

    @Override
    public void prepare() {
        if (session == null) {
            client.connect();
        }
        forgetting.join();
        emptyScratch();
        Session fresh = SignIn.unattended(spec.transport(), client, () -> client.newSession(scratch));
        session = fresh;
        try {
            if (spec.model() != null) {
                fresh.setOption(ConfigOption.MODEL, spec.model());
            }
        } catch (IllegalArgumentException | AgentErrorException e) {
            spec.warnings().accept("does not take the model " + spec.model() + ", and uses its usual one.");
        }
    }

    /**
     * The answer to one prompt.
     *
     * @throws AcpException if the turn does not end well. The agent may then still be at work, and has to be closed
     */
    public String ask(String prompt) {
        Session asked = requireNonNull(session);
        CompletableFuture<TurnResult> ended = new CompletableFuture<>();
        AtomicLong length = new AtomicLong();
        asked.on(Event.InSession.class, event -> {
            if (event instanceof Event.MessageChunk chunk
                    && length.addAndGet(chunk.text().length()) > LONGEST_ANSWER) {
                ended.completeExceptionally(tooLong());
            } else if (event instanceof Event.EntryChanged changed && isToolUse(changed.entry())) {
                ended.completeExceptionally(usedTool());
            }
        });
        Thread.startVirtualThread(() -> {
            try {
                ended.complete(SignIn.unattended(spec.transport(), client, () -> {
                    // A prompt that was turned away for want of a sign-in waits in the queue.
                    asked.queue().clear();
                    return asked.prompt(prompt).await();
                }));
            } catch (RuntimeException e) {
                ended.completeExceptionally(e);
            }
        });
        TurnResult result;
        try {
            result = ended.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof AcpException cause ? cause : e;
        }
        // The listener may hear of a tool only after the turn has ended.
        if (asked.state().entries().stream().anyMatch(SideAgent::isToolUse)) {
            throw usedTool();
        } else if (!result.stopReason().equals(StopReason.END_TURN)) {
            throw new AcpException("It stopped early (" + result.stopReason() + ").");
        } else if (result.text().length() > LONGEST_ANSWER) {
            throw tooLong();
        }
        forgetting = forget(asked);
        return result.text();
    }

    private static AcpException usedTool() {
        return new AcpException("It used a tool, and was stopped.");
    }

    private static AcpException tooLong() {
        return new AcpException("Its answer is longer than " + LONGEST_ANSWER + " characters.");
    }

    /** Some agents ask for no permission, so the first sign of a tool at work is all that there is to go by. */
    private static boolean isToolUse(Entry entry) {
        if (entry instanceof Entry.ToolCall call) {
            boolean ran =
                    call.status().equals(Status.IN_PROGRESS) || call.status().equals(Status.COMPLETED);
            return ran && !call.kind().equals(ToolKind.THINK);
        }
        return entry instanceof Entry.Subagent || entry instanceof Entry.Terminal;
    }

    /** Keeps the session out of the agent's own history too, if it can delete one. */
    private CompletableFuture<Void> forget(Session used) {
        return used.closeAsync()
                .exceptionally(_ -> null)
                .thenCompose(_ -> client.agent().supports(Capability.DELETE)
                        ? client.deleteSessionAsync(used.id())
                        : CompletableFuture.allOf())
                .exceptionally(_ -> null)
                .completeOnTimeout(null, FORGET_MILLIS, MILLISECONDS);
    }

    private void emptyScratch() {
        try (Stream<Path> files = Files.walk(scratch)) {
            for (Path file : files.skip(1).toList().reversed()) {
                Files.deleteIfExists(file);
            }
        } catch (IOException | UncheckedIOException e) {
            throw new AcpException("Its scratch folder " + scratch + " cannot be emptied.", e);
        }
    }

    @Override
    public boolean isAlive() {
        return client.state() != ClientState.DISCONNECTED;
    }

    @Override
    public void close() {
        Threads.awaitAll(List.of(forgetting), FORGET_AT_CLOSE);
        try (sandbox) {
            client.close();
        }
        emptyScratch();
        scratch.toFile().delete();
    }
}
