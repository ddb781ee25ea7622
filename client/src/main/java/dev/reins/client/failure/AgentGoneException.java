package dev.reins.client.failure;

import org.jspecify.annotations.Nullable;

/** The agent is not running: it exited, was stopped or has not been started. */
public final class AgentGoneException extends AcpException {
    private static final long serialVersionUID = 1L;

    private final @Nullable Integer exitStatus;

    /**
     * Describes the end of a connection.
     *
     * @param reason a sentence that says how it ended
     * @param exitStatus the process's, if it is known
     * @param stderr the tail of the agent's stderr
     */
    public AgentGoneException(String reason, @Nullable Integer exitStatus, String stderr) {
        super(reason, stderr);
        this.exitStatus = exitStatus;
    }

    /** The exit status of the agent's process, if it had one. */
    public @Nullable Integer exitStatus() {
        return exitStatus;
    }
}
