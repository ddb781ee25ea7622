package dev.reins.agents;

import static java.util.Objects.requireNonNull;

import dev.reins.agents.machine.Causes;
import dev.reins.agents.registry.Distribution;
import dev.reins.agents.registry.Lookup;
import dev.reins.agents.registry.Release;
import dev.reins.agents.registry.Runner;
import dev.reins.agents.registry.Shelf;
import dev.reins.client.failure.AcpException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The latest versions of the presets that have no fixed one. Any thread may use it. */
final class Releases {
    private final Shelf shelf;
    private final Installer installer;
    private final Consumer<String> warnings;
    private final Map<String, Lookup> lookups = new ConcurrentHashMap<>();
    private final Map<String, String> failures = new ConcurrentHashMap<>();

    Releases(Shelf shelf, Installer installer, Consumer<String> warnings) {
        this.shelf = shelf;
        this.installer = installer;
        this.warnings = warnings;
    }

    /** By the last version that is known. */
    Launch launch(Preset preset) {
        Release release = requireNonNull(preset.release());
        List<String> needs = release instanceof Release.Npm ? List.of(Runner.NPX.product()) : List.of();
        try {
            if (isKnown(preset)) {
                Distribution way = release.read(
                        lookup(preset).content(), installer.web().machine().platform());
                return Launch.of(preset.id(), way, installer);
            }
        } catch (IllegalArgumentException e) {
            return Launch.blocked("", needs, "It cannot be installed: " + Causes.of(e) + ".");
        }
        String failure = failures.get(preset.id());
        return Launch.blocked(
                "",
                needs,
                "Its version is not known"
                        + (failure != null
                                ? ": " + failure + ". Try again when " + release.publisher() + " can be asked."
                                : installer.offline()
                                        ? ", and Reins is offline. Try again when you are online."
                                        : " yet. " + release.publisher() + " is asked when you start or install it."));
    }

    boolean isKnown(Preset preset) {
        return lookup(preset).content().hasValue();
    }

    /** Asks for all at once, and gives what waits for the answers. */
    Runnable refresh(List<Preset> presets) {
        long start = System.nanoTime();
        List<Runnable> waits = new ArrayList<>();
        for (Preset preset : presets) {
            long deadline = start + Patience.with(isKnown(preset)).toNanos();
            CompletableFuture<Optional<String>> answer = lookup(preset).refresh();
            waits.add(() -> Lookup.await(answer, deadline)
                    .ifPresentOrElse(cause -> failed(preset, cause), () -> failures.remove(preset.id())));
        }
        return () -> waits.forEach(Runnable::run);
    }

    private void failed(Preset preset, String cause) {
        failures.put(preset.id(), cause);
        if (isKnown(preset)) {
            warnings.accept(
                    "Cannot look up the latest version of " + preset.id() + ": " + cause + ". The cached one is used.");
        }
    }

    private Lookup lookup(Preset preset) {
        return lookups.computeIfAbsent(preset.id(), id -> {
            try {
                return requireNonNull(preset.release()).lookup(shelf, installer.web());
            } catch (IllegalArgumentException e) {
                throw new AcpException(Release.GitHub.API_VARIABLE + " is not an address. Correct it or unset it.", e);
            }
        });
    }
}
