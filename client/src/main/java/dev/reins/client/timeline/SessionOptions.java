package dev.reins.client.timeline;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.dialect.ValueReaders;
import dev.reins.client.json.Json;
import dev.reins.client.model.Choice;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.Event;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A session's options: the agent's own, then v1's modes and models where no option says the same. */
final class SessionOptions {
    final EarlierOptions earlier = new EarlierOptions();

    private final Conversation owner;
    private final Map<String, ConfigOption.Select> legacy = new LinkedHashMap<>();
    private List<ConfigOption> own = List.of();
    private List<ConfigOption> all = List.of();

    SessionOptions(Conversation owner) {
        this.owner = owner;
    }

    List<ConfigOption> list() {
        return all;
    }

    boolean isLegacy(String id) {
        return own.stream().noneMatch(option -> option.id().equals(id));
    }

    void clear() {
        legacy.clear();
        own = List.of();
        all = own;
    }

    void opened(Json result) {
        List<ConfigOption> reported = new ArrayList<>();
        for (String category : List.of(ConfigOption.MODE, ConfigOption.MODEL)) {
            ConfigOption.Select option = ValueReaders.legacyOption(owner.reader, result, category);
            if (option != null) {
                legacy.put(category, option);
                reported.add(option);
            }
        }
        replace(result);
        all.stream()
                .filter(option -> isLegacy(option.id())
                        ? reported.contains(option)
                        : result.get("configOptions").hasValue())
                .forEach(earlier::reported);
    }

    void replace(Json holder) {
        own = requireNonNullElse(owner.reader.listOrNull(holder, "configOptions", ValueReaders::option), own);
        publish();
    }

    /** The reply should list all options again. If it does not, the value that was asked for stands. */
    void wasSet(Json params, Json result) {
        String id = params.get("configId").string("");
        own = own.stream()
                .map(option -> option.id().equals(id) ? withValue(option, params.get("value")) : option)
                .toList();
        replace(result);
        Json value = params.get("value");
        confirm(id, value.string(value.toString()));
    }

    /** As {@link #wasSet}, for v1's requests that set the mode and the model. */
    void legacyWasSet(String category, Json value) {
        legacySet(category, value.string(""));
        confirm(category, value.string(""));
    }

    private void confirm(String id, String requested) {
        all.stream().filter(option -> option.id().equals(id)).forEach(option -> earlier.wasSet(option, requested));
    }

    /** The mode or the model changed by its legacy route, which also moves the option that stands for it. */
    void legacySet(String category, @Nullable String value) {
        if (value == null) {
            return;
        }
        ConfigOption.Select old = legacy.get(category);
        own = own.stream()
                .map(option -> option instanceof ConfigOption.Select select
                                && standsFor(select, category, old)
                                && values(select).contains(value)
                        ? withValue(option, Json.of(value))
                        : option)
                .toList();
        if (old != null) {
            legacy.put(category, (ConfigOption.Select) withValue(old, Json.of(value)));
        }
        publish();
    }

    private void publish() {
        List<ConfigOption> merged = new ArrayList<>(own);
        for (ConfigOption.Select option : legacy.values()) {
            if (own.stream().noneMatch(candidate -> standsFor(candidate, option.id(), option))) {
                merged.add(option);
            }
        }
        if (!merged.isEmpty() || !all.isEmpty()) {
            all = List.copyOf(merged);
            earlier.seen(all);
            owner.emit(new Event.OptionsChanged(owner.id(), all));
        }
    }

    /** An option may repeat the legacy modes under another name, as thinking levels for one. */
    private static boolean standsFor(ConfigOption option, String category, ConfigOption.@Nullable Select legacy) {
        return category.equals(option.category())
                || category.equals(option.id())
                || (legacy != null
                        && option instanceof ConfigOption.Select select
                        && values(select).equals(values(legacy)));
    }

    private static List<String> values(ConfigOption.Select option) {
        return option.choices().stream().map(Choice::value).toList();
    }

    private static ConfigOption withValue(ConfigOption option, Json value) {
        return switch (option) {
            case ConfigOption.Select(var id, var name, var description, var category, var old, var choices) ->
                new ConfigOption.Select(id, name, description, category, value.string(old), choices);
            case ConfigOption.Toggle old ->
                new ConfigOption.Toggle(old.id(), old.name(), old.description(), old.category(), value.isTrue());
            case ConfigOption.Unknown old -> old;
        };
    }
}
