package dev.reins.cli.run;

import dev.reins.cli.arguments.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.console.Console;
import dev.reins.client.AcpClientBuilder;
import dev.reins.client.json.Json;
import dev.reins.workbench.history.Journals;
import dev.reins.workbench.home.PrivateFiles;
import dev.reins.workbench.journal.Trace;
import dev.reins.workbench.usage.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The files that a run leaves: its journal and its trace. */
final class Records implements AutoCloseable {
    private final @Nullable Journals journals;
    private final @Nullable Trace trace;

    Records(Invocation call, Request request) {
        Console console = call.console();
        String file = call.arguments().value(Flag.TRACE);
        try {
            trace = file == null ? null : new Trace(Path.of(file), call.clock(), console.masker(), console::warning);
        } catch (IOException e) {
            throw new UsageException("Cannot write the trace: " + PrivateFiles.cause(e) + ".");
        }
        Request.Agent agent = request.agent();
        Json recipe = agent.id() != null
                ? Json.object("id", agent.id())
                : Json.object(
                        "command",
                        agent.command(),
                        "cwd",
                        Path.of("").toAbsolutePath().toString());
        journals = call.arguments().has(Flag.NO_SAVE)
                ? null
                : new Journals(call.folders(), recipe, call.clock(), console.masker(), console::warning);
    }

    AcpClientBuilder addTo(AcpClientBuilder builder) {
        if (journals != null) {
            builder.recorder(journals);
        }
        return trace == null ? builder : builder.recorder(trace);
    }

    /** The id under which the session is saved, if it is. */
    @Nullable
    String idOf(String agentSessionId) {
        return journals == null ? null : journals.idOf(agentSessionId);
    }

    @Override
    public void close() {
        if (journals != null) {
            journals.close();
        }
        if (trace != null) {
            trace.close();
        }
    }
}
