package dev.reins.cli.command;

import dev.reins.sessions.outcome.ExitCode;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import sun.misc.Signal;

/** Catches the signals that ask this process to stop. */
public final class Signals {
    private Signals() {}

    /** Calls the handler with the signal's number, on a new thread each time, where the JVM would have exited. */
    public static void onStop(IntConsumer handler) {
        for (String name : List.of("INT", "TERM", "HUP")) {
            on(name, handler);
        }
    }

    /**
     * Has the first signal stop the work. A second ends the JVM, whose exit stops every process that is left.
     *
     * @return the exit code of whatever has stopped the work first; 0 until then
     */
    public static AtomicInteger onFirstStop(Runnable stop) {
        AtomicInteger exitCode = new AtomicInteger();
        onStop(signal -> {
            if (!exitCode.compareAndSet(0, ExitCode.ofSignal(signal))) {
                System.exit(ExitCode.ofSignal(signal));
            }
            stop.run();
        });
        return exitCode;
    }

    /** As {@link #onStop}, for the signal of this name. */
    public static void on(String name, IntConsumer handler) {
        Signal.handle(new Signal(name), signal -> handler.accept(signal.getNumber()));
    }
}
