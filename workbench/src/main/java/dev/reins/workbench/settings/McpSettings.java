package dev.reins.workbench.settings;

import dev.reins.client.model.McpServer;
import dev.reins.workbench.secrets.Secrets;

/** An MCP server, before its secrets are looked up. */
public interface McpSettings {
    String name();

    McpServer resolve(Secrets secrets);
}
