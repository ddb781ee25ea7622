package dev.reins.cli.serve;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.cli.command.Arguments;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.SessionFlags;
import dev.reins.cli.command.Signals;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.LogLevel;
import dev.reins.server.Hub;
import dev.reins.server.HubSetup;
import dev.reins.server.access.ListenConfig;
import dev.reins.server.access.Tls;
import dev.reins.server.peer.HubLog;
import dev.reins.server.transport.PeerTimeouts;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/** Runs a hub until a signal stops it. */
final class HubRunner {
    private static final String DEFAULT_PORT = "8765";
    private static final Duration DEFAULT_TTL = Duration.ofSeconds(60);

    private HubRunner() {}

    static int run(Invocation call) {
        Console console = call.console();
        HubSetup setup = read(call.arguments());
        CompletableFuture<Integer> stop = new CompletableFuture<>();
        Signals.onStop(stop::complete);
        try (Hub hub = start(call, setup)) {
            console.data(hub.socketUri() + "\n");
            String page = "the workspace at " + hub.pageUri()
                    + (setup.listen().isLocal() ? ", which `reins app` opens.\n" : "\n");
            String agent = hub.agentName() == null
                    ? ""
                    : hub.agentName() + " in " + hub.cwd() + " is at " + hub.httpUri() + ", over WebSocket and HTTP.\n";
            String token = "The token is in " + hub.token() + ". Ctrl+C stops the hub.";
            console.line(Console.Color.GOOD, "Serving", page + agent + token);
            stop.join();
        }
        return ExitCode.OK;
    }

    static Hub start(Invocation call, HubSetup setup) {
        return new Hub(call.workbench(), setup, new ConsoleLog(call.console()));
    }

    static HubSetup read(Arguments arguments) {
        if (!arguments.words().isEmpty()) {
            throw new UsageException(
                    "`reins " + arguments.subcommand() + "` takes no arguments. An agent's command goes after --.");
        }
        String port =
                requireNonNullElse(arguments.value(Flag.PORT), DEFAULT_PORT).strip();
        if (!port.matches("\\d{1,5}") || Integer.parseInt(port) > 65_535) {
            throw arguments.refusal(Flag.PORT, "must be a number from 0 to 65535");
        }
        String certificate = arguments.value(Flag.TLS_CERT);
        String key = arguments.value(Flag.TLS_KEY);
        if ((certificate == null) != (key == null)) {
            throw new UsageException("TLS takes both --tls-cert and --tls-key.");
        }
        ListenConfig exposure = new ListenConfig(
                requireNonNullElse(arguments.value(Flag.LISTEN), ListenConfig.LOOPBACK),
                Integer.parseInt(port),
                certificate == null ? null : new Tls(Path.of(certificate), Path.of(requireNonNull(key))),
                arguments.has(Flag.BEHIND_PROXY),
                arguments.values(Flag.ALLOW_HOST),
                arguments.values(Flag.ALLOW_ORIGIN));
        return new HubSetup(
                SessionFlags.read(arguments),
                exposure,
                arguments.has(Flag.ALLOW_STDIO_MCP),
                arguments.has(Flag.ROOMS_ONLY),
                requireNonNullElse(arguments.duration(Flag.ROOM_TTL), DEFAULT_TTL),
                PeerTimeouts.USUAL);
    }

    private record ConsoleLog(Console console) implements HubLog {
        @Override
        public void info(String message) {
            if (console.shows(LogLevel.INFO)) {
                console.line(Console.Color.DIM, "hub:", message);
            }
        }

        @Override
        public void warning(String message) {
            console.warning(message);
        }
    }
}
