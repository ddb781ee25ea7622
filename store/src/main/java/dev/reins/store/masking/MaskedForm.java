package dev.reins.store.masking;

import dev.reins.client.json.Json;
import dev.reins.client.model.Choice;
import dev.reins.client.model.Field;
import dev.reins.client.model.Question;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Puts the secrets back into the answer to a form whose defaults and choices were shown masked. */
public final class MaskedForm {
    private MaskedForm() {}

    /** The values, with the agent's own in place of each that is the masked form of just one default or choice. */
    public static Map<String, Json> unmask(Masker masker, Question.Form form, Map<String, Json> entered) {
        Map<String, Json> values = new LinkedHashMap<>(entered);
        for (Field field : form.fields()) {
            Json value = values.get(field.name());
            if (value != null && value.isArray() && field.type() instanceof Field.MultiSelect) {
                Stream<Json> items = value.items().stream().map(item -> unmask(masker, field, item));
                values.put(field.name(), Json.of(items.toList()));
            } else if (value != null) {
                values.put(field.name(), unmask(masker, field, value));
            }
        }
        return values;
    }

    /** Whether an unmasked value still has a mask in place of a secret of the field's default, as after an edit. */
    public static boolean lacksSecret(Masker masker, Field field, Json value) {
        Json original = field.defaultValue();
        boolean hasSecret = !masker.json(original).equals(original);
        return hasSecret && !value.equals(original) && value.toString().contains(Masker.MASK);
    }

    private static Json unmask(Masker masker, Field field, Json value) {
        List<Choice> choices = switch (field.type()) {
            case Field.Select select -> select.choices();
            case Field.MultiSelect select -> select.choices();
            default -> List.of();
        };
        Set<Json> originals = new HashSet<>(Set.of(field.defaultValue()));
        choices.forEach(choice -> originals.add(Json.of(choice.value())));
        originals.removeIf(original -> !masker.json(original).equals(value));
        return originals.size() == 1 ? originals.iterator().next() : value;
    }
}
