package dev.reins.server.peer;

/** The log that the person who runs the hub reads. Any thread may call it, and it masks secrets. */
public interface HubLog {
    /** Something that went as it should, or a line of an agent's stderr. By default it is dropped. */
    default void info(String message) {}

    void warning(String message);
}
