package dev.reins.client.model;

import dev.reins.client.json.Json;
import java.util.Map;

/** A person's reply to a {@link Question}. */
public sealed interface Answer {
    /** One of the options of a request for permission. */
    record Choose(String optionId) implements Answer {}

    /** Yes: allows a request once, agrees to open an address, or submits a form with these values over its defaults. */
    record Accept(Map<String, ?> values) implements Answer {}

    /** No, for this once. */
    record Decline() implements Answer {}

    /** The question was dismissed without an answer. */
    record Cancel() implements Answer {}

    /** Chooses an option of a request for permission. */
    static Answer choose(Question.Option option) {
        return new Choose(option.id());
    }

    /** Allows once, agrees to open an address, or submits a form's defaults. */
    static Answer accept() {
        return new Accept(Map.of());
    }

    /** Submits a form. The values are strings, numbers, booleans, lists of strings or {@link Json}. */
    static Answer accept(Map<String, ?> values) {
        return new Accept(values);
    }

    /** Says no. */
    static Answer decline() {
        return new Decline();
    }

    /** Dismisses the question. */
    static Answer cancel() {
        return new Cancel();
    }
}
