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

/** What {@code --log-level info} and {@code debug} add on stderr. */
final class RunLog {
    private RunLog() {}

    static List<Subscription> follow(AcpClient client, Console console) {
        List<Subscription> listeners = new ArrayList<>();
        if (console.shows(LogLevel.INFO)) {
            listeners.add(client.on(Event.Stderr.class, event -> console.line(Color.DIM, "agent:", event.line())));
            listeners.add(client.on(Event.Forgiven.class, event -> console.line(Color.DIM, "forgiven:", event.what())));
        }
        if (console.shows(LogLevel.DEBUG)) {
            LiveMasker masker = new LiveMasker(console.masker(), traffic -> print(traffic, console));
            listeners.add(
                    new FrameLines(client.on(Event.Frame.class, event -> masker.accept(event.traffic())), masker));
        }
        return listeners;
    }

    private static void print(Traffic traffic, Console console) {
        Traffic.Source source = traffic.source();
        String mark = source == Traffic.Source.CLIENT ? "→" : source == Traffic.Source.AGENT ? "←" : "noise:";
        console.line(Color.DIM, mark, SafeText.label(traffic.text(), 2000));
    }

    /** The frames' listener. A flush also prints what the masker holds back. */
    private record FrameLines(Subscription frames, LiveMasker masker) implements Subscription {
        @Override
        public void flush() {
            frames.flush();
            masker.finish();
        }

        @Override
        public void close() {
            frames.close();
        }
    }
}
