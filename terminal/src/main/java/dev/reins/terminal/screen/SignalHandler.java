package dev.reins.terminal.screen;

import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;

/** Handles one signal between {@link #install} and {@link #uninstall}, each of which may be repeated. Its screen's lock guards it. */
final class SignalHandler {
    private final String signal;
    private final Runnable handler;
    private @Nullable Object earlier;

    SignalHandler(String signal, Runnable handler) {
        this.signal = signal;
        this.handler = handler;
    }

    void install() {
        if (earlier == null) {
            earlier = Signals.register(signal, handler);
        }
    }

    void uninstall() {
        if (earlier != null) {
            Signals.unregister(signal, earlier);
            earlier = null;
        }
    }
}
