package dev.reins.agents;

import dev.reins.agents.machine.Machine;
import dev.reins.agents.registry.CachedLookup;
import dev.reins.agents.registry.Distribution;
import dev.reins.agents.registry.InstallManifest;
import dev.reins.agents.registry.JsonCache;
import dev.reins.agents.registry.PackageRunner;
import dev.reins.agents.registry.ReleaseFeed.NpmFeed;
import dev.reins.agents.web.HttpFetcher;
import dev.reins.client.failure.AcpException;
import dev.reins.client.transport.AgentCommand;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * Launches packages of npm for which nobody lists a version. npm is asked for the latest at the first start and at each
 * explicit install. Other starts ask once a day, in the background, for the start after.
 */
record LatestPackages(JsonCache jsonCache, Installer installer) {
    private static final Duration FRESH = Duration.ofDays(1);

    /** {@code distribution} names the package; its version plays no part. */
    AgentLaunch launch(String id, Distribution.Packaged distribution) {
        String version = known(id, distribution);
        AgentLaunch.CachedProgram cached = (machine, exact) -> program(id, distribution, machine, exact);
        if (!version.isEmpty()) {
            return AgentLaunch.of(id, distribution.at(version), installer).withCached(cached);
        }
        String lacking = AgentLaunch.missingRunnerAdvice(PackageRunner.NPX, installer);
        AgentCommand command = AgentLaunch.command(PackageRunner.NPX.command(distribution.name()), distribution.args());
        List<String> needs = List.of(PackageRunner.NPX.product());
        String obstacle = lacking == null && installer.offline ? AgentLaunch.OFFLINE : lacking;
        BooleanSupplier installed = () -> installer.has(id, distribution.at(known(id, distribution)));
        return new AgentLaunch(command.withEnv(distribution.env()), "", needs, obstacle, installed, cached, null);
    }

    /** The last answer of npm, or else the installed version; empty if there is neither. */
    private String known(String id, Distribution.Packaged distribution) {
        String version =
                lookup(distribution, installer.http.machine()).content().string("");
        InstallManifest installed = version.isEmpty() ? installer.otherVersion(id, distribution.at("latest")) : null;
        return installed == null ? version : installed.version();
    }

    private Path program(String id, Distribution.Packaged distribution, Machine machine, boolean exact) {
        String version = known(id, distribution);
        CachedLookup lookup = lookup(distribution, machine);
        if (!installer.offline && (exact || version.isEmpty())) {
            long deadline = System.nanoTime() + CachedLookup.FULL_WAIT.toNanos();
            CachedLookup.await(lookup.refresh(), deadline).ifPresent(cause -> {
                throw new AcpException("Cannot look up the latest version of " + id + ": " + cause
                        + ". Try again when npm can be asked.");
            });
            version = lookup.content().string("");
        } else if (!installer.offline && !lookup.isYoungerThan(FRESH)) {
            CompletableFuture<Optional<String>> unused = lookup.refresh();
        }
        Distribution wanted = distribution.at(version);
        return exact ? installer.install(id, wanted, machine) : installer.program(id, wanted, machine);
    }

    private CachedLookup lookup(Distribution.Packaged distribution, Machine machine) {
        return new NpmFeed(distribution.name()).lookup(jsonCache, new HttpFetcher(machine, installer.http.stall()));
    }
}
