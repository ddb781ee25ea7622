package dev.reins.agents;

import dev.reins.agents.machine.Machine;
import dev.reins.agents.registry.Distribution;
import dev.reins.agents.registry.Runner;
import dev.reins.client.transport.AgentCommand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * How an agent starts on this machine, or why it cannot.
 *
 * @param command null if nothing is known to start it
 * @param version empty if it is not known
 * @param needs the products that have to be installed for it
 * @param obstacle why it cannot start, in sentences
 * @param install puts the command's program in its place
 */
record Launch(
        @Nullable AgentCommand command,
        String version,
        List<String> needs,
        @Nullable String obstacle,
        BooleanSupplier installed,
        Runnable install) {

    static Launch of(AgentCommand command, String version, List<String> needs, @Nullable String obstacle) {
        return new Launch(command, version, needs, obstacle, () -> false, () -> {});
    }

    /** A command that the user chose. It is tried even if its program is not found, which gives the exact cause. */
    static Launch chosen(AgentCommand command, Machine machine) {
        Runner runner = Shape.of(command.argv()).runner();
        BooleanSupplier found = () -> {
            Map<String, String> env = new HashMap<>(machine.added());
            env.putAll(command.env());
            return new Machine(env, machine.platform()).onPath(command.argv().getFirst()) != null;
        };
        return new Launch(command, "", runner == null ? List.of() : List.of(runner.product()), null, found, () -> {});
    }

    static Launch blocked(String version, List<String> needs, String obstacle) {
        return new Launch(null, version, needs, obstacle, () -> false, () -> {});
    }

    static Launch of(String id, Distribution way, Installer installer) {
        Machine machine = installer.web().machine();
        return switch (way) {
            case Distribution.Packaged packaged ->
                through(packaged.runner(), packaged.spec(), way.version(), way.args(), way.env(), machine);
            case Distribution.Native download ->
                new Launch(
                        command(List.of(installer.program(id, download).toString()), way.args())
                                .withEnv(way.env()),
                        way.version(),
                        List.of(),
                        installer.offline() && !installer.has(id, download)
                                ? "It has to be downloaded, and Reins is offline. Install it when you are online."
                                : null,
                        () -> installer.has(id, download),
                        () -> installer.install(id, download));
        };
    }

    static Launch through(
            Runner runner, String spec, String version, List<String> args, Map<String, String> env, Machine machine) {
        return of(
                command(runner.command(spec), args).withEnv(env),
                version,
                List.of(runner.product()),
                machine.onPath(runner.program()) == null ? runner.remedy() : null);
    }

    static AgentCommand command(List<String> start, List<String> args) {
        List<String> argv = new ArrayList<>(start);
        argv.addAll(args);
        return AgentCommand.of(argv);
    }

    /** The same program with other arguments of its own. */
    Launch withArgs(List<String> args) {
        if (command == null) {
            return this;
        }
        List<String> argv = command.argv();
        List<String> start = argv.subList(0, argv.size() - Shape.of(argv).args().size());
        return new Launch(command(start, args).withEnv(command.env()), version, needs, obstacle, installed, install);
    }
}
