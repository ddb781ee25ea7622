package dev.reins.testkit.demo;

import dev.reins.client.conventions.RpcException;
import dev.reins.client.conventions.Words;
import dev.reins.client.json.Json;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A session's settings. One with choices is a select that starts at the first; one without is a boolean, at first on. */
enum DemoOption {
    MODE("mode", "Remembered, and changes nothing", "default plan review"),
    MODEL("model", "No model runs; leisurely streams at a quarter of the pace", "brisk leisurely"),
    EFFORT("thought_level", "Remembered, and changes nothing", "low medium high"),
    THINKING(null, "Whether thoughts are sent", "");

    private final @Nullable String category;
    private final String description;
    private final String choices;

    DemoOption(@Nullable String category, String description, String choices) {
        this.category = category;
        this.description = description;
        this.choices = choices;
    }

    static DemoOption named(String id) {
        return Arrays.stream(values())
                .filter(option -> option.id().equals(id))
                .findFirst()
                .orElseThrow(() -> RpcException.invalidParams("The demo agent has no option " + id));
    }

    String id() {
        return Words.of(this);
    }

    boolean isBoolean() {
        return choices.isEmpty();
    }

    Json initial() {
        return Json.of(isBoolean() ? true : choices().getFirst());
    }

    void check(Json value) {
        if (isBoolean() ? !value.isBoolean() : !choices().contains(value.string(""))) {
            String allowed = isBoolean() ? "true, false" : String.join(", ", choices());
            throw RpcException.invalidParams("The option " + id() + " takes one of: " + allowed);
        }
    }

    /** This as a config option. */
    Json describe(Json current, int version) {
        return Json.object(version == 1 ? "id" : "configId", id(), "name", capitalized(id()))
                .with("description", description)
                .with("category", category)
                .with("type", isBoolean() ? "boolean" : "select")
                .with("currentValue", current)
                .with("options", isBoolean() ? null : describeChoices("value"));
    }

    List<Json> describeChoices(String idKey) {
        return choices().stream()
                .map(choice -> Json.object(idKey, choice, "name", capitalized(choice)))
                .toList();
    }

    private List<String> choices() {
        return List.of(choices.split(" "));
    }

    private static String capitalized(String word) {
        return Character.toUpperCase(word.charAt(0)) + word.substring(1);
    }
}
