package dev.reins.cli.diagnostics;

import dev.reins.cli.command.Arguments;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.RemoteFlags;
import dev.reins.cli.command.SessionFlags;
import dev.reins.client.conventions.ReinsVersion;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.client.transport.Transport;
import dev.reins.diagnostics.probe.AgentProbe;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.store.history.History;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** What the command line asks to have inspected. */
sealed interface InspectTarget {
    /** The flags that only a connection has a use for. */
    Set<Flag> LIVE_FLAGS =
            Flag.union(Flag.union(SessionFlags.AGENT, RemoteFlags.FLAGS), Set.of(Flag.CWD, Flag.TIMEOUT, Flag.TRACE));

    /** A file, to which a session may still be writing. */
    record RecordedFile(String name, Path file, BooleanSupplier isOpen) implements InspectTarget {}

    record LiveAgent(String name, AgentProbe.ProbeOptions setup) implements InspectTarget {}

    static InspectTarget of(Invocation call) {
        Arguments arguments = call.arguments();
        String session = arguments.value(Flag.SESSION);
        if (session == null && arguments.words().isEmpty()) {
            return live(call);
        }
        requireOneRecording(arguments);
        if (session == null) {
            String file = arguments.words().getFirst();
            return new RecordedFile(file, Path.of(file), () -> false);
        }
        History history = call.history();
        SavedSession saved = history.find(session);
        String name = saved.shortId() + " · " + saved.agent() + (saved.title().isEmpty() ? "" : " · " + saved.title());
        return new RecordedFile(name, history.journal(saved.id()), () -> history.unlessOpen(saved, () -> true) == null);
    }

    private static void requireOneRecording(Arguments arguments) {
        if (arguments.has(Flag.SESSION) && arguments.has(Flag.URL)) {
            throw new UsageException("--session names a saved session. A hub's room is named by --room.");
        } else if (arguments.words().size() + (arguments.has(Flag.SESSION) ? 1 : 0) > 1
                || arguments.agentCommand() != null) {
            throw new UsageException("Inspect one thing: a file, --session, or an agent, whose command goes after --.");
        } else if (!arguments.words().isEmpty() && arguments.words().getFirst().matches("(?i)(ws|http)s?://.*")) {
            throw new UsageException("An address goes after --url.");
        }
        for (Flag flag : LIVE_FLAGS) {
            if (arguments.has(flag)) {
                throw new UsageException(flag + " is for a live agent, and this is a recording.");
            }
        }
    }

    private static LiveAgent live(Invocation call) {
        SessionRequest request = SessionFlags.read(call.arguments());
        Planner planner = new Planner(call.workbench());
        if (planner.lacksAgent(request)) {
            throw new UsageException("""
                    Name what to inspect:
                      reins inspect --url ws://127.0.0.1:8765/acp --room KEY   a room, where a hub listens by default
                      reins inspect --url ws://127.0.0.1:8765/acp              an agent of your own there
                      reins inspect -- ./my-agent                              on stdio; also --agent ID or --demo
                      reins inspect trace.jsonl                                a recording; also --session ID""");
        }
        SessionPlan plan = planner.planAgentCall(request);
        Transport transport = plan.transport();
        boolean inRoom = transport instanceof RemoteAgent remote && remote.room() != null;
        int protocol = plan.spec().protocol();
        var options = new AgentProbe.ProbeOptions(
                transport, protocol, plan.cwd().toString(), inRoom, ReinsVersion.get(), call.clock());
        return new LiveAgent(transport instanceof RemoteAgent ? transport.toString() : plan.agentName(null), options);
    }
}
