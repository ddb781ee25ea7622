package dev.reins.sessions.plan;

/** Whether the agent is the one that the saved session was with. */
public enum AgentMatch {
    SAME,
    OTHER,
    /** Its command is another, so it takes the name that it gives in the handshake to tell. */
    UNKNOWN
}
