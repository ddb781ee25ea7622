package dev.reins.client;

import dev.reins.client.model.SessionSetup;
import dev.reins.client.model.Traffic;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;

/** Several recorders as one that never throws, so that a fault in one cannot derail a session. */
record Recorders(List<Recorder> recorders) implements Recorder {

    @Override
    public void connection(Traffic traffic) {
        each(recorders, Recorder::connection, traffic);
    }

    @Override
    public Sink session(String sessionId, SessionSetup setup) {
        List<Sink> sinks = new ArrayList<>();
        each(recorders, (recorder, id) -> sinks.add(recorder.session(id, setup)), sessionId);
        sinks.removeIf(Objects::isNull);
        return new Sink() {
            @Override
            public void add(Traffic traffic) {
                each(sinks, Sink::add, traffic);
            }

            @Override
            public void close() {
                each(sinks, (sink, id) -> sink.close(), sessionId);
            }
        };
    }

    private static <T, A> void each(List<T> targets, BiConsumer<T, A> action, A argument) {
        for (int i = 0; i < targets.size(); i++) {
            try {
                action.accept(targets.get(i), argument);
            } catch (Throwable e) {
                ClientCore.logFault("A recorder", e);
            }
        }
    }
}
