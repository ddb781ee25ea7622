package dev.reins.sessions.plan;

/** Whether to leave a saved session as it is, and go on in a copy. */
public enum CopyMode {
    NO,
    /** By the agent if it can, and otherwise from a briefing. */
    FORK,
    CONTEXT_FORK
}
