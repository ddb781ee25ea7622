package dev.reins.present.wording;

import dev.reins.client.json.Json;
import dev.reins.client.model.Field;
import java.math.BigDecimal;

/** Converts between a form field's value and the text that a person edits. No digit and no line break is lost. */
public final class FieldText {
    /** Reading a number takes quadratic time, and JSON parsers commonly refuse a longer one. */
    private static final int MAX_DIGITS = 1000;

    private FieldText() {}

    /** Whether the field is typed, and not chosen. */
    public static boolean isTyped(Field field) {
        return field.type() instanceof Field.Text
                || field.type() instanceof Field.Numeric
                || field.type() instanceof Field.Unknown;
    }

    /** The default as a text that {@link #read} turns back into it; empty if there is none. */
    public static String initial(Field field) {
        Json value = field.defaultValue();
        String text = value.hasValue() ? value.string(value.toString()) : "";
        boolean mayBeJson = field.type() instanceof Field.Unknown && value.isString();
        return mayBeJson && !read(field, text).equals(value) ? value.toString() : text;
    }

    /**
     * The value of a typed field; absent if it is left empty. What cannot be parsed stays text, which the field's own
     * check then refuses in its words.
     */
    public static Json read(Field field, String typed) {
        if (field.type() instanceof Field.Text rules) {
            String text = rules.format() == null || field.secret() ? typed : typed.strip();
            return !text.isEmpty() || clearsDefault(field) ? Json.of(text) : Json.ABSENT;
        } else if (typed.isBlank()) {
            return Json.ABSENT;
        }
        try {
            return field.type() instanceof Field.Numeric rules ? number(typed.strip(), rules) : Json.parse(typed);
        } catch (IllegalArgumentException unreadable) {
            return Json.of(typed);
        }
    }

    /** An agent would take its default for a field that is left out, so one that was emptied goes as empty text. */
    private static boolean clearsDefault(Field field) {
        boolean hasDefault = !field.defaultValue().string("").isEmpty();
        return !field.required() && hasDefault && field.problemWith(Json.of("")).isEmpty();
    }

    private static Json number(String text, Field.Numeric rules) {
        if (text.length() > MAX_DIGITS) {
            return Json.of(text);
        }
        BigDecimal number = new BigDecimal(text);
        // This refuses an exponent too large to write out.
        Json exact = Json.of(number);
        BigDecimal shortest = number.stripTrailingZeros();
        return rules.whole() && shortest.scale() <= 0 ? Json.of(shortest.toBigInteger()) : exact;
    }
}
