package dev.reins.sessions;

import dev.reins.sessions.catalogue.AgentCatalogue;
import dev.reins.store.history.History;
import dev.reins.store.history.LastChoices;
import dev.reins.store.history.SessionRenames;
import dev.reins.store.home.Folders;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.UsageException;
import dev.reins.store.masking.Masker;
import dev.reins.store.search.Search;
import dev.reins.store.secrets.Secrets;
import dev.reins.store.settings.Renaming;
import dev.reins.store.settings.SavedRule;
import dev.reins.store.settings.Settings;
import dev.reins.store.settings.SettingsFile;
import dev.reins.store.settings.Template;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One user's settings, secrets, agents and history. Each is read when it is first wanted, by any thread. */
public final class Workbench {
    private final ProcessEnvironment environment;
    private final Secrets secrets;
    private final History history;
    private final List<Renaming> renamings = new ArrayList<>();
    private @Nullable Settings settings;
    private @Nullable AgentCatalogue catalogue;
    private volatile boolean reloaded;

    public Workbench(ProcessEnvironment environment) {
        this.environment = environment;
        this.secrets = new Secrets(environment);
        this.history = new History(environment);
    }

    public ProcessEnvironment environment() {
        return environment;
    }

    public Masker masker() {
        return environment.masker();
    }

    public Folders folders() {
        return environment.folders();
    }

    public Clock clock() {
        return environment.clock();
    }

    public void warn(String message) {
        environment.warn(message);
    }

    public Secrets secrets() {
        return secrets;
    }

    public History history() {
        return history;
    }

    public Search search() {
        return new Search(history, environment.folders());
    }

    public synchronized Settings settings() {
        if (settings == null) {
            settings = Settings.load(environment);
        }
        return settings;
    }

    /** Reads the settings file again, without repeating its warnings. After a mistake in it, nothing has changed. */
    public synchronized void reload() {
        settings = Settings.load(environment.withWarnings(_ -> {}));
        catalogue = catalogue == null ? null : catalogue.under(settings);
        reloaded = true;
    }

    /** Has what is kept under a name follow it, once the settings file has the new one. Gives what could not. */
    public List<String> follow(Renaming renaming) {
        synchronized (this) {
            renamings.add(renaming);
        }
        List<String> failures = new ArrayList<>(SessionRenames.apply(history, renaming));
        renaming.agents().forEach((from, to) -> {
            new LastChoices(environment).rename(from, to);
            try {
                catalogue().logins().rename(from, to);
            } catch (UsageException e) {
                failures.add("Sign in to " + to + " again. " + e.getMessage());
            }
        });
        return failures;
    }

    /** How many renamings this process has followed. */
    public synchronized int renamingCount() {
        return renamings.size();
    }

    /** Those after the first {@code count}, as one. Flags and live sessions still have the names from before. */
    public synchronized Renaming renamedSince(int count) {
        Renaming all = Renaming.NONE;
        for (Renaming each : renamings.subList(count, renamings.size())) {
            all = all.then(each);
        }
        return all;
    }

    /** The template of this id, or else the one that had it until it was renamed while this process ran. */
    public @Nullable Template template(String id) {
        Map<String, Template> templates = settings().templates();
        return templates.get(templates.containsKey(id) ? id : renamedSince(0).template(id));
    }

    /** Whether the settings may be others than something was planned under. */
    public boolean hasReloaded() {
        return reloaded;
    }

    /** Adds a rule to the file and to {@link #settings}: to a template's own permissions, or with null to the general ones. */
    public void saveRule(@Nullable String template, SavedRule rule) {
        SettingsFile.addRule(environment, template, rule);
        synchronized (this) {
            settings = settings().with(rule, template);
        }
    }

    public synchronized AgentCatalogue catalogue() {
        if (catalogue == null) {
            catalogue = new AgentCatalogue(environment, settings(), secrets);
        }
        return catalogue;
    }
}
