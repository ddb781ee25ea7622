package dev.reins.store.history;

/** The sender of a prompt. That decides which of the files that it mentions with {@code @} are read, since reading asks nobody. */
public enum Sender {
    /** The user, who may mention any file. */
    OWNER,
    /** The holder of a shared link, who may mention the files in the workspace. */
    GUEST,
    /** A room's peer or a headless command, whose prompt goes out as it is. */
    PROGRAM
}
