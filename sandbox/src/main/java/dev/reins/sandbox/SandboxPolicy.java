package dev.reins.sandbox;

import dev.reins.sandbox.backend.Bubblewrap;
import dev.reins.sandbox.backend.SystemPrograms;
import dev.reins.sandbox.files.FileRules;
import dev.reins.sandbox.network.HostRules;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * What one sandbox allows, worked out from its description and the disk. Both back ends start from this.
 *
 * @param files before what git's settings add, and before the deny rules, which can change while it runs
 * @param packageCaches the folder that holds the project's
 */
record SandboxPolicy(
        FileRules files,
        HostRules hosts,
        SecretVariables secrets,
        Set<Integer> ports,
        Path packageCaches,
        SystemPrograms programs) {
    static final boolean LINUX = System.getProperty("os.name", "").startsWith("Linux");
    static final List<Path> TEMPORARY = List.of(Path.of("/tmp"), Path.of("/var/tmp"));

    /** The planner has granted what is writable. {@code shared} is the sandbox's own folder. */
    static SandboxPolicy of(SandboxBuilder given, FileRulesPlanner planner, SystemPrograms programs, Path shared)
            throws IOException {

        Path caches = planner.grantPackageCaches();
        planner.grantReadable(shared, LINUX ? Bubblewrap.programsInside(programs) : List.of());
        return new SandboxPolicy(
                planner.restrict(),
                hostsOf(given),
                new SecretVariables(given),
                Set.copyOf(given.ports),
                caches,
                programs);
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
