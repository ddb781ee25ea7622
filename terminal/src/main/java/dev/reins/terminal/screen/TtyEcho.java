package dev.reins.terminal.screen;

import java.nio.file.Path;
import org.jline.nativ.CLibrary;
import org.jspecify.annotations.Nullable;

/** Keeps the terminal on the standard input from showing what is typed, and leaves it reading whole lines. */
public final class TtyEcho {
    /** The local flag of termios, which is the same on Linux and macOS. */
    private static final long ECHO = 8;

    private final Path cache;

    /** A shell turns the echo on while this process is stopped. */
    private final SignalHandler continued = new SignalHandler("CONT", this::silenceAgain);

    /** The terminal's modes as they were; null while it echoes. */
    private CLibrary.@Nullable Termios savedModes;

    public TtyEcho(Path cache) {
        this.cache = cache;
    }

    /** Tells whether typing is now hidden, which takes a POSIX terminal. */
    public synchronized boolean hide() {
        try {
            if (savedModes == null) {
                NativeLibrary.prepare(cache);
                CLibrary.Termios modes = new CLibrary.Termios();
                if (CLibrary.tcgetattr(0, modes) == 0 && silence()) {
                    savedModes = modes;
                    continued.install();
                }
            }
            return savedModes != null;
        } catch (LinkageError noTermios) {
            return false;
        }
    }

    /** Drops a hidden line that has not been entered, which would otherwise become part of the next. */
    public synchronized void show() {
        if (savedModes != null) {
            continued.uninstall();
            CLibrary.tcsetattr(0, CLibrary.TCSAFLUSH, savedModes);
            savedModes = null;
        }
    }

    private synchronized void silenceAgain() {
        if (savedModes != null) {
            var _ = silence();
        }
    }

    private static boolean silence() {
        CLibrary.Termios modes = new CLibrary.Termios();
        CLibrary.tcgetattr(0, modes);
        modes.c_lflag &= ~ECHO;
        return CLibrary.tcsetattr(0, CLibrary.TCSANOW, modes) == 0;
    }
}
