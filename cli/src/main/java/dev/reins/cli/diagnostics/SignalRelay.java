package dev.reins.cli.diagnostics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.cli.command.Signals;
import dev.reins.client.system.Threads;
import dev.reins.client.transport.AgentCommand;
import dev.reins.sessions.outcome.ExitCode;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Passes this process's signals on to an agent, which is in a process group of its own.
 *
 * <p>Java can send only TERM and KILL, so a small shell does the sending. It also sees its stdin end if this process is killed,
 * and then kills the agent's group: that passes on the one signal that cannot be caught.
 */
final class SignalRelay {

    /** INT and HUP come from a terminal, which signals a whole group. The group may not have formed yet. */
    private static final String SCRIPT = """
            while read -r name members; do
              case $name in
                GONE) exit ;;
                INT | HUP) kill -s "$name" -- ${members:--$1} || kill -s "$name" "$1" ;;
                *) kill -s "$name" -- ${members:-$1} ;;
              esac
            done 2>/dev/null
            kill -s KILL -- "-$1"
            """;

    private final CompletableFuture<Consumer<String>> route = new CompletableFuture<>();
    private final boolean wholeTree;
    private volatile boolean gone;
    private @Nullable Process shell;

    /** Catches signals from now on, and holds them until there is an agent. With {@code wholeTree}, each reaches all that it has started. */
    SignalRelay(boolean wholeTree) {
        this.wholeTree = wholeTree;
        for (String name : List.of("INT", "TERM", "HUP", "USR1", "ALRM")) {
            Signals.on(name, number -> {
                if (gone) {
                    // An editor often signals as it closes stdin, and the trace needs a moment more.
                    Threads.after(Duration.ofSeconds(1), () -> System.exit(ExitCode.ofSignal(number)));
                } else {
                    route.join().accept(name);
                }
            });
        }
    }

    synchronized void passTo(Process agent) {
        String pid = Long.toString(agent.pid());
        shell = AgentCommand.of("/bin/sh", "-c", SCRIPT, "reins-signals", pid).start();
        route.complete(name -> send(wholeTree ? name + descendantsOf(agent) : name));
    }

    /** Not its group, which an interactive shell leaves. */
    private static String descendantsOf(Process agent) {
        return Stream.concat(Stream.of(agent.toHandle()), agent.descendants())
                .map(each -> " " + each.pid())
                .collect(Collectors.joining());
    }

    /** The agent has exited and its id may be reused, so from now on a signal ends this process. */
    void agentGone() {
        gone = true;
        send("GONE");
    }

    private synchronized void send(String word) {
        try {
            if (shell != null) {
                shell.getOutputStream().write((word + "\n").getBytes(UTF_8));
                shell.getOutputStream().flush();
            }
        } catch (IOException shellEnded) {
            // Someone has signalled the whole tree, and so the agent too.
        }
    }
}
