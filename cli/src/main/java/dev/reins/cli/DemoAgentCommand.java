package dev.reins.cli;

import dev.reins.cli.command.Command;
import dev.reins.cli.command.ExitCode;
import dev.reins.cli.command.Invocation;
import dev.reins.testkit.demo.DemoAgent;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;

/** {@code reins demo-agent}. */
final class DemoAgentCommand implements Command {
    @Override
    public String name() {
        return "demo-agent";
    }

    @Override
    public String summary() {
        return "Speak ACP on stdin and stdout as the demo agent, for any client";
    }

    @Override
    public int run(Invocation call) {
        call.arguments().allowNoOperands(name());
        DemoAgent.serve(
                call.folders().demo(),
                new FileInputStream(FileDescriptor.in),
                new FileOutputStream(FileDescriptor.out));
        return ExitCode.OK;
    }
}
