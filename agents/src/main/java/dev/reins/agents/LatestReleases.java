package dev.reins.agents;

import static java.util.Objects.requireNonNull;

import dev.reins.agents.machine.FailureCauses;
import dev.reins.agents.registry.CachedLookup;
import dev.reins.agents.registry.Distribution;
import dev.reins.agents.registry.JsonCache;
import dev.reins.agents.registry.PackageRunner;
import dev.reins.agents.registry.ReleaseFeed;
import dev.reins.client.failure.AcpException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Looks up the latest versions of the presets that have no fixed one. Any thread may use it. */
final class LatestReleases {
    private final JsonCache jsonCache;
    private final Installer installer;
    private final Map<String, CachedLookup> lookups = new ConcurrentHashMap<>();
    private final Map<String, String> failures = new ConcurrentHashMap<>();

    LatestReleases(JsonCache jsonCache, Installer installer) {
        this.jsonCache = jsonCache;
        this.installer = installer;
    }

    /** By the last version that is known. */
    AgentLaunch launch(Preset preset) {
        ReleaseFeed release = requireNonNull(preset.release());
        List<String> needs = release instanceof ReleaseFeed.NpmFeed ? List.of(PackageRunner.NPX.product()) : List.of();
        try {
            if (isKnown(preset)) {
                Distribution distribution = release.read(
                        lookup(preset).content(), installer.http.machine().platform());
                return AgentLaunch.of(preset.id(), distribution, installer);
            }
        } catch (IllegalArgumentException e) {
            return AgentLaunch.blocked("", needs, "It cannot be installed: " + FailureCauses.of(e) + ".");
        }
        String failure = failures.get(preset.id());
        String why = installer.offline
                ? ", and Reins is offline. Try again when you are online."
                : " yet. " + release.publisher() + " is asked when you start or install it.";
        String failed = ": " + failure + ". Try again when " + release.publisher() + " can be asked.";
        return AgentLaunch.blocked("", needs, "Its version is not known" + (failure != null ? failed : why));
    }

    boolean isKnown(Preset preset) {
        return lookup(preset).content().hasValue();
    }

    /** Asks for all at once, and gives what waits for the answers. */
    Runnable refresh(List<Preset> presets) {
        long start = System.nanoTime();
        List<Runnable> waits = new ArrayList<>();
        for (Preset preset : presets) {
            long deadline = start + lookup(preset).waitLimit().toNanos();
            CompletableFuture<Optional<String>> answer = lookup(preset).refresh();
            waits.add(() -> CachedLookup.await(answer, deadline)
                    .ifPresentOrElse(cause -> failed(preset, cause), () -> failures.remove(preset.id())));
        }
        return () -> waits.forEach(Runnable::run);
    }

    private void failed(Preset preset, String cause) {
        failures.put(preset.id(), cause);
        if (isKnown(preset)) {
            installer.warnings.accept(
                    "Cannot look up the latest version of " + preset.id() + ": " + cause + ". The cached one is used.");
        }
    }

    private CachedLookup lookup(Preset preset) {
        return lookups.computeIfAbsent(preset.id(), id -> {
            try {
                return requireNonNull(preset.release()).lookup(jsonCache, installer.http);
            } catch (IllegalArgumentException e) {
                throw new AcpException(
                        ReleaseFeed.GitHubFeed.API_VARIABLE + " is not an address. Correct it or unset it.", e);
            }
        });
    }
}
