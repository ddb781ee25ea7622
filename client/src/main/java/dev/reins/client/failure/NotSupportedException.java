package dev.reins.client.failure;

/** The call needs a capability that the agent does not advertise. Nothing was sent. */
public final class NotSupportedException extends AcpException {
    private static final long serialVersionUID = 1L;

    /** Takes a message that names the missing capability. */
    public NotSupportedException(String message) {
        super(message);
    }
}
