package dev.reins.agents;

import static java.util.Objects.requireNonNull;

import dev.reins.agents.machine.Machine;
import dev.reins.agents.registry.CachedLookup;
import dev.reins.agents.registry.JsonCache;
import dev.reins.agents.registry.RegistryIndex;
import dev.reins.agents.registry.ReleaseFeed;
import dev.reins.agents.registry.ReleaseFeed.NpmFeed;
import dev.reins.agents.registry.WebDocument;
import dev.reins.agents.web.DownloadUrls;
import dev.reins.agents.web.HttpFetcher;
import dev.reins.client.transport.AgentCommand;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Every agent that can be chosen: the user's own, over the registry's, over the built-in ones. Any thread may use it.
 *
 * {@snippet :
 * Agent agent = Catalogue.builder().build().find("opencode").orElseThrow();
 * try (var client = AcpClient.builder().agent(agent).connect()) {
 *     Session session = client.newSession(Path.of("."));
 * }
 * }
 *
 * <p>An agent that several sources know is listed once, and answers to each of its names. The registry is kept in a
 * cache, which is used with a warning when the registry cannot be had.
 */
public final class Catalogue {
    static final URI OFFICIAL = URI.create("https://cdn.agentclientprotocol.com/registry/v1/latest/registry.json");
    private static final Duration STALL = Duration.ofSeconds(30);

    private final Machine machine;
    private final Map<String, AgentCommand> custom;
    private final URI address;
    private final boolean offline;
    private final Consumer<String> warnings;
    private final CachedLookup registry;
    private final LatestReleases releases;
    private final CatalogueMerger merger;

    Catalogue(CatalogueBuilder builder) {
        machine = Machine.with(builder.env);
        custom = new LinkedHashMap<>(builder.custom);
        address = builder.registry;
        offline = builder.offline;
        warnings = builder.warnings;
        Path cache = builder.cache != null ? builder.cache : usualCache(machine);
        JsonCache jsonCache = new JsonCache(cache.resolve("registry"));
        HttpFetcher http = new HttpFetcher(machine, STALL);
        Installer installer = new Installer(cache.resolve("agents"), http, offline, builder.progress, warnings);
        registry = WebDocument.registry(jsonCache, http, address);
        releases = new LatestReleases(jsonCache, installer);
        merger = new CatalogueMerger(machine, installer, releases::launch, new LatestPackages(jsonCache, installer));
    }

    private static Path usualCache(Machine machine) {
        Path named = Path.of(machine.get("XDG_CACHE_HOME"));
        return (named.isAbsolute() ? named : machine.home().resolve(".cache")).resolve("reins");
    }

    /** Starts to describe a catalogue. */
    public static CatalogueBuilder builder() {
        return new CatalogueBuilder();
    }

    /** The agents by what is in the cache, with the user's own first. It asks nobody. */
    public List<Agent> agents() {
        List<CatalogueEntry> listings = merger.merge(custom, index());
        return listings.stream().map(listing -> Agent.of(listing, machine)).toList();
    }

    /**
     * Brings the cache up to date, unless the catalogue is offline, and gives the {@link #agents}. It waits 4 seconds at
     * most for what is in the cache already, and 12 for the rest. A failure is a warning.
     */
    public List<Agent> refresh() {
        if (!offline) {
            // Whoever replaces the registry has not chosen GitHub, where npm goes by the user's own settings.
            boolean gitHub = address.equals(OFFICIAL)
                    || !machine.get(ReleaseFeed.GitHubFeed.API_VARIABLE).isEmpty();
            Predicate<Preset> asked =
                    preset -> preset.release() instanceof NpmFeed || (gitHub && preset.release() != null);
            Runnable versions =
                    releases.refresh(Presets.ALL.stream().filter(asked).toList());
            awaitRegistry(registry.waitLimit());
            versions.run();
        }
        List<Map.Entry<String, String>> faults = List.copyOf(index().faults().entrySet());
        faults.stream().limit(5).forEach(fault -> leftOut(fault.getKey(), fault.getValue()));
        if (faults.size() > 5) {
            warnings.accept((faults.size() - 5) + " more entries of the registry are left out.");
        }
        return agents();
    }

    /**
     * The agent of this id or alias. It is taken from the cache, which is brought up to date in the background for the
     * next time. The call waits, as long as {@link #refresh} would, only
     *
     * <ul>
     *   <li>for a name that nothing on this machine can start or knows, and
     *   <li>4 seconds for a built-in name, if the registry has never been read, and is not the official one or may
     *       list the version of a package that is about to be installed. If the registry lets the time pass, later calls do not wait for it.
     * </ul>
     */
    public Optional<Agent> find(String name) {
        return find(name, false);
    }

