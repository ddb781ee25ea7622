package dev.reins.cli.serve;

import dev.reins.cli.command.Arguments;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.SessionFlags;
import dev.reins.cli.command.Signals;
import dev.reins.cli.console.Console;
import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Threads;
import dev.reins.server.Hub;
import dev.reins.server.HubRegistration;
import dev.reins.server.HubSetup;
import dev.reins.server.access.PageAddress;
import dev.reins.server.access.PortInUseException;
import dev.reins.sessions.desktop.AppWindow;
import dev.reins.sessions.outcome.ExitCode;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Opens a window on a hub, and runs that hub unless another process does. */
final class AppLauncher {
    private AppLauncher() {}

    static int run(Invocation call) {
        HubSetup setup = HubRunner.read(call.arguments());
        try {
            PageAddress running = find(call, setup);
            if (running == null) {
                serve(call, setup);
            } else {
                call.console().line(Console.Color.GOOD, "Opening", "the hub that runs at " + running + ".");
                if (setsUpAHub(call.arguments())) {
                    call.console().warning("That hub keeps its own flags. For a new one with these, add --port 0.");
                }
                open(call, running);
            }
            return ExitCode.OK;
        } catch (InterruptedException e) {
            return ExitCode.INTERRUPTED;
        }
    }

    private static @Nullable PageAddress find(Invocation call, HubSetup setup) {
        try {
            List<PageAddress> running = HubRegistration.running(call.folders());
            return running.stream()
                    .filter(hub -> hub.page().getPort() == setup.listen().port())
                    .findFirst()
                    .orElse(running.isEmpty() || call.has(Flag.PORT) ? null : running.getFirst());
        } catch (IOException e) {
            call.console().warning("Cannot look for a running hub: " + PrivateFiles.cause(e) + ".");
            return null;
        }
    }

    private static boolean setsUpAHub(Arguments arguments) {
        return arguments.agentCommand() != null
                || SessionFlags.NEW_SESSION.stream().anyMatch(arguments::has);
    }

    private static void serve(Invocation call, HubSetup setup) throws InterruptedException {
        Console console = call.console();
        CountDownLatch stop = new CountDownLatch(1);
        Signals.onStop(_ -> stop.countDown());
        try (Hub hub = start(call, setup)) {
            String end = "The hub stops when its last window has closed and its sessions are idle, or with Ctrl+C.";
            console.line(Console.Color.GOOD, "Serving", "the workspace at " + hub.pageUri() + "\n" + end);
            IdleShutdown shutdown = new IdleShutdown(message -> console.line(Console.Color.DIM, "hub:", message));
            Threads.daemon("reins-window", () -> open(call, hub.pageAddress()));
            do {
                shutdown.tick(hub.hasVisitors(), hub.isAtWork());
            } while (!shutdown.isDue() && !stop.await(IdleShutdown.TICK.toMillis(), TimeUnit.MILLISECONDS));
        }
    }

    /** An installed web app is bound to its port, so the usual one is tried first. */
    private static Hub start(Invocation call, HubSetup setup) {
        try {
            return HubRunner.start(call, setup);
        } catch (PortInUseException taken) {
            if (call.has(Flag.PORT)) {
                throw taken;
            }
            call.console().warning("Port " + setup.listen().port() + " is taken, so the hub uses another.");
            return HubRunner.start(call, setup.onAnyPort());
        }
    }

    private static void open(Invocation call, PageAddress hub) {
        if (!AppWindow.open(
                hub.oneTimeLink(call.clock().instant()), call.environment().env())) {
            call.console().warning("No browser would start. This link works once, within a minute:");
            call.console().data(hub.oneTimeLink(call.clock().instant()) + "\n");
        }
    }
}
