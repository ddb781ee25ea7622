package dev.reins.client.model;

import dev.reins.client.json.Json;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One field of a form.
 *
 * @param name its key in the answer
 * @param secret whether the agent says that its text is not to be shown
 * @param defaultValue absent if it has none
 */
public record Field(
        String name,
        String title,
        @Nullable String description,
        boolean required,
        boolean secret,
        Json defaultValue,
        Type type) {

    /** What a field takes. A limit that is null does not apply. */
    public sealed interface Type {}

    /** A string. The formats that are checked are {@code email}, {@code uri}, {@code date} and {@code date-time}. */
    public record Text(
            @Nullable Long minLength,
            @Nullable Long maxLength,
            @Nullable String pattern,
            @Nullable String format) implements Type {}

    /** A number, which may have to be whole. */
    public record Numeric(
            boolean whole,
            @Nullable Double minimum,
            @Nullable Double maximum) implements Type {}

    /** True or false. */
    public record Toggle() implements Type {}

    /** The value of one choice. */
    public record Select(List<Choice> choices) implements Type {}

    /** A list of the values of several choices. */
    public record MultiSelect(
            List<Choice> choices,
            @Nullable Long minItems,
            @Nullable Long maxItems) implements Type {}

    /** A type that this version does not know. It takes any value. */
    public record Unknown(Json json) implements Type {}

    /** What is wrong with a value, as words that can follow the field's name: "must be at most 10". */
    public Optional<String> problemWith(Json value) {
        if (!value.hasValue()) {
            return required ? Optional.of("is required") : Optional.empty();
        }
        return Optional.ofNullable(FieldRules.problem(type, value));
    }
}