    /** As {@link #find}, but waits as {@link #refresh} does for what is published about this one agent. */
    public Optional<Agent> findLatest(String name) {
        return find(name, true);
    }

    private Optional<Agent> find(String name, boolean latest) {
        AgentCommand own = custom.get(name);
        if (own != null) {
            return Optional.of(Agent.of(merger.custom(name, own), machine));
        }
        CatalogueEntry found = pick(name);
        if (!offline && (found == null || (found.source() != Agent.Source.CUSTOM && !merger.hasOwnCommand(found)))) {
            found = withRegistry(name, found, latest);
            if (found != null && awaitedVersion(found, latest)) {
                found = pick(name);
            }
        }
        if (found == null || found.source() == Agent.Source.BUILT_IN) {
            Map<String, String> faults = index().faults();
            for (String alias : found == null ? List.of(name) : found.names()) {
                Optional.ofNullable(faults.get(alias)).ifPresent(fault -> leftOut(alias, fault));
            }
        }
        return Optional.ofNullable(found).map(listing -> Agent.of(listing, machine));
    }

    /** A preset as it is built in, whatever the registry says. */
    Agent preset(Preset preset) {
        CatalogueEntry listing = merger.builtIn(preset);
        return Agent.of(awaitedVersion(listing, false) ? merger.builtIn(preset) : listing, machine);
    }

    private @Nullable CatalogueEntry withRegistry(String name, @Nullable CatalogueEntry found, boolean latest) {
        boolean cached = registry.content().hasValue();
        boolean startable = found != null && (found.launch().obstacle() == null || hasRelease(found));
        if (latest || found == null || (!cached && !startable)) {
            awaitRegistry(registry.waitLimit());
        } else if (!cached
                && (!address.equals(OFFICIAL) || awaitsListedVersion(found))
                && !registry.hasTimedOutBefore()) {
            if (!awaitRegistry(CachedLookup.BRIEF_WAIT)) {
                registry.recordTimeout();
            }
        } else {
            CompletableFuture<Void> unused = registry.refresh().thenAccept(failure -> {
                if (cached) {
                    failure.ifPresent(this::unreachable);
                }
            });
            return found;
        }
        return pick(name);
    }

    /** Looks up the latest version of a preset that has no fixed one, and waits if none is known yet. */
    private boolean awaitedVersion(CatalogueEntry listing, boolean latest) {
        if (!hasRelease(listing) || merger.hasOwnCommand(listing)) {
            return false;
        }
        Preset preset = requireNonNull(listing.preset());
        boolean waits = latest || !releases.isKnown(preset);
        Runnable answer = releases.refresh(List.of(preset));
        if (waits) {
            answer.run();
        }
        return waits;
    }

    /** Whether a package would be installed now, only to be replaced by the registry's version at the next start. */
    private static boolean awaitsListedVersion(CatalogueEntry listing) {
        return listing.launch().needsInstall() && !hasRelease(listing);
    }

    private static boolean hasRelease(CatalogueEntry listing) {
        Preset preset = listing.preset();
        return listing.source() == Agent.Source.BUILT_IN && preset != null && preset.release() != null;
    }

    /** Whether the attempt ended in time, well or badly. */
    private boolean awaitRegistry(Duration limit) {
        CompletableFuture<Optional<String>> refresh = registry.refresh();
        CachedLookup.await(refresh, System.nanoTime() + limit.toNanos()).ifPresent(this::unreachable);
        return refresh.isDone();
    }

    private void unreachable(String cause) {
        boolean cached = registry.content().hasValue();
        String effect = cached ? "The cached copy is used." : "Only built-in agents and your own are known.";
        warnings.accept("Cannot read the registry at " + DownloadUrls.shown(address) + ": " + cause + ". " + effect);
    }

    private void leftOut(String id, String fault) {
        warnings.accept("The registry's entry " + id + " is left out: " + fault + ".");
    }

    /** An id wins over an alias, and its exact spelling over another case. */
    private @Nullable CatalogueEntry pick(String name) {
        CatalogueEntry loose = null;
        for (CatalogueEntry listing : merger.merge(custom, index())) {
            if (listing.id().equals(name)) {
                return listing;
            } else if (loose == null && listing.names().stream().anyMatch(name::equalsIgnoreCase)) {
                loose = listing;
            }
        }
        return loose;
    }

    private RegistryIndex index() {
        return RegistryIndex.read(registry.content(), machine.platform());
    }
}
