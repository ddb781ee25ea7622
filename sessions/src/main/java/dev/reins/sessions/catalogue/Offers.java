package dev.reins.sessions.catalogue;

import dev.reins.agents.Agent;
import dev.reins.agents.Download;
import dev.reins.client.json.Json;
import dev.reins.present.wording.Outcomes;
import dev.reins.store.masking.Masker;
import dev.reins.store.settings.AgentSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The catalogue as a screen offers it, and the installs that were begun there. Any thread may use it. */
public final class Offers {
    /** An install under way, or with a {@code failure} one that has ended badly. */
    private record Install(
            @Nullable Download progress, @Nullable String failure) {}

    private final Supplier<Agency> agencies;
    private final Masker masker;
    private final Map<String, Install> installs = new ConcurrentHashMap<>();

    /** {@code agencies} makes a new one under the settings of the moment, since each tells one listener of its downloads. */
    public Offers(Supplier<Agency> agencies, Masker masker) {
        this.agencies = agencies;
        this.masker = masker;
    }

    /** An agent that the settings have under any name or spelling of its command is listed once, as {@code own}. */
    public Json list(boolean refresh) {
        Agency agency = agencies.get();
        // An install that ends meanwhile must not look as if it had never begun.
        Map<String, Install> begun = Map.copyOf(installs);
        List<Json> offers = new ArrayList<>();
        for (Agent agent : refresh ? agency.refresh() : agency.agents()) {
            AgentSettings entry = agency.settingsOf(agent);
            boolean own = agent.source() == Agent.Source.CUSTOM;
            boolean usable = agent.unavailable().isEmpty();
            Install install = begun.get(agent.id());
            Download progress = install == null ? null : install.progress();
            offers.add(Json.object(
                    "id", agent.id(),
                    "name", agent.name(),
                    "description", agent.description(),
                    "version", agent.version().orElse(null),
                    "own", own,
                    "entry", entry == null ? null : entry.name(),
                    "found",
                            !own
                                    && (agent.detected().isPresent()
                                            || (usable && agent.installed() && agent.needsInstall())),
                    "installed", agent.installed(),
                    "installable", !own && usable && agent.needsInstall(),
                    "needs", agent.needs(),
                    "variables", agent.variables(),
                    "unavailable", agent.unavailable().map(masker::text).orElse(null),
                    "failure", install == null ? null : install.failure(),
                    "installing", install == null || install.failure() != null ? null : json(progress)));
        }
        return Json.of(offers);
    }

    private static Json json(@Nullable Download progress) {
        return progress == null
                ? Json.object("stage", "starting", "bytes", 0, "total", -1)
                : Json.object(
                        "stage",
                        progress.stage().name().toLowerCase(Locale.ROOT),
                        "bytes",
                        progress.bytes(),
                        "total",
                        progress.total());
    }

    /** Saves the command of an agent in the settings, unless they have it. */
    public void add(String id) {
        Agency agency = agencies.get();
        Agent agent = agency.listed(id);
        if (agent.source() != Agent.Source.CUSTOM) {
            agency.add(agent);
        }
    }

    /** Begins to download an agent, unless that is under way, and returns at once. */
    public void install(String id) {
        Agency agency = agencies.get();
        String known = agency.listed(id).id();
        Install fresh = new Install(null, null);
        installs.compute(known, (_, earlier) -> {
            if (earlier != null && earlier.failure() == null) {
                return earlier;
            }
            Thread.ofPlatform().name("reins-install").daemon().start(() -> download(agency, known));
            return fresh;
        });
    }

    private void download(Agency agency, String id) {
        try {
            agency.onDownload(progress -> installs.put(id, new Install(progress, null)));
            agency.install(agency.latest(id));
            installs.compute(id, (_, _) -> null);
        } catch (RuntimeException e) {
            installs.put(id, new Install(null, masker.text(Outcomes.of(e))));
        }
    }
}
