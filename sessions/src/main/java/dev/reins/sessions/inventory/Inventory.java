package dev.reins.sessions.inventory;

import dev.reins.client.Policy;
import dev.reins.client.model.AgentInfo;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.confinement.SandboxMode;
import dev.reins.sessions.plan.SessionPlan;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a session runs with. Secrets are only counted.
 *
 * @param agent null until it has answered
 * @param template as {@code id@version}
 * @param providers what Reins serves to the agent
 * @param sandbox whether it is confined, and what the settings add, in words
 * @param rules how many there are of each effect that has any
 * @param reviewer who it is, in words; null if there is none
 * @param helper likewise
 * @param secrets how many each holder has, of those that have any
 * @param degraded what is less than was asked for, and why, in sentences
 */
public record Inventory(
        @Nullable AgentFacts agent,
        @Nullable String template,
        List<ServerFacts> mcpServers,
        List<Path> directories,
        List<String> providers,
        String approval,
        String sandbox,
        Map<String, Integer> rules,
        @Nullable String reviewer,
        @Nullable String helper,
        Map<String, Integer> secrets,
        List<String> degraded) {

    /** What the handshake settled. {@code signIn} has the ids of the agent's methods. */
    public record AgentFacts(
            String name, String version, int protocol, List<String> capabilities, List<String> signIn) {}

    /** An MCP server. Its command and address are left out, since either may hold a secret. */
    public record ServerFacts(String name, String transport, boolean leftOut) {}

    /** May ask the keychain, and so block. The agent and the policy are null until they exist, and {@code troubles} are the side agents'. */
    public static Inventory take(
            SessionPlan plan,
            @Nullable AgentInfo agent,
            @Nullable Policy policy,
            SandboxMode sandbox,
            List<String> troubles,
            Workbench workbench) {
        return new InventoryBuilder(plan, agent, policy, workbench).inventory(sandbox, troubles);
    }
}
