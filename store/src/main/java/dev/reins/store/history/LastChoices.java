package dev.reins.store.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.json.Json;
import dev.reins.client.model.Choice;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import dev.reins.store.home.FileFormat;
import dev.reins.store.home.ProcessEnvironment;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the model, mode and effort that were last used with each agent. Any number of threads and processes may use it at once. It is a
 * convenience, so a file that cannot be read or written costs a warning at most.
 */
public final class LastChoices {
    private static final FileFormat FORMAT = new FileFormat("reins-choices", 1);
    private static final List<String> CATEGORIES = List.of(ConfigOption.MODEL, ConfigOption.MODE, ConfigOption.EFFORT);

    /**
     * ACP does not say what a mode permits, so only these are remembered: each asks before it acts, or cannot act. That
     * leaves out bypassPermissions, acceptEdits, auto, yolo, workspace-write, agent-full-access and any that is new.
     */
    private static final Set<String> CAUTIOUS_MODES = Set.of("default", "plan", "readonly", "ask", "manual");

    private final ProcessEnvironment environment;
    private final Path file;

    public LastChoices(ProcessEnvironment environment) {
        this.environment = environment;
        this.file = environment.folders().data().resolve("choices.json");
    }

    /**
     * Keeps the options' present values. A mode that may skip permission requests makes Reins forget the mode, so that
     * the next session starts in the agent's own.
     */
    public void save(String agentId, List<ConfigOption> options) {
        change(all -> {
            Json kept = all.get(agentId);
            for (String category : CATEGORIES) {
                ConfigOption.Select option = select(options, category);
                if (option != null) {
                    kept = kept.with(category, mayKeep(option, option.value()) ? option.value() : null);
                }
            }
            return kept.equals(all.get(agentId)) ? all : all.with(agentId, kept);
        });
    }

    /** Gives an agent's choices to its new name. */
    public void rename(String from, String to) {
        change(all -> all.isObject() ? all.with(to, all.get(from)).with(from, null) : all);
    }

    private void change(UnaryOperator<Json> change) {
        try {
            PrivateFiles.createFolders(environment.folders().data());
            try (var _ = LockFile.acquire(file.resolveSibling("choices.lock"))) {
                Json all = read();
                Json changed = change.apply(all);
                if (!changed.equals(all)) {
                    PrivateFiles.replace(file, (FORMAT.header().with("agents", changed) + "\n").getBytes(UTF_8), false);
                }
            }
        } catch (IOException e) {
            environment.warn("Cannot remember the model, mode and effort in " + file + ": " + PrivateFiles.cause(e)
                    + ". The next session starts with the agent's own.");
        }
    }

    /**
     * The remembered values that are still on offer, by {@link ConfigOption} category, in the order model, mode, effort.
     * The efforts on offer may depend on the model, so ask again after setting that.
     */
    public Map<String, String> load(String agentId, List<ConfigOption> offered) {
        Json kept;
        try {
            kept = read().get(agentId);
        } catch (FileFormat.TooNew toldWhenRemembering) {
            return Map.of();
        }
        Map<String, String> values = new LinkedHashMap<>();
        for (String category : CATEGORIES) {
            ConfigOption.Select option = select(offered, category);
            String value = kept.get(category).string();
            if (option != null && value != null && mayKeep(option, value)) {
                values.put(category, value);
            }
        }
        return values;
    }

    private static ConfigOption.@Nullable Select select(List<ConfigOption> options, String category) {
        for (ConfigOption option : options) {
            if (option instanceof ConfigOption.Select select && category.equals(select.category())) {
                return select;
            }
        }
        return null;
    }

    private static boolean mayKeep(ConfigOption.Select option, String value) {
        for (Choice choice : option.choices()) {
            if (choice.value().equals(value)) {
                return !ConfigOption.MODE.equals(option.category()) || isCautious(choice);
            }
        }
        return false;
    }

    /** Whether a mode is known to ask before it changes anything. Pi offers its levels of thinking as modes. */
    public static boolean isCautious(Choice mode) {
        String id = mode.value().toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
        return CAUTIOUS_MODES.contains(id) || mode.name().equals("Thinking: " + mode.value());
    }

    /** A file that is missing or damaged holds none. */
    private Json read() throws FileFormat.TooNew {
        return FORMAT.readOrEmpty(file).get("agents");
    }
}
