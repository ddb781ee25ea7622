package dev.reins.cli.serve;

import dev.reins.cli.command.Arguments;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.RemoteFlags;
import dev.reins.cli.command.Signals;
import dev.reins.cli.command.Subcommand;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.sessions.bridge.StdioBridge;
import dev.reins.store.input.UsageException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** {@code reins connect}. */
public final class ConnectCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        String summary = "Put a remote agent or a room on stdin and stdout, for any editor";
        String details = "Give an editor this command as its agent. A hub's token goes in REINS_TOKEN.\n";
        return new CommandSpec("connect", "[FLAGS] URL", summary, details, RemoteFlags.FLAGS);
    }

    @Override
    public int run(Invocation call) {
        Arguments arguments = call.arguments();
        List<String> urls = new ArrayList<>(arguments.words());
        urls.addAll(arguments.values(Flag.URL));
        if (urls.size() != 1 || arguments.agentCommand() != null) {
            throw new UsageException("Name one URL, as in `reins connect ws://127.0.0.1:8765/acp --room demo`.");
        }
        RemoteAgent agent = RemoteFlags.agent(call, urls.getFirst());
        StdioBridge bridge = new StdioBridge(agent, new FileOutputStream(FileDescriptor.out), call.console()::note);
        AtomicInteger code = Signals.onFirstStop(bridge::stop);
        bridge.run(new FileInputStream(FileDescriptor.in));
        return code.get();
    }
}
