package dev.reins.store.settings;

import dev.reins.client.json.Json;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The commands under {@code hooks} as entries. The file gives them no names, so each is called by its event and its program,
 * as in {@code turn_ended: chime}. Such a name comes to mean another command when one is removed, so an edit
 * finds its hook by the stamp of the content.
 */
final class HookEntries {
    private static final List<String> EVENTS = List.of(HookSettings.TURN_ENDED, HookSettings.NEEDS_USER);

    private HookEntries() {}

    static Map<String, List<Draft.Entry>> of(Draft draft) {
        Map<String, List<Draft.Entry>> entries = new LinkedHashMap<>();
        for (String event : EVENTS) {
            List<Spot> hooks = draft.general().present(routes(event)).stream()
                    .flatMap(given -> given.value().isArray() ? given.members().stream() : Stream.of(given))
                    .toList();
            Map<Json, Integer> copies = new HashMap<>();
            hooks.forEach(hook -> copies.merge(hook.value(), 1, Integer::sum));
            Map<Json, Integer> copiesSeen = new HashMap<>();
            for (Spot hook : hooks) {
                String stem =
                        event + ": " + hook.value().get("command").string("").strip();
                String name = stem;
                for (int number = 2; entries.containsKey(name); number++) {
                    name = stem + " (" + number + ")";
                }
                String place = event + " " + copiesSeen.merge(hook.value(), 1, Integer::sum) + " of "
                        + copies.get(hook.value());
                entries.put(name, List.of(draft.entry(SettingsForm.HOOKS, name, hook, place)));
            }
        }
        return entries;
    }

    /** The hook that had this stamp, wherever it stands now. */
    static List<Draft.Entry> stamped(Draft draft, String stamp, StampHasher stamps) {
        return of(draft).values().stream()
                .filter(hook -> hook.getFirst().stamp(stamps).equals(stamp))
                .findFirst()
                .orElseThrow(
                        () -> new FormFieldException(
                                FormFieldException.WHOLE,
                                "This hook was changed or removed meanwhile, so nothing was saved. Choose it in the list again."));
    }

    /** Adds a command with nothing in it yet. A lone one that is there becomes the first of a list. */
    static Draft.Entry add(Draft draft, String event) {
        if (!EVENTS.contains(event)) {
            throw new FormFieldException(FormFieldException.WHOLE, "There is no such event. Reload the page.");
        }
        Spot home = draft.general().homes(routes(event)).getFirst();
        if (home.value().isObject()) {
            draft.edit(document -> document.wrapInArray(home.path()));
        }
        draft.general().add(home, Json.object());
        return draft.entry(
                SettingsForm.HOOKS,
                event,
                draft.general().present(routes(event)).getFirst().members().getLast(),
                "");
    }

    private static List<String> routes(String event) {
        return List.of("hooks." + event);
    }
}
