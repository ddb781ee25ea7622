package dev.reins.cli.run;

import dev.reins.cli.arguments.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.console.Console;
import dev.reins.workbench.home.PrivateFiles;
import dev.reins.workbench.journal.Trace;
import dev.reins.workbench.session.LiveSessions;
import dev.reins.workbench.usage.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The session of a run, and the files that it leaves: its journal and its trace. */
final class Records implements AutoCloseable {
    final LiveSessions sessions;
    private final @Nullable Trace trace;

    Records(Invocation call) {
        Console console = call.console();
        String file = call.arguments().value(Flag.TRACE);
        try {
            trace = file == null ? null : new Trace(Path.of(file), call.clock(), console.masker(), console::warning);
        } catch (IOException e) {
            throw new UsageException("Cannot write the trace: " + PrivateFiles.cause(e) + ".");
        }
        sessions = new LiveSessions(call.workbench(), builder -> trace == null ? builder : builder.recorder(trace));
    }

    /** Finishes the files without waiting for the agent. */
    void save() {
        sessions.save();
        if (trace != null) {
            trace.close();
        }
    }

    @Override
    public void close() {
        sessions.close();
        save();
    }
}
