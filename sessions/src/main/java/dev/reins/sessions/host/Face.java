package dev.reins.sessions.host;

/** The kind of user interface that has opened a session. */
public enum Face {
    CHAT,
    PAGE,
    /** {@code start} or {@code send}, whose user comes back later. */
    BACKGROUND,
    ROOM,
    /** {@code run}, a batch, or another command that asks nobody. */
    HEADLESS;

    /** Whether its owner is there to sign in and to look at a held prompt. Then the queue is saved. */
    public boolean hasPerson() {
        return this == CHAT || this == PAGE || this == BACKGROUND;
    }
}
