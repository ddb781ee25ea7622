package dev.reins.terminal.screen;

import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;

/** Handles one signal between {@link #set} and {@link #clear}, each of which may be repeated. Its screen's lock guards it. */
final class Trap {
    private final String signal;
    private final Runnable handler;
    private @Nullable Object earlier;

    Trap(String signal, Runnable handler) {
        this.signal = signal;
        this.handler = handler;
    }

    void set() {
        if (earlier == null) {
            earlier = Signals.register(signal, handler);
        }
    }

    void clear() {
        if (earlier != null) {
            Signals.unregister(signal, earlier);
            earlier = null;
        }
    }
}
