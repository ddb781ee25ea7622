package dev.reins.sessions.review;

import dev.reins.client.PermissionRequest;
import dev.reins.client.Reviewer;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.McpServer;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.side.SideAgent;
import dev.reins.sessions.side.Standby;
import dev.reins.store.masking.Masker;
import dev.reins.store.settings.McpSettings;
import dev.reins.store.settings.ReviewerSettings;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The reviewer that the settings describe. It starts nothing until it is warmed up or asked. Any thread may use it. */
public final class Review implements Reviewer, AutoCloseable {
    private record Judge<C extends Standby.Connection>(Standby<C> standby, BiFunction<C, Payload, String> asking) {
        String ask(Payload payload, ReviewerSettings settings) throws InterruptedException {
            return standby.use(settings.timeout(), connection -> asking.apply(connection, payload));
        }
    }

    private final ReviewerSettings settings;
    private final Workbench workbench;
    private final Judge<?> judge;

    /** {@code agent} is asked for whenever one has to be started, and never if an MCP server reviews. */
    public Review(ReviewerSettings settings, Supplier<SideAgent.Choice> agent, Workbench workbench) {
        this.settings = settings;
        this.workbench = workbench;
        McpSettings server = settings.server();
        judge = server == null
                ? new Judge<>(
                        new Standby<>(() -> new SideAgent(agent.get())), (side, payload) -> side.ask(payload.prompt()))
                : new Judge<>(
                        new Standby<>(() -> new McpConnection(
                                server.resolve(workbench.secrets()),
                                workbench.environment().addedEnv())),
                        (mcp, payload) -> mcp.call(settings.tool(), payload.arguments()));
    }

    /**
     * Connects to an MCP server, asks for the names of its tools, and leaves.
     *
     * @throws AcpException if it cannot be started or does not answer
     */
    public static List<String> toolsOf(McpServer server, Duration patience, Workbench workbench)
            throws InterruptedException {
        try (var standby = new Standby<>(
                () -> new McpConnection(server, workbench.environment().addedEnv()))) {
            return standby.use(patience, McpConnection::tools);
        }
    }

    /** Starts the reviewer, and returns at once. */
    public void warmUp() {
        if (settings.enabled()) {
            judge.standby().warmUp();
        }
    }

    /** Why it could not be started or did not answer the last time; null if nothing went wrong. */
    public @Nullable String trouble() {
        return judge.standby().trouble();
    }

    @Override
    public Verdict review(PermissionRequest request) throws InterruptedException {
        if (!settings.enabled()) {
            throw new AcpException("It is turned off by review_agent in the settings.");
        }
        Masker masker = workbench.masker();
        try {
            Payload payload =
                    new Payload(request, settings.model(), workbench.clock().instant(), masker);
            return Verdicts.read(masker.text(judge.ask(payload, settings)), payload.fromAgent());
        } catch (AcpException e) {
            throw new AcpException(masker.text(e.reason()), e);
        }
    }

    /** Begins to stop the reviewer, and returns at once. */
    public void dismiss() {
        judge.standby().dismiss();
    }

    @Override
    public void close() {
        judge.standby().close();
    }
}
