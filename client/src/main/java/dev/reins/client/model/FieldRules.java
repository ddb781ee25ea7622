package dev.reins.client.model;

import dev.reins.client.json.Json;
import java.math.BigDecimal;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Checks a value against the constraints of a form's field. Each method gives the problem, or null. */
final class FieldRules {
    private FieldRules() {}

    static @Nullable String problem(Field.Type type, Json value) {
        return switch (type) {
            case Field.Text rules -> value.isString() ? text(rules, value.string("")) : "must be text";
            case Field.Numeric rules -> number(rules, value);
            case Field.Toggle toggle -> value.isBoolean() ? null : "must be true or false";
            case Field.Select rules -> choice(rules.choices(), value);
            case Field.MultiSelect rules -> value.isArray() ? choices(rules, value.items()) : "must be a list";
            case Field.Unknown unknown -> null;
        };
    }

    private static @Nullable String text(Field.Text rules, String text) {
        String length = range(text.codePointCount(0, text.length()), rules.minLength(), rules.maxLength());
        if (length != null) {
            return "must have " + length + " characters";
        }
        if (rules.pattern() != null && !matches(rules.pattern(), text)) {
            return "must match " + rules.pattern();
        }
        return rules.format() == null || hasFormat(rules.format(), text) ? null : "must be a valid " + rules.format();
    }

    private static @Nullable String number(Field.Numeric rules, Json value) {
        Double number = value.number();
        if (number == null || (rules.whole() && !isWhole(value))) {
            return rules.whole() ? "must be a whole number" : "must be a number";
        }
        String range = range(number, rules.minimum(), rules.maximum());
        return range == null ? null : "must be " + range;
    }

    /** By its digits, since a double has no room for the fraction of a large number. */
    private static boolean isWhole(Json number) {
        try {
            return new BigDecimal(number.toString()).stripTrailingZeros().scale() <= 0;
        } catch (NumberFormatException | ArithmeticException exponentTooLarge) {
            return false;
        }
    }

    private static @Nullable String choice(List<Choice> choices, Json value) {
        List<String> values = choices.stream().map(Choice::value).toList();
        boolean listed = value.isString() && values.contains(value.string(""));
        return listed ? null : "must be one of " + String.join(", ", values);
    }

    private static @Nullable String choices(Field.MultiSelect rules, List<Json> items) {
        for (Json item : items) {
            String problem = choice(rules.choices(), item);
            if (problem != null) {
                return "has an item that " + problem;
            }
        }
        if (Set.copyOf(items).size() < items.size()) {
            return "has an item twice";
        }
        String count = range(items.size(), rules.minItems(), rules.maxItems());
        return count == null ? null : "must have " + count + " items";
    }

    private static @Nullable String range(double value, @Nullable Number least, @Nullable Number most) {
        if (least != null && value < least.doubleValue()) {
            return "at least " + plain(least);
        }
        return most != null && value > most.doubleValue() ? "at most " + plain(most) : null;
    }

    private static String plain(Number limit) {
        String text = limit.toString();
        return text.endsWith(".0") ? text.substring(0, text.length() - 2) : text;
    }

    private static boolean hasFormat(String format, String text) {
        try {
            return switch (format) {
                case "email" -> text.matches("[^@\\s]+@[^@\\s]+");
                case "uri" -> new URI(text).isAbsolute();
                case "date" -> LocalDate.parse(text).getYear() >= 0;
                case "date-time" -> OffsetDateTime.parse(text).getYear() >= 0;
                default -> true;
            };
        } catch (URISyntaxException | DateTimeParseException e) {
            return false;
        }
    }

    /** The pattern is the agent's. One that Java cannot read, or cannot finish, is left for the agent to check. */
    private static boolean matches(String pattern, String text) {
        try {
            return Pattern.compile(pattern).matcher(new StepLimitedText(text)).find();
        } catch (PatternSyntaxException | CancellationException | StackOverflowError e) {
            return true;
        }
    }

    /** Text that can be read only so often, which ends a match that backtracks without bound. */
    private static final class StepLimitedText implements CharSequence {
        private final String text;
        private int reads = 5_000_000;

        StepLimitedText(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            if (reads-- == 0) {
                throw new CancellationException();
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
