package dev.reins.client.dialect;

import dev.reins.client.conventions.AcpMethods;

/** Which of the optional requests of ACP v1 Reins offers to serve. */
public record ServedMethods(boolean reads, boolean writes, boolean terminals) {
    /** Whether a workspace has to exist on this machine. */
    public boolean needsWorkspace() {
        return reads || writes || terminals;
    }

    /** Whether this is a method that was not offered. */
    public boolean refuses(String method) {
        return switch (method) {
            case AcpMethods.READ_TEXT_FILE -> !reads;
            case AcpMethods.WRITE_TEXT_FILE -> !writes;
            default -> !terminals && method.startsWith("terminal/");
        };
    }
}
