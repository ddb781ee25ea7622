package dev.reins.client;

import dev.reins.client.conventions.ToolPaths;
import dev.reins.client.dialect.ToolInput;
import dev.reins.client.model.Decision;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A session's {@link ToolObserver}s. Any thread may use it. */
final class ToolObservers {
    private final List<ToolObserver> observers = new CopyOnWriteArrayList<>();

    void add(ToolObserver observer) {
        observers.add(observer);
    }

    boolean isEmpty() {
        return observers.isEmpty();
    }

    void heard(Event event) {
        if (event instanceof Event.EntryChanged changed && changed.entry() instanceof Entry.ToolCall call) {
            tell(observer -> observer.toolChanged(call, ToolPaths.of(call), ToolInput.commands(call)));
        } else if (event instanceof Event.FromSubagent inner) {
            heard(inner.event());
        } else if (event instanceof Event.QuestionAsked asked) {
            tell(observer -> observer.asked(asked.question()));
        } else if (event instanceof Event.QuestionResolved resolved) {
            tell(observer -> observer.decided(resolved.decision()));
        }
    }

    void beforeGrant(Decision.Action action) {
        tell(observer -> observer.beforeGrant(action));
    }

    Runnable beforeServing(@Nullable Path file) {
        List<Runnable> afterwards = new ArrayList<>();
        tell(observer -> afterwards.add(observer.beforeServing(file)));
        return () -> afterwards.forEach(ToolObservers::guard);
    }

    private void tell(Consumer<ToolObserver> call) {
        for (ToolObserver observer : observers) {
            guard(() -> call.accept(observer));
        }
    }

    private static void guard(Runnable call) {
        try {
            call.run();
        } catch (Throwable e) {
            ClientCore.logFault("A tool observer", e);
        }
    }
}
