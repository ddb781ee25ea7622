package dev.reins.cli.run;

import dev.reins.cli.console.Console;
import dev.reins.cli.console.Console.Color;
import dev.reins.cli.console.LogLevel;
import dev.reins.cli.console.SafeText;
import dev.reins.client.AcpClient;
import dev.reins.client.Subscription;
import dev.reins.client.model.Event;
import dev.reins.client.model.Traffic;
import dev.reins.store.masking.LiveMasker;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints what {@code --log-level info} and {@code debug} add on stderr. */
final class RunLog {
    private final List<Subscription> listeners = new ArrayList<>();
    private @Nullable LiveMasker frames;

    RunLog(AcpClient client, Console console) {
        if (console.shows(LogLevel.INFO)) {
            listeners.add(client.on(Event.Stderr.class, event -> console.line(Color.DIM, "agent:", event.line())));
            listeners.add(client.on(Event.Forgiven.class, event -> console.line(Color.DIM, "forgiven:", event.what())));
        }
        if (console.shows(LogLevel.DEBUG)) {
            LiveMasker masker = new LiveMasker(console.masker(), traffic -> print(traffic, console));
            listeners.add(client.on(Event.Frame.class, event -> masker.accept(event.traffic())));
            frames = masker;
        }
    }

    private static void print(Traffic traffic, Console console) {
        Traffic.Source source = traffic.source();
        String mark = source == Traffic.Source.CLIENT ? "→" : source == Traffic.Source.AGENT ? "←" : "noise:";
        console.line(Color.DIM, mark, SafeText.label(traffic.text(), 2000));
    }

    /** Prints what is still on its way, and what the masker holds back. */
    void flush() {
        for (Subscription listener : listeners) {
            listener.flush();
        }
        if (frames != null) {
            frames.finish();
        }
    }
}
