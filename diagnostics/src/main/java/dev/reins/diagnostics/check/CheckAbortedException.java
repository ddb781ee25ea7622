package dev.reins.diagnostics.check;

/** Thrown when the check cannot go on with this connection. The message is the reason for skipping what is left. */
final class CheckAbortedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    CheckAbortedException(String reason) {
        super(reason, null, false, false);
    }
}
