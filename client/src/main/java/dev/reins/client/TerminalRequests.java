package dev.reins.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.RpcException;
import dev.reins.client.dialect.ValueReaders;
import dev.reins.client.host.Grants;
import dev.reins.client.host.HostTerminal;
import dev.reins.client.json.Json;
import dev.reins.client.model.ToolKind;
import dev.reins.client.rpc.InboundRequest;
import dev.reins.client.timeline.LocalEvents;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Serves {@code terminal/*} for one session, on its request executor. The client's lock guards the map of terminals. */
final class TerminalRequests {
    /** A terminal, and the agent's waits for its exit. */
    private record RunningTerminal(HostTerminal terminal, List<InboundRequest> waits) {}

    private final ClientCore core;
    private final LiveSession session;
    private final Map<String, RunningTerminal> terminals = new HashMap<>();
    private int count;

    /** Counts the times that all terminals were killed, so that one that was just starting is not missed. */
    private int killAllCount;

    TerminalRequests(ClientCore core, LiveSession session) {
        this.core = core;
        this.session = session;
    }

    void create(InboundRequest request) {
        Json params = request.params();
        String command = request.text("command");
        if (command.isBlank()) {
            throw RpcException.invalidParams("The command is empty.");
        }
        List<String> args = arguments(params.get("args"));
        String asker = params.get("sessionId").string();
        String folder = requireNonNullElse(core.locked(() -> session.timeline.cwdOf(asker)), ".");
        Path cwd = session.workspace().require(params.get("cwd").string(folder));
        Long limit = params.get("outputByteLimit").integer();
        Map<String, String> env = new HashMap<>(core.terminalEnv);
        env.putAll(ValueReaders.variables(params.get("env")));
        var spec = new HostTerminal.Spec(command, args, env, cwd, limit);
        List<String> argv = Stream.concat(Stream.of(command), args.stream()).toList();
        var operation = new Grants.HostOperation(ToolKind.EXECUTE, null, argv, cwd);
        core.permissions.authorize(
                session, request, operation, () -> start(request, spec, asker, requireNonNull(operation.line())));
    }

    /** Leaving out an argument would run another command than the agent meant, so a bad one refuses the whole. */
    private static List<String> arguments(Json args) {
        if (args.hasValue()
                && (!args.isArray() || !args.items().stream().allMatch(arg -> arg.isString() || arg.isNumber()))) {
            throw RpcException.invalidParams("terminal/create needs \"args\" as a list of strings");
        }
        return args.items().stream().map(arg -> arg.string(arg.toString())).toList();
    }

    private void start(InboundRequest request, HostTerminal.Spec spec, @Nullable String asker, String line) {
        int sweep = core.locked(() -> killAllCount);
        Runnable ended = session.observers.beforeServing(null);
        String id;
        synchronized (core.lock) {
            // Unique beyond this process, because a resumed session holds the terminals of earlier ones.
            id = "term-" + Long.toString(core.clock.millis(), 36) + "-" + ++count;
            session.note(LocalEvents.terminalStarted(asker, id, line, spec.cwd().toString()));
        }
        TerminalReporter view = new TerminalReporter(asker, id);
        HostTerminal terminal;
        try {
            terminal = HostTerminal.start(spec, core.sandbox, view);
        } catch (RpcException refusal) {
            view.output(refusal.getMessage() + "\n");
            view.exited(new HostTerminal.OutputSnapshot("", false, null));
            ended.run();
            throw refusal;
        }
        var unused = terminal.exited().thenRun(ended);
        synchronized (core.lock) {
            if (sweep == killAllCount && request.isOpen()) {
                terminals.put(id, new RunningTerminal(terminal, new ArrayList<>()));
                request.answer(Json.object("terminalId", id));
                return;
            }
        }
        terminal.kill();
        throw RpcException.internal("The session was closed");
    }

    void output(InboundRequest request) {
        request.connection().awaitWritable();
        HostTerminal.OutputSnapshot output = find(request).terminal.output();
        Json status = output.exit() == null ? null : status(output.exit());
        request.answer(Json.object("output", output.text(), "truncated", output.truncated(), "exitStatus", status));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Answering does not fail.
    void waitForExit(InboundRequest request) {
        RunningTerminal running = find(request);
        synchronized (core.lock) {
            running.waits.removeIf(wait -> !wait.isOpen());
            running.waits.add(request);
            if (session.timeline.cancelling()) {
                killAwaited();
            }
        }
        running.terminal.exited().thenAccept(exit -> request.answer(status(exit)));
    }

    /** Kills on the request executor, so that a request that follows finds the command gone. */
    void kill(InboundRequest request, boolean release) {
        find(request).terminal.kill();
        if (release) {
            core.runLocked(() -> terminals.remove(request.text("terminalId")));
        }
        request.answer(Json.object());
    }

    /** Ends the commands that a cancelled turn is waiting for. Others, such as a server left running, go on. */
    void killAwaited() {
        for (RunningTerminal running : terminals.values()) {
            if (running.waits.stream().anyMatch(InboundRequest::isOpen)) {
                core.cleanUp(running.terminal::kill);
            }
        }
    }

    void killAll() {
        killAllCount++;
        terminals.values().forEach(running -> core.cleanUp(running.terminal::kill));
        terminals.clear();
    }

    private RunningTerminal find(InboundRequest request) {
        String id = request.text("terminalId");
        RunningTerminal running = core.locked(() -> terminals.get(id));
        if (running == null) {
            throw RpcException.notFound("This session has no terminal " + id + "; it may have been released");
        }
        return running;
    }

    private static Json status(HostTerminal.@Nullable TerminalExit exit) {
        return exit == null
                ? Json.object()
                : Json.object("exitCode", Json.of(exit.code()), "signal", Json.of(exit.signal()));
    }

    /** Shows a terminal in the session, and so in its journal. */
    private final class TerminalReporter implements HostTerminal.TerminalListener {
        private final @Nullable String asker;
        private final String id;
        private long shownBytes;

        TerminalReporter(@Nullable String asker, String id) {
            this.asker = asker;
            this.id = id;
        }

        @Override
        public void output(String text) {
            synchronized (core.lock) {
                shownBytes += text.getBytes(UTF_8).length;
                session.note(LocalEvents.terminalOutput(asker, id, text));
            }
        }

        @Override
        public void exited(HostTerminal.OutputSnapshot last) {
            synchronized (core.lock) {
                // The live view stops at a mebibyte, give or take a character, and the end matters most.
                String text = last.text();
                String tail = shownBytes + 4 < 1 << 20 ? null : text.substring(Math.max(0, text.length() - (1 << 20)));
                session.note(LocalEvents.terminalExited(asker, id, status(last.exit()), tail));
            }
        }
    }
}
