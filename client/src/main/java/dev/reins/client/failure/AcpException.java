package dev.reins.client.failure;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/** Something went wrong between Reins and an agent. The subclasses are the cases that a caller may tell apart. */
public class AcpException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** A failure with no underlying exception. */
    public AcpException(String message) {
        super(message);
    }

    /** A failure with its cause. */
    public AcpException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    @Override
    public String getMessage() {
        return requireNonNullElse(super.getMessage(), "");
    }

    static String withStderr(String message, String stderr) {
        return stderr.isBlank()
                ? message
                : message + "\nThe agent's last output on stderr:\n"
                        + stderr.stripTrailing().indent(2).stripTrailing();
    }
}
