package dev.reins.diagnostics.check;

/** The check cannot go on with this connection. The message is the reason for skipping what is left. */
final class Cut extends RuntimeException {
    private static final long serialVersionUID = 1;

    Cut(String reason) {
        super(reason, null, false, false);
    }
}
