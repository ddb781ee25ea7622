package dev.reins.cli.console;

/** How much goes to stderr. Each level includes those before it. */
public enum LogLevel {
    ERROR,
    WARNING,
    /** Also the agent's stderr, and what Reins forgave it. */
    INFO,
    /** Also every frame, and stack traces. */
    DEBUG
}
