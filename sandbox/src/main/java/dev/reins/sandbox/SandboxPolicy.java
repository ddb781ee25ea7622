package dev.reins.sandbox;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.system.GitLayout;
import dev.reins.client.system.PrivateFiles;
import dev.reins.sandbox.backend.Bubblewrap;
import dev.reins.sandbox.backend.SystemPrograms;
import dev.reins.sandbox.files.FileRules;
import dev.reins.sandbox.files.GitSettings;
import dev.reins.sandbox.network.HostRules;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * What one sandbox allows, worked out from its description and the disk. Both back ends start from this.
 *
 * @param files before the deny rules, which can change while it runs
 * @param packageCaches the folder that holds the project's
 */
record SandboxPolicy(
        FileRules files,
        HostRules hosts,
        SecretVariables secrets,
        Set<Integer> ports,
        Path packageCaches,
        GitSettings git,
        SystemPrograms programs) {
    static final boolean LINUX = System.getProperty("os.name", "").startsWith("Linux");
    static final List<Path> TEMPORARY = List.of(Path.of("/tmp"), Path.of("/var/tmp"));

    /** {@code shared} is the sandbox's own folder. */
    static SandboxPolicy of(SandboxBuilder given, Path shared) throws IOException {
        FileRulesPlanner planner = new FileRulesPlanner(given);
        planner.grantWritable();
        SystemPrograms programs = planner.programs();
        Path workspace = given.roots.getFirst();
        Path top = requireNonNullElse(GitLayout.workTree(workspace, given.home()), PrivateFiles.realPath(workspace));
        GitSettings git = new GitSettings(programs.git(), top, given.home(), given.environment);
        Path caches = planner.grantPackageCaches(top);
        planner.grantReadable(shared, LINUX ? Bubblewrap.programsInside(programs) : List.of());
        FileRules files = planner.restrict(git);
        return new SandboxPolicy(
                files, hostsOf(given), new SecretVariables(given), Set.copyOf(given.ports), caches, git, programs);
    }

    private static HostRules hostsOf(SandboxBuilder given) throws IOException {
        HostRules hosts = new HostRules();
        hosts.list(given.hosts);
        hosts.allow(given.needs.hosts(), "It is one of the agent's own hosts.");
        hosts.refuseTelemetry(given.needs.telemetry());
        AgentServers.of(given).forEach(server -> hosts.allowServer(server, "The agent is set up to use it."));
        return hosts;
    }
}
