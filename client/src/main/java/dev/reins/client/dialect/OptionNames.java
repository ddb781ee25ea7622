package dev.reins.client.dialect;

import dev.reins.client.json.Json;
import dev.reins.client.model.Choice;
import dev.reins.client.model.ConfigOption;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Finds options and values by what a person would type. A miss throws a message that lists what there is. */
public final class OptionNames {
    private OptionNames() {}

    public static ConfigOption option(List<ConfigOption> options, String idOrCategory) {
        for (ConfigOption option : options) {
            if (option.id().equals(idOrCategory)) {
                return option;
            }
        }
        for (ConfigOption option : options) {
            if (idOrCategory.equals(option.category())) {
                return option;
            }
        }
        String wanted =
                idOrCategory.equals(ConfigOption.EFFORT) ? "for the reasoning effort" : "\"" + idOrCategory + "\"";
        throw new IllegalArgumentException("The agent has no option " + wanted + ". "
                + (options.isEmpty() ? "It offers none." : "It offers: " + listed(options, ConfigOption::id) + "."));
    }

    public static Json value(ConfigOption option, String typed) {
        String refusal = "The option " + option.id() + " has no value \"" + typed + "\". It takes: ";
        return switch (option) {
            case ConfigOption.Select select -> {
                if (select.choices().stream().anyMatch(choice -> choice.value().equals(typed))) {
                    yield Json.of(typed);
                }
                List<Choice> matches = select.choices().stream()
                        .filter(each -> typed.equalsIgnoreCase(each.value()) || typed.equalsIgnoreCase(each.name()))
                        .toList();
                if (matches.size() != 1) {
                    throw new IllegalArgumentException(refusal + listed(select.choices(), Choice::value) + ".");
                }
                yield Json.of(matches.getFirst().value());
            }
            case ConfigOption.Toggle toggle ->
                switch (typed.toLowerCase(Locale.ROOT)) {
                    case "true", "on", "yes" -> Json.of(true);
                    case "false", "off", "no" -> Json.of(false);
                    default -> throw new IllegalArgumentException(refusal + "true, false.");
                };
            case ConfigOption.Unknown unknown ->
                throw new IllegalArgumentException(
                        "The option " + option.id() + " is of a type that Reins cannot set.");
        };
    }

    private static <T> String listed(List<T> items, Function<T, String> name) {
        return items.stream().map(name).collect(Collectors.joining(", "));
    }
}
