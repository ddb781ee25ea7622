package dev.reins.workbench.settings;

import dev.reins.client.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The commands under {@code hooks} as entries. The file gives them no names, so each is called by its event and its program,
 * as in {@code turn_ended: chime}. A number alone would come to mean another command when one is removed.
 */
final class HookEntries {
    private static final List<String> EVENTS = List.of(HookSettings.TURN_ENDED, HookSettings.NEEDS_USER);

    private HookEntries() {}

    static Map<String, List<Draft.Entry>> of(Draft draft) {
        Map<String, List<Draft.Entry>> entries = new LinkedHashMap<>();
        for (String event : EVENTS) {
            for (Spot given : draft.general().present(routes(event))) {
                for (Spot hook : given.value().isArray() ? given.members() : List.of(given)) {
                    String stem = event + ": "
                            + hook.value().get("command").string("").strip();
                    String name = stem;
                    for (int number = 2; entries.containsKey(name); number++) {
                        name = stem + " (" + number + ")";
                    }
                    entries.put(name, List.of(draft.entry(Form.HOOKS, name, hook)));
                }
            }
        }
        return entries;
    }

    /** Adds a command with nothing in it yet. A lone one that is there becomes the first of a list. */
    static Draft.Entry add(Draft draft, String event) {
        if (!EVENTS.contains(event)) {
            throw new Correction(Correction.WHOLE, "There is no such event. Reload the page.");
        }
        Spot home = draft.general().homes(routes(event)).getFirst();
        if (home.value().isObject()) {
            draft.edit(document -> document.enlist(home.path()));
        }
        draft.general().add(home, Json.object());
        return draft.entry(
                Form.HOOKS,
                event,
                draft.general().present(routes(event)).getFirst().members().getLast());
    }

    private static List<String> routes(String event) {
        return List.of("hooks." + event);
    }
}
