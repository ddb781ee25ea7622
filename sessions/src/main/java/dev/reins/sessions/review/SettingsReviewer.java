package dev.reins.sessions.review;

import dev.reins.client.PermissionRequest;
import dev.reins.client.Reviewer;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.McpServer;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.side.SideAgent;
import dev.reins.sessions.side.WarmConnection;
import dev.reins.store.masking.Masker;
import dev.reins.store.settings.McpSettings;
import dev.reins.store.settings.ReviewerSettings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The reviewer that the settings describe. It starts nothing until it is warmed up or asked. Any thread may use it. */
public final class SettingsReviewer implements Reviewer, AutoCloseable {
    private record Judge<C extends WarmConnection.SideConnection>(
            WarmConnection<C> warm, BiFunction<C, ReviewPayload, String> asking) {
        String ask(ReviewPayload payload, ReviewerSettings settings) throws InterruptedException {
            return warm.use(settings.timeout(), connection -> asking.apply(connection, payload));
        }
    }

    private final ReviewerSettings settings;
    private final Workbench workbench;
    private final Judge<?> judge;

    /** {@code agent} is asked for whenever one has to be started, and never if an MCP server reviews. */
    public SettingsReviewer(ReviewerSettings settings, Supplier<SideAgent.SideAgentSpec> agent, Workbench workbench) {
        this.settings = settings;
        this.workbench = workbench;
        McpSettings server = settings.server();
        if (server == null) {
            var warm = new WarmConnection<>(() -> new SideAgent(agent.get()));
            judge = new Judge<>(warm, (side, payload) -> side.ask(payload.prompt()));
        } else {
            Map<String, String> env = workbench.environment().addedEnv();
            var warm = new WarmConnection<>(() -> new McpConnection(server.resolve(workbench.secrets()), env));
            judge = new Judge<>(warm, (mcp, payload) -> mcp.call(settings.tool(), payload.arguments()));
        }
    }

    /**
     * Connects to an MCP server, asks for the names of its tools, and leaves.
     *
     * @throws AcpException if it cannot be started or does not answer
     */
    public static List<String> toolsOf(McpServer server, Duration limit, Workbench workbench)
            throws InterruptedException {
        try (var warm = new WarmConnection<>(
                () -> new McpConnection(server, workbench.environment().addedEnv()))) {
            return warm.use(limit, McpConnection::tools);
        }
    }

    /** Starts the reviewer, and returns at once. */
    public void warmUp() {
        if (settings.enabled()) {
            judge.warm().warmUp();
        }
    }

    /** Why it could not be started or did not answer the last time; null if nothing went wrong. */
    public @Nullable String trouble() {
        return judge.warm().trouble();
    }

    @Override
    public Verdict review(PermissionRequest request) throws InterruptedException {
        if (!settings.enabled()) {
            throw new AcpException("It is turned off by review_agent in the settings.");
        }
        Masker masker = workbench.masker();
        try {
            ReviewPayload payload = new ReviewPayload(
                    request, settings.model(), workbench.clock().instant(), masker);
            return VerdictParser.read(masker.text(judge.ask(payload, settings)), payload.fromAgent());
        } catch (AcpException e) {
            throw new AcpException(masker.text(e.reason()), e);
        }
    }

    /** Begins to stop the reviewer, and returns at once. */
    public void dismiss() {
        judge.warm().dismiss();
    }

    @Override
    public void close() {
        judge.warm().close();
    }
}
