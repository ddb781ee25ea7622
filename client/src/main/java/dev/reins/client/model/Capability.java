package dev.reins.client.model;

/** An optional part of the protocol. */
public enum Capability {
    /** Opening a stored session with its history. */
    LOAD,
    /** Opening a stored session without its history. */
    RESUME,
    LIST,
    FORK,
    CLOSE,
    DELETE,
    ADDITIONAL_DIRECTORIES,
    /** Adding to the system prompt. */
    INSTRUCTIONS,
    /** Adding a prompt to a running turn. */
    STEERING,
    LOGOUT,
    IMAGE,
    AUDIO,
    /** Files embedded in a prompt. */
    EMBEDDED_CONTEXT,
    MCP_STDIO,
    MCP_HTTP,
    MCP_SSE
}
