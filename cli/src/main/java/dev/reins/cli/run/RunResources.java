package dev.reins.cli.run;

import dev.reins.cli.command.Invocation;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.owner.HeadlessServer;
import dev.reins.store.journal.Trace;
import org.jspecify.annotations.Nullable;

/** The session of a run, and the files that it leaves: its journal and its trace. */
final class RunResources implements AutoCloseable {
    final SessionHost sessions;
    private final HeadlessServer server;
    private final @Nullable Trace trace;

    RunResources(Invocation call) {
        trace = call.openTrace(call.console()::warning);
        sessions = new SessionHost(
                call.workbench(), Face.HEADLESS, builder -> trace == null ? builder : builder.recorder(trace));
        server = new HeadlessServer(sessions);
    }

    /** Finishes the files without waiting for the agent. */
    void save() {
        sessions.saveJournals();
        if (trace != null) {
            trace.close();
        }
    }

    @Override
    public void close() {
        try (server) {
            sessions.close();
        }
        save();
    }
}
