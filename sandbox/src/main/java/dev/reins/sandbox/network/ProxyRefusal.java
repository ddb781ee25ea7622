package dev.reins.sandbox.network;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;

/** The answer to a request that the proxy does not carry out. Its message is for the model that reads the tool's output. */
final class ProxyRefusal extends IOException {
    private static final long serialVersionUID = 1;
    private final int status;

    ProxyRefusal(int status, String message) {
        super(message);
        this.status = status;
    }

    /** The message is in the status line too, which is all that most programs show of a failed CONNECT. */
    byte[] response() {
        String text = String.valueOf(getMessage()).replaceAll("[^ -~]", "?");
        return ("HTTP/1.1 " + status + " " + text + "\r\nContent-Type: text/plain\r\nContent-Length: "
                        + (text.length() + 1) + "\r\nConnection: close\r\n\r\n" + text + "\n")
                .getBytes(US_ASCII);
    }
}
