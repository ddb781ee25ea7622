package dev.reins.store.settings.editor;

import dev.reins.client.json.Json;
import dev.reins.store.masking.Masker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The form field for an entry's {@code args}. One that looks secret is shown masked, and keeps its value when it comes back so. */
record ArgumentsField(FormEntry entry, Masker masker) {
    List<String> shown() {
        return entry.form == SettingsForm.SERVERS ? masker.serverArguments(saved()) : masker.arguments(saved());
    }

    /**
     * A masked argument gets its value again, found by the argument before it. Of several that look alike, all have to come
     * back or none, since nothing tells which was removed.
     */
    void set(List<Json> typed) {
        List<String> saved = saved();
        List<List<String>> shown = withContext(shown());
        List<List<String>> entered =
                withContext(typed.stream().map(word -> word.string("")).toList());
        List<String> words = new ArrayList<>();
        for (List<String> word : entered) {
            if (!word.getLast().contains(Masker.MASK)) {
                words.add(word.getLast());
                continue;
            }
            List<String> values = IntStream.range(0, shown.size())
                    .filter(index -> shown.get(index).equals(word))
                    .mapToObj(saved::get)
                    .toList();
            int wanted = Collections.frequency(entered, word);
            if (wanted > values.size()
                    || (wanted < values.size() && Set.copyOf(values).size() > 1)) {
                String fault = values.size() > wanted ? "More than one saved value fits" : "No saved value fits";
                String place = " the *** of argument " + (words.size() + 1);
                throw new FormFieldException("args", fault + place + ". Type the value in its place.");
            }
            words.add(values.get(Collections.frequency(entered.subList(0, words.size()), word)));
        }
        entry.set("args", words.isEmpty() ? Json.ABSENT : Json.of(words));
    }

    private List<String> saved() {
        List<Json> words = entry.get("args").items();
        return words.stream().map(word -> word.string(word.toString())).toList();
    }

    /** Each argument, and before one that is wholly masked the one that precedes it. */
    private static List<List<String>> withContext(List<String> words) {
        return IntStream.range(0, words.size())
                .mapToObj(at -> words.subList(at > 0 && words.get(at).equals(Masker.MASK) ? at - 1 : at, at + 1))
                .toList();
    }
}
