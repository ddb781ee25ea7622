package dev.reins.cli;

import dev.reins.cli.arguments.Flag;
import dev.reins.cli.command.ExitCode;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.testkit.demo.DemoAgent;
import dev.reins.testkit.demo.Fault;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** {@code reins demo-agent}. */
final class DemoAgentCommand implements Subcommand {
    @Override
    public String name() {
        return "demo-agent";
    }

    @Override
    public String summary() {
        return "Speak ACP on stdin and stdout as the demo agent, for any client";
    }

    @Override
    public String details() {
        return "The faults:\n  " + String.join("\n  ", faults()) + "\n";
    }

    @Override
    public Set<Flag> flags() {
        return Set.of(Flag.FAULT);
    }

    @Override
    public List<String> choices(Flag flag) {
        return flag == Flag.FAULT ? faults() : List.of();
    }

    @Override
    public int run(Invocation call) {
        call.arguments().allowNoOperands(name());
        InputStream in = new FileInputStream(FileDescriptor.in);
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        if (call.arguments().has(Flag.FAULT)) {
            String name = call.arguments().choice(Flag.FAULT, faults(), "");
            DemoAgent.serve(
                    call.folders().demo(),
                    in,
                    out,
                    Fault.valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_')));
        } else {
            DemoAgent.serve(call.folders().demo(), in, out);
        }
        return ExitCode.OK;
    }

    private static List<String> faults() {
        return Arrays.stream(Fault.values())
                .map(fault -> fault.name().toLowerCase(Locale.ROOT).replace('_', '-'))
                .toList();
    }
}
