package dev.reins.sessions.catalogue;

import dev.reins.agents.Agent;
import dev.reins.agents.Download;
import dev.reins.client.conventions.Words;
import dev.reins.client.json.Json;
import dev.reins.client.system.Threads;
import dev.reins.present.wording.FailureText;
import dev.reins.store.masking.Masker;
import dev.reins.store.settings.AgentSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The catalogue as a screen offers it, and the installs that were begun there. Any thread may use it. */
public final class AgentOffers {
    /** An install under way, or with a {@code failure} one that has ended badly. */
    private record InstallState(
            @Nullable Download progress, @Nullable String failure) {}

    private final Supplier<AgentCatalogue> catalogues;
    private final Masker masker;
    private final Map<String, InstallState> installs = new ConcurrentHashMap<>();

    /** {@code catalogues} makes a new one under the settings of the moment, since each tells one listener of its downloads. */
    public AgentOffers(Supplier<AgentCatalogue> catalogues, Masker masker) {
        this.catalogues = catalogues;
        this.masker = masker;
    }

    /** An agent that the settings have under any name or spelling of its command is listed once, as {@code own}. */
    public Json list(boolean refresh) {
        AgentCatalogue catalogue = catalogues.get();
        // An install that ends meanwhile must not look as if it had never begun.
        Map<String, InstallState> begun = Map.copyOf(installs);
        List<Json> offers = new ArrayList<>();
        for (Agent agent : refresh ? catalogue.refresh() : catalogue.agents()) {
            AgentSettings entry = catalogue.settingsOf(agent);
            boolean own = agent.source() == Agent.Source.CUSTOM;
            boolean usable = agent.unavailable().isEmpty();
            boolean downloaded = usable && agent.installed() && agent.needsInstall();
            InstallState install = begun.get(agent.id());
            Download progress = install == null ? null : install.progress();
            offers.add(Json.object(
                    "id", agent.id(),
                    "name", agent.name(),
                    "description", agent.description(),
                    "version", agent.version().orElse(null),
                    "own", own,
                    "entry", entry == null ? null : entry.name(),
                    "found", !own && (agent.detected().isPresent() || downloaded),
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
        if (progress == null) {
            return Json.object("stage", "starting", "bytes", 0, "total", -1);
        }
        String stage = Words.of(progress.stage());
        return Json.object("stage", stage, "bytes", progress.bytes(), "total", progress.total());
    }

    /** Saves the command of an agent in the settings, unless they have it. */
    public void add(String id) {
        AgentCatalogue catalogue = catalogues.get();
        Agent agent = catalogue.listed(id);
        if (agent.source() != Agent.Source.CUSTOM) {
            catalogue.add(agent);
        }
    }

    /** Begins to download an agent, unless that is under way, and returns at once. */
    public void install(String id) {
        AgentCatalogue catalogue = catalogues.get();
        String known = catalogue.listed(id).id();
        InstallState fresh = new InstallState(null, null);
        installs.compute(known, (_, earlier) -> {
            if (earlier != null && earlier.failure() == null) {
                return earlier;
            }
            Threads.daemon("reins-install", () -> download(catalogue, known));
            return fresh;
        });
    }

    private void download(AgentCatalogue catalogue, String id) {
        try {
            catalogue.onDownload(progress -> installs.put(id, new InstallState(progress, null)));
            catalogue.install(catalogue.latest(id));
            installs.compute(id, (_, _) -> null);
        } catch (RuntimeException e) {
            installs.put(id, new InstallState(null, masker.text(FailureText.of(e))));
        }
    }
}
