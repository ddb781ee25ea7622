package dev.reins.agents;

import dev.reins.client.failure.AcpException;
import dev.reins.client.model.AuthMethod;
import dev.reins.client.system.Subprocess;
import dev.reins.client.transport.AgentCommand;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Works out the process for a terminal method of signing in. */
final class TerminalLogin {
    private TerminalLogin() {}

    static ProcessBuilder process(Agent agent, AuthMethod.Terminal method) {
        AgentCommand command = agent.command();
        List<String> argv = new ArrayList<>(start(agent, command.argv(), method));
        argv.addAll(method.args());
        // The JDK would search the PATH of this process and not the agent's.
        Path program = agent.machineWithEnv().onPath(argv.getFirst());
        if (program == null) {
            throw new AcpException("Cannot sign in by " + method.id() + ": its program " + argv.getFirst()
                    + " was not found. Install it, or choose another method.");
        }
        argv.set(0, program.toString());
        ProcessBuilder process = Subprocess.builder(argv);
        try {
            process.environment().putAll(command.env());
            process.environment().putAll(method.env());
        } catch (IllegalArgumentException e) {
            throw new AcpException("Cannot sign in by " + method.id() + ": one of its variables cannot be set.");
        }
        // As for the agent itself, so that the program finds its siblings, such as its own node.
        process.environment().computeIfPresent("PATH", (name, path) -> path + ":" + program.getParent());
        command.cwd().ifPresent(directory -> process.directory(directory.toFile()));
        return process;
    }

    private static List<String> start(Agent agent, List<String> argv, AuthMethod.Terminal method) {
        if (!method.standalone()) {
            return argv;
        }
        NormalizedCommand normalized = NormalizedCommand.of(argv);
        List<String> own = new ArrayList<>(NormalizedCommand.start(argv));
        String named = method.program();
        if (named == null) {
            own.addAll(normalized.options());
            return own;
        }
        // An agent that names itself means this very copy, which npx or Reins has kept off the PATH.
        Preset preset = agent.preset;
        Optional<String> packaged = agent.packageCommand()
                .map(written -> NormalizedCommand.of(written.argv()).name());
        boolean ownName = named.equals(normalized.name()) || packaged.equals(Optional.of(named));
        boolean itself = ownName || (preset != null && preset.programs().contains(named));
        return itself ? own : List.of(named);
    }
}
