package dev.reins.client.timeline;

import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.LostOption;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Remembers a session's options from the moment that it is opened again until its next prompt. They outlast any number of
 * openings in between, so that a restore which failed is still owed after the next resume.
 */
final class EarlierOptions {
    /** By id, as the agent first reported each. */
    private final Map<String, String> defaults = new HashMap<>();

    private final Set<String> chosen = new HashSet<>();
    private final Map<String, ConfigOption> earlier = new LinkedHashMap<>();
    /** The options that the reply to the latest opening left out, whose values in the timeline may be stale. */
    private final Set<String> unreported = new HashSet<>();

    /** A request to open the session has gone out. */
    void opening(List<ConfigOption> current) {
        for (ConfigOption option : current) {
            String value = option.valueText();
            if (value != null
                    && earlier.putIfAbsent(option.id(), option) == null
                    && !value.equals(defaults.getOrDefault(option.id(), value))) {
                chosen.add(option.id());
            }
        }
        unreported.addAll(earlier.keySet());
    }

    /** The options as the timeline has them now. */
    void seen(List<ConfigOption> options) {
        options.forEach(option -> defaults.putIfAbsent(option.id(), String.valueOf(option.valueText())));
    }

    /** The reply to the opening has stated this option. */
    void reported(ConfigOption option) {
        unreported.remove(option.id());
    }

    /** The agent has accepted a request for a value. If that was the earlier value and it did not take, it is still lost. */
    void wasSet(ConfigOption now, String requested) {
        chosen.add(now.id());
        unreported.remove(now.id());
        earlier.computeIfPresent(now.id(), (id, before) -> requested.equals(before.valueText()) ? before : now);
    }

    /** A prompt has gone out under the options as they are now. */
    void prompted() {
        earlier.clear();
        unreported.clear();
    }

    /** The session has gone to another agent. */
    void forget() {
        prompted();
        defaults.clear();
        chosen.clear();
    }

    List<LostOption> lost(List<ConfigOption> current) {
        Map<String, @Nullable String> now = new HashMap<>();
        current.forEach(option -> now.put(option.id(), option.valueText()));
        return earlier.values().stream()
                .map(option -> new LostOption(option, String.valueOf(option.valueText()), chosen.contains(option.id())))
                .filter(each -> !each.value().equals(now.get(each.option().id())) || isInDoubt(each))
                .toList();
    }

    /** The mode limits what the agent does, so it is not taken on trust even if it was only the default. */
    private boolean isInDoubt(LostOption lost) {
        ConfigOption option = lost.option();
        return unreported.contains(option.id()) && (lost.chosen() || ConfigOption.MODE.equals(option.category()));
    }
}
