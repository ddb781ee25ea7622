package dev.reins.client.conventions;

/** Names the address of an attachment that holds a command's output. Nothing can be read from it, so it is never sent as a link. */
public final class OutputAddress {
    public static final String SCHEME = "command-output:";

    private OutputAddress() {}
}
