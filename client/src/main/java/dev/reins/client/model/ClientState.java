package dev.reins.client.model;

/** Where a client is in its life. */
public enum ClientState {
    /** No agent runs: before connecting, after closing, or after the agent exited. */
    DISCONNECTED,
    /** The agent is starting. */
    INITIALIZING,
    /** The handshake is done and no session is open. An agent counts as signed in until it says otherwise. */
    AUTHENTICATED,
    /** A session is open and none is working. */
    READY,
    /** At least one session is in a turn. */
    BUSY,
    /** The agent and its processes are being stopped. */
    SHUTTING_DOWN
}
