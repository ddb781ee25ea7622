package dev.reins.sessions.wire;

import dev.reins.sessions.Blocking;

/** The commands that are about a window's attachment, and not about its session. */
public interface WindowCommands {
    /** What becomes of a session when a window leaves it. One that has other windows, or is the hub's, is never closed. */
    enum Departure {
        /** It goes on as it is. */
        KEEP,
        /** It is closed unless it has work, which goes on. */
        CLOSE_IF_IDLE,
        /** Its turn is cancelled, and it is closed. */
        STOP
    }

    /** Asks for the calls to the window's listener. */
    void follow();

    /** The owner hangs up afterwards. */
    @Blocking
    void leave(Departure how);
}
