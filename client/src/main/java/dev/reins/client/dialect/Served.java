package dev.reins.client.dialect;

/** Which of the optional requests of ACP v1 Reins offers to serve. */
public record Served(boolean reads, boolean writes, boolean terminals) {
    /** Whether this is a method that was not offered. */
    public boolean refuses(String method) {
        return switch (method) {
            case "fs/read_text_file" -> !reads;
            case "fs/write_text_file" -> !writes;
            default -> !terminals && method.startsWith("terminal/");
        };
    }
}
