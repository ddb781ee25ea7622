package dev.reins.client.failure;

import org.jspecify.annotations.Nullable;

/** Something went wrong between Reins and an agent. The subclasses are the cases that a caller may tell apart. */
public class AcpException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final String STDERR = "\nThe agent's last output on stderr:\n";

    private final String reason;

    /** A failure with no underlying exception. */
    public AcpException(String message) {
        this(message, (Throwable) null);
    }

    /** A failure with its cause. */
    public AcpException(String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = message;
    }

    AcpException(String reason, String stderr) {
        super(stderr.isBlank() ? reason : reason + STDERR + stderr.indent(2).stripTrailing());
        this.reason = reason;
    }

    /** The message without the tail of the agent's stderr. */
    public String reason() {
        return reason;
    }
}
