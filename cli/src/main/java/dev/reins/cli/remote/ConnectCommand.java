package dev.reins.cli.remote;

import dev.reins.cli.arguments.Arguments;
import dev.reins.cli.arguments.Flag;
import dev.reins.cli.command.ExitCode;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.RemoteFlags;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.Signals;
import dev.reins.sessions.bridge.StdioBridge;
import dev.reins.store.input.UsageException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/** {@code reins connect}. */
public final class ConnectCommand implements Subcommand {
    @Override
    public String name() {
        return "connect";
    }

    @Override
    public String summary() {
        return "Put a remote agent or a room on stdin and stdout, for any editor";
    }

    @Override
    public String synopsis() {
        return "[FLAGS] URL";
    }

    @Override
    public String details() {
        return "Give an editor this command as its agent. A hub's token goes in REINS_TOKEN.\n";
    }

    @Override
    public Set<Flag> flags() {
        return RemoteFlags.FLAGS;
    }

    @Override
    public int run(Invocation call) {
        Arguments arguments = call.arguments();
        List<String> urls = new ArrayList<>(arguments.words());
        urls.addAll(arguments.values(Flag.URL));
        if (urls.size() != 1 || arguments.agentCommand() != null) {
            throw new UsageException("Name one URL, as in `reins connect ws://127.0.0.1:8765/acp --room demo`.");
        }
        Console console = call.console();
        StdioBridge bridge = new StdioBridge(
                RemoteFlags.agent(call, urls.getFirst()),
                new FileOutputStream(FileDescriptor.out),
                line -> console.line(Console.Color.DIM, "·", line));
        AtomicInteger code = new AtomicInteger(ExitCode.OK);
        Signals.onStop(signal -> {
            if (code.getAndSet(ExitCode.ofSignal(signal)) != ExitCode.OK) {
                System.exit(code.get());
            }
            bridge.stop();
        });
        bridge.run(new FileInputStream(FileDescriptor.in));
        return code.get();
    }
}
