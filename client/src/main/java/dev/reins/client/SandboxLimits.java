package dev.reins.client;

import dev.reins.client.confinement.Confinement;
import dev.reins.client.confinement.FileAccess;
import dev.reins.client.failure.AcpException;
import dev.reins.client.host.WorkspaceRoots;
import dev.reins.client.model.McpServer;
import dev.reins.client.model.SessionSetup;
import dev.reins.client.model.ToolKind;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Says what a sandbox has against a tool's files, a session or a policy. It touches the disk. */
final class SandboxLimits {
    private static final Set<ToolKind> CHANGING = Set.of(ToolKind.EDIT, ToolKind.DELETE, ToolKind.MOVE);

    private SandboxLimits() {}

    /** Why a tool of this kind cannot use the file, in a sentence; null if it can. */
    static @Nullable String obstacle(@Nullable Confinement sandbox, ToolKind kind, Path file) {
        FileAccess access = sandbox == null ? FileAccess.WRITE : sandbox.access(file);
        if (access == FileAccess.NONE) {
            return "The sandbox hides " + file + ".";
        }
        return access == FileAccess.READ && CHANGING.contains(kind)
                ? "The sandbox keeps " + file + " read-only."
                : null;
    }

    /** The same for a whole request. A command has none: the sandbox stops it where it has to. */
    static @Nullable String obstacle(@Nullable Confinement sandbox, PermissionFacts facts) {
        for (Path file : facts.runs() ? List.<Path>of() : facts.files()) {
            String obstacle = obstacle(sandbox, facts.kind(), file);
            if (obstacle != null) {
                return obstacle;
            }
        }
        return null;
    }

    /** Requires that a session's folders are inside, and lets the agent reach its MCP servers. */
    static void admit(Confinement sandbox, SessionSetup setup) {
        for (Path root : new WorkspaceRoots(setup.cwd(), setup.additionalDirectories()).realRoots()) {
            if (sandbox.access(root) == FileAccess.NONE) {
                throw new AcpException(
                        "The folder " + root + " is outside the sandbox. Add it to the sandbox's policy.");
            }
        }
        admit(sandbox, setup.mcpServers());
    }

    static void admit(Confinement sandbox, List<McpServer> servers) {
        for (McpServer server : servers) {
            if (server instanceof McpServer.Http http) {
                sandbox.allow(http.url());
            } else if (server instanceof McpServer.Sse sse) {
                sandbox.allow(sse.url());
            }
        }
    }

    /** Gives the policy back, unless it relies on a sandbox that is not there. */
    static Policy require(@Nullable Confinement sandbox, Policy policy) {
        if (sandbox == null && policy.mode() == Policy.Mode.AUTO) {
            throw new IllegalStateException("Policy.auto() needs a sandbox: call sandbox(...) on the client's builder");
        }
        return policy;
    }
}
