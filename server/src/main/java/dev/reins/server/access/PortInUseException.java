package dev.reins.server.access;

import dev.reins.client.failure.AcpException;

/** Thrown when the server cannot bind its address. */
public final class PortInUseException extends AcpException {
    private static final long serialVersionUID = 1L;

    PortInUseException(String message, Throwable cause) {
        super(message, cause);
    }
}
