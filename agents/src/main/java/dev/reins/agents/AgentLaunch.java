package dev.reins.agents;

import dev.reins.agents.machine.Machine;
import dev.reins.agents.registry.Distribution;
import dev.reins.agents.registry.InstallManifest;
import dev.reins.agents.registry.PackageRunner;
import dev.reins.client.transport.AgentCommand;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Describes how an agent starts on this machine, or why it cannot.
 *
 * @param command as a user would write it, so a package is named through npx; null if nothing is known to start it
 * @param version empty if it is not known
 * @param needs the products that have to be installed for it
 * @param obstacle why it cannot start, in sentences
 * @param cached null unless Reins installs it in the cache
 * @param uvx null unless Reins runs it through uvx
 */
record AgentLaunch(
        @Nullable AgentCommand command,
        String version,
        List<String> needs,
        @Nullable String obstacle,
        BooleanSupplier installed,
        @Nullable CachedProgram cached,
        @Nullable Installer uvx) {

    static final String OFFLINE = "It has to be downloaded, and Reins is offline. Install it when you are online.";

    /** An agent's program in the cache. */
    interface CachedProgram {
        /** Installs it if need be. Unless {@code exact}, another installed version may stand in for one that cannot be had. */
        Path get(Machine machine, boolean exact);
    }

    /** A copy that the user installed. */
    static AgentLaunch local(AgentCommand command) {
        return new AgentLaunch(command, "", List.of(), null, () -> false, null, null);
    }

    /** A command that the user chose. It is tried even if its program is not found, which gives the exact cause. */
    static AgentLaunch chosen(AgentCommand command, Machine machine) {
        PackageRunner runner = NormalizedCommand.of(command.argv()).runner();
        BooleanSupplier found =
                () -> machine.plus(command.env()).onPath(command.argv().getFirst()) != null;
        return new AgentLaunch(
                command, "", runner == null ? List.of() : List.of(runner.product()), null, found, null, null);
    }

    static AgentLaunch blocked(String version, List<String> needs, String obstacle) {
        return new AgentLaunch(null, version, needs, obstacle, () -> false, null, null);
    }

    static AgentLaunch of(String id, Distribution distribution, Installer installer) {
        List<String> start = switch (distribution) {
            case Distribution.Packaged packaged -> packaged.runner().command(packaged.spec());
            case Distribution.Native download -> List.of("./" + download.program());
        };
        AgentCommand command = command(start, distribution.args()).withEnv(distribution.env());
        PackageRunner runner = distribution instanceof Distribution.Packaged packaged ? packaged.runner() : null;
        List<String> needs = runner == null ? List.of() : List.of(runner.product());
        String lacking = runner == null ? null : missingRunnerAdvice(runner, installer);
        if (runner == PackageRunner.UVX) {
            return new AgentLaunch(command, distribution.version(), needs, lacking, () -> false, null, installer);
        }
        CachedProgram cached = (machine, exact) ->
                exact ? installer.install(id, distribution, machine) : installer.program(id, distribution, machine);
        boolean missing = (lacking != null || installer.offline) && !installer.has(id, distribution);
        InstallManifest other = missing && installer.offline ? installer.otherVersion(id, distribution) : null;
        if (other != null) {
            return new AgentLaunch(command, other.version(), needs, null, () -> true, cached, null);
        }
        boolean needsNetwork = missing && lacking == null && !installer.isRepairableOffline(id, distribution);
        String noRunner = missing ? lacking : null;
        String obstacle = needsNetwork ? OFFLINE : noRunner;
        return new AgentLaunch(
                command, distribution.version(), needs, obstacle, () -> installer.has(id, distribution), cached, null);
    }

    /** What to tell a user whose machine cannot fetch such a package; null if it can. */
    static @Nullable String missingRunnerAdvice(PackageRunner runner, Installer installer) {
        return installer.http.machine().onPath(runner.fetcher()) == null ? runner.remedy() : null;
    }

    static AgentCommand command(List<String> start, List<String> args) {
        List<String> argv = new ArrayList<>(start);
        argv.addAll(args);
        return AgentCommand.of(argv);
    }

    /** What really starts for the {@link #command}, which is installed first if need be. */
    AgentCommand prepare(AgentCommand written, Machine machine) {
        List<String> argv = written.argv();
        AgentCommand real;
        if (cached != null) {
            String program = cached.get(machine, false).toString();
            real = command(List.of(program), NormalizedCommand.of(argv).args());
        } else if (uvx != null) {
            List<String> start = uvx.offline ? List.of(argv.getFirst(), "--offline") : argv.subList(0, 1);
            real = command(start, argv.subList(1, argv.size())).withCwd(uvx.runnerFolder());
        } else {
            return written;
        }
        return written.cwd().map(real::withCwd).orElse(real).withEnv(written.env());
    }

    boolean needsInstall() {
        return cached != null && !installed.getAsBoolean();
    }

    AgentLaunch withCached(CachedProgram other) {
        return new AgentLaunch(command, version, needs, obstacle, installed, other, uvx);
    }

    AgentLaunch withCommand(AgentCommand other) {
        return new AgentLaunch(other, version, needs, obstacle, installed, cached, uvx);
    }

    /** The same program with other arguments of its own. */
    AgentLaunch withArgs(List<String> args) {
        if (command == null) {
            return this;
        }
        return withCommand(
                command(NormalizedCommand.start(command.argv()), args).withEnv(command.env()));
    }
}
