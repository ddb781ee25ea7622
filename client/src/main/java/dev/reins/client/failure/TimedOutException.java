package dev.reins.client.failure;

/** A wait with a limit ran out. */
public final class TimedOutException extends AcpException {
    private static final long serialVersionUID = 1L;

    /** Takes a message that names what was awaited, and for how long. */
    public TimedOutException(String message) {
        super(message);
    }
}
