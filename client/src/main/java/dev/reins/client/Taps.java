package dev.reins.client;

import dev.reins.client.model.StopReason;
import dev.reins.client.model.Traffic;
import dev.reins.client.timeline.Timeline;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Tells taps what each record did to a timeline's turns. Whatever guards the timeline guards this. */
final class Taps {
    private final Timeline timeline;
    private final List<Tap> taps = new CopyOnWriteArrayList<>();
    private int turn;
    private @Nullable StopReason ended;

    Taps(Timeline timeline) {
        this.timeline = timeline;
    }

    /** A tap whose faults are logged, so that they reach neither the session nor the other taps. */
    static Tap guarded(Tap tap) {
        return new Tap() {
            @Override
            public void turnBegan(int turn) {
                guard(() -> tap.turnBegan(turn));
            }

            @Override
            public void record(Traffic traffic) {
                guard(() -> tap.record(traffic));
            }

            @Override
            public void turnEnded(StopReason reason) {
                guard(() -> tap.turnEnded(reason));
            }
        };
    }

    private static void guard(Runnable call) {
        try {
            call.run();
        } catch (Throwable e) {
            ClientCore.logFault("A tap", e);
        }
    }

    void add(Tap tap) {
        turn = timeline.turnNumber();
        taps.add(tap);
        if (timeline.inTurn()) {
            tap.turnBegan(turn);
        }
    }

    void remove(Tap tap) {
        taps.remove(tap);
    }

    void ended(Timeline.TurnEnding ending) {
        if (!taps.isEmpty() && ending.sessionId().equals(timeline.sessionId())) {
            ended = ending.result().stopReason();
        }
    }

    /** The timeline has just taken this record. One record can end a turn and begin the next. */
    void applied(Traffic traffic) {
        if (taps.isEmpty()) {
            return;
        }
        boolean began = turn != timeline.turnNumber() && timeline.inTurn();
        StopReason reason = ended;
        turn = timeline.turnNumber();
        ended = null;
        for (Tap tap : taps) {
            if (began && reason == null) {
                tap.turnBegan(turn);
            }
            tap.record(traffic);
            if (reason != null) {
                tap.turnEnded(reason);
                if (began) {
                    tap.turnBegan(turn);
                }
            }
        }
    }
}
