package dev.reins.workbench.session;

import dev.reins.client.Policy;
import dev.reins.client.model.McpServer;
import dev.reins.workbench.history.Header;
import dev.reins.workbench.history.Launch;
import dev.reins.workbench.settings.AgentSettings;
import dev.reins.workbench.settings.Switches;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that decides what an agent process can reach. Sessions share a process only if their recipes are equal, so that nothing
 * of a broad one can leak into a narrow one.
 *
 * @param entry the agent's settings, if it has any
 * @param approve the name of an approval mode
 */
public record Recipe(
        Launch agent,
        @Nullable AgentSettings entry,
        int protocol,
        List<McpServer> mcpServers,
        List<Path> directories,
        Switches switches,
        String approve,
        Header.@Nullable TemplateUsed template) {

    /** The names that {@code approve} can have. */
    public static final List<String> APPROVAL_MODES = List.of("ask", "reads", "all", "none");

    public Policy policy() {
        return switch (approve) {
            case "reads" -> Policy.reads();
            case "all" -> Policy.all();
            case "none" -> Policy.none();
            default -> Policy.ask();
        };
    }
}
