package dev.reins.agents;

import dev.reins.agents.install.InstallManifest;
import dev.reins.agents.machine.Machine;
import dev.reins.agents.registry.Distribution;
import dev.reins.agents.registry.Lookup;
import dev.reins.agents.registry.Release;
import dev.reins.agents.registry.Runner;
import dev.reins.agents.registry.Shelf;
import dev.reins.agents.web.Web;
import dev.reins.client.failure.AcpException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * Launches packages of npm for which nobody lists a version. npm is asked for the latest at the first start and at each
 * explicit install. Other starts ask once a day, in the background, for the start after.
 */
record LatestPackages(Shelf shelf, Installer installer) {
    private static final Duration FRESH = Duration.ofDays(1);

    /** {@code way} names the package; its version plays no part. */
    Launch launch(String id, Distribution.Packaged way) {
        String version = known(id, way);
        Launch.CachedProgram cached = (machine, exact) -> program(id, way, machine, exact);
        if (!version.isEmpty()) {
            Launch fixed = Launch.of(id, way.at(version), installer);
            return new Launch(
                    fixed.command(), fixed.version(), fixed.needs(), fixed.obstacle(), fixed.installed(), cached, null);
        }
        String lacking = Launch.lacking(Runner.NPX, installer);
        return new Launch(
                Launch.command(Runner.NPX.command(way.name()), way.args()).withEnv(way.env()),
                "",
                List.of(Runner.NPX.product()),
                lacking == null && installer.offline() ? Launch.OFFLINE : lacking,
                () -> installer.has(id, way.at(known(id, way))),
                cached,
                null);
    }

    /** The last answer of npm, or else the installed version; empty if there is neither. */
    private String known(String id, Distribution.Packaged way) {
        String version = lookup(way, installer.web().machine()).content().string("");
        InstallManifest installed = version.isEmpty() ? installer.otherVersion(id, way.at("latest")) : null;
        return installed == null ? version : installed.version();
    }

    private Path program(String id, Distribution.Packaged way, Machine machine, boolean exact) {
        String version = known(id, way);
        Lookup lookup = lookup(way, machine);
        if (!installer.offline() && (exact || version.isEmpty())) {
            long deadline = System.nanoTime() + Patience.with(false).toNanos();
            Lookup.await(lookup.refresh(), deadline).ifPresent(cause -> {
                throw new AcpException("Cannot look up the latest version of " + id + ": " + cause
                        + ". Try again when npm can be asked.");
            });
            version = lookup.content().string("");
        } else if (!installer.offline() && !lookup.isYoungerThan(FRESH)) {
            CompletableFuture<Optional<String>> unused = lookup.refresh();
        }
        return exact
                ? installer.install(id, way.at(version), machine)
                : installer.program(id, way.at(version), machine);
    }

    private Lookup lookup(Distribution.Packaged way, Machine machine) {
        return new Release.Npm(way.name())
                .lookup(shelf, new Web(machine, installer.web().stall()));
    }
}
