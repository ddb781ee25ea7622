package dev.reins.client.timeline;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.dialect.ValueReaders;
import dev.reins.client.json.Json;
import dev.reins.client.model.Choice;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.ConfigOption.Select;
import dev.reins.client.model.Event;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A session's options: the agent's own, then v1's modes and models where no option says the same. */
final class SessionOptions {
    final EarlierOptions earlier = new EarlierOptions();

    private final Conversation owner;
    private final Map<String, Select> legacy = new LinkedHashMap<>();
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
            Select option = ValueReaders.legacyOption(owner.reader, result, category);
            if (option != null) {
                legacy.put(category, option);
                reported.add(option);
            }
        }
        replace(result);
        boolean listed = result.get("configOptions").hasValue();
        all.stream()
                .filter(option -> isLegacy(option.id()) ? reported.contains(option) : listed)
                .forEach(earlier::reported);
    }

    void replace(Json holder) {
        own = requireNonNullElse(owner.reader.listOrNull(holder, "configOptions", ValueReaders::option), own);
        publish();
    }

    /** The reply should list all options again. If it does not, the value that was asked for stands. */
    void wasSet(Json params, Json result) {
        String id = params.get("configId").string("");
        Json value = params.get("value");
        setWhere(option -> option.id().equals(id), value);
        replace(result);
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
        Select old = legacy.get(category);
        Predicate<ConfigOption> offers =
                option -> option instanceof Select select && values(select).contains(value);
        setWhere(offers.and(option -> standsFor(option, category, old)), Json.of(value));
        if (old != null) {
            legacy.put(category, (Select) withValue(old, Json.of(value)));
        }
        publish();
    }

    private void publish() {
        List<ConfigOption> merged = new ArrayList<>(own);
        for (Select option : legacy.values()) {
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
    private static boolean standsFor(ConfigOption option, String category, @Nullable Select legacy) {
        return category.equals(option.category())
                || category.equals(option.id())
                || (legacy != null
                        && option instanceof Select select
                        && values(select).equals(values(legacy)));
    }

    private static List<String> values(Select option) {
        return option.choices().stream().map(Choice::value).toList();
    }

    private static ConfigOption withValue(ConfigOption option, Json value) {
        return switch (option) {
            case Select(var id, var name, var description, var category, var old, var choices) ->
                new Select(id, name, description, category, value.string(old), choices);
            case ConfigOption.Toggle old ->
                new ConfigOption.Toggle(old.id(), old.name(), old.description(), old.category(), value.isTrue());
            case ConfigOption.Unknown old -> old;
        };
    }

    private void setWhere(Predicate<ConfigOption> which, Json value) {
        own = own.stream()
                .map(option -> which.test(option) ? withValue(option, value) : option)
                .toList();
    }
}
