package dev.reins.cli;

import dev.reins.cli.command.Arguments;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.testkit.demo.DemoAgent;
import dev.reins.testkit.demo.Fault;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Set;

/** {@code reins demo-agent}. */
final class DemoAgentCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        String summary = "Speak ACP on stdin and stdout as the demo agent, for any client";
        String faults = "The faults:\n  " + String.join("\n  ", choices(Flag.FAULT)) + "\n";
        return new CommandSpec("demo-agent", "", summary, faults, Set.of(Flag.FAULT));
    }

    @Override
    public List<String> choices(Flag flag) {
        return flag == Flag.FAULT ? Arguments.spellings(Fault.class) : List.of();
    }

    @Override
    public int run(Invocation call) {
        call.arguments().allowNoOperands();
        InputStream in = new FileInputStream(FileDescriptor.in);
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        Fault fault = call.arguments().choice(Flag.FAULT, Fault.class);
        if (fault != null) {
            DemoAgent.serve(call.folders().demo(), in, out, fault);
        } else {
            DemoAgent.serve(call.folders().demo(), in, out);
        }
        return ExitCode.OK;
    }
}
