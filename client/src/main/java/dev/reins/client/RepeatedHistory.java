package dev.reins.client;

import dev.reins.client.conventions.UpdateKinds;
import dev.reins.client.json.Json;
import dev.reins.client.rpc.RpcConnection;
import dev.reins.client.timeline.LocalEvents;
import java.time.Duration;

/** Drops the history that an agent replays to a session which has it already. The client's lock guards it. */
final class RepeatedHistory {
    /** Some agents answer a load first, and replay afterwards. Such a replay is over when nothing has come for this long. */
    private static final Duration REPLAY_QUIET = Duration.ofMillis(100);

    private static final int MAX_QUIET_WAITS = 50;

    private final ClientCore core;
    private final LiveSession session;

    /** How many updates were dropped, or -1 when none are expected. */
    private int duplicates = -1;

    RepeatedHistory(ClientCore core, LiveSession session) {
        this.core = core;
        this.session = session;
    }

    void expect(boolean expected) {
        duplicates = expected ? 0 : -1;
    }

    /** Whether the update is part of the replay, which is then counted. */
    boolean drops(Json update) {
        if (duplicates < 0 || !UpdateKinds.isHistory(update)) {
            return false;
        }
        duplicates++;
        return true;
    }

    /** The call that opens the session has been answered. */
    void answered(boolean withReplay) {
        if (withReplay && duplicates >= 0) {
            endWhenQuiet(core.connection(), MAX_QUIET_WAITS);
        } else {
            end();
        }
    }

    private void endWhenQuiet(RpcConnection used, int waitsLeft) {
        int seen = duplicates;
        core.after(REPLAY_QUIET, () -> {
            if (!used.equals(core.connection)) {
                return;
            } else if (duplicates > seen && waitsLeft > 0) {
                endWhenQuiet(used, waitsLeft - 1);
            } else {
                end();
                session.dispatcher.advance();
            }
        });
    }

    /** A prompt waits for this to end, or its answer could not be told from the replay. */
    boolean isExpected() {
        return duplicates >= 0;
    }

    private void end() {
        int dropped = duplicates;
        duplicates = -1;
        if (dropped > 0) {
            session.note(LocalEvents.replayed(dropped));
        }
    }
}
