package dev.reins.client.conventions;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;

/** Writes and reads the address of an attachment that holds a command's output. It leads nowhere, so it is never sent as a link. */
public final class OutputAddress {
    private static final String SCHEME = "command-output:";

    private OutputAddress() {}

    /** {@code run} counts from 1, and tells the outputs of one command apart. */
    public static String of(String command, int run) {
        return SCHEME + URLEncoder.encode(command, UTF_8) + (run == 1 ? "" : "#" + run);
    }

    /** Whether it is such an address. */
    public static boolean isOne(String address) {
        return address.startsWith(SCHEME);
    }

    /** What such an address is called for a person. */
    public static String label(String address) {
        String command = address.substring(SCHEME.length()).replaceFirst("#.*", "");
        try {
            return "output of " + URLDecoder.decode(command, UTF_8);
        } catch (IllegalArgumentException notEncoded) {
            return "output of " + command;
        }
    }
}
