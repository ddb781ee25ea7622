package dev.reins.client.model;

/** An optional part of the protocol. */
public enum Capability {
    /** Opening a stored session with its history. */
    LOAD,
    /** Opening a stored session without its history. */
    RESUME,
    /** Listing stored sessions. */
    LIST,
    /** Copying a session. */
    FORK,
    /** Closing a session on the agent. */
    CLOSE,
    /** Deleting a stored session. */
    DELETE,
    /** Further roots beside the workspace. */
    ADDITIONAL_DIRECTORIES,
    /** Adding to the system prompt. */
    INSTRUCTIONS,
    /** Adding a prompt to a running turn. */
    STEERING,
    /** Signing out. */
    LOGOUT,
    /** Images in a prompt. */
    IMAGE,
    /** Sound in a prompt. */
    AUDIO,
    /** Files embedded in a prompt. */
    EMBEDDED_CONTEXT,
    /** MCP servers that the agent starts. */
    MCP_STDIO,
    /** MCP servers on Streamable HTTP. */
    MCP_HTTP,
    /** MCP servers on server-sent events. */
    MCP_SSE
}
