/** An application's own methods for agents to call, over ACP and as MCP tools. Start at {@link Extensions}. */
@NullMarked
package dev.reins.automation.extensions;

import org.jspecify.annotations.NullMarked;
