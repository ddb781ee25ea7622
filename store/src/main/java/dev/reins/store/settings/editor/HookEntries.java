package dev.reins.store.settings.editor;

import static dev.reins.store.settings.editor.FormFieldException.WHOLE_ENTRY;

import dev.reins.client.json.Json;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.settings.HookSettings;
import dev.reins.store.settings.SettingNode;
import dev.reins.store.settings.SettingsDraft;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds and adds the form entries of hooks. The file gives hooks no names, so each is called by its event and its program, as
 * in {@code turn_ended: chime}. Such a name comes to mean another command when one is removed, so an edit finds its hook by
 * the stamp of the content.
 */
final class HookEntries {
    private HookEntries() {}

    static Map<String, List<FormEntry>> all(SettingsDraft draft) {
        Map<String, List<FormEntry>> entries = new LinkedHashMap<>();
        for (String event : HookSettings.EVENTS) {
            List<SettingNode> hooks = draft.top().members("hooks." + event);
            Map<Json, Integer> copies = new HashMap<>();
            hooks.forEach(hook -> copies.merge(hook.json(), 1, Integer::sum));
            Map<Json, Integer> copiesSeen = new HashMap<>();
            for (SettingNode hook : hooks) {
                String stem = event + ": " + SettingsField.text(hook.json().get("command"));
                String name = stem;
                for (int number = 2; entries.containsKey(name); number++) {
                    name = stem + " (" + number + ")";
                }
                String position =
                        event + " " + copiesSeen.merge(hook.json(), 1, Integer::sum) + " of " + copies.get(hook.json());
                entries.put(name, List.of(new FormEntry(draft, hook.entryPath(), SettingsForm.HOOKS, name, position)));
            }
        }
        return entries;
    }

    /** The hook that had this stamp, wherever it stands now. */
    static List<FormEntry> withStamp(SettingsDraft draft, String stamp, StampHasher stamps) {
        for (List<FormEntry> hook : all(draft).values()) {
            if (hook.getFirst().stamp(stamps).equals(stamp)) {
                return hook;
            }
        }
        throw new FormFieldException(
                WHOLE_ENTRY,
                "This hook was changed or removed meanwhile, so nothing was saved. Choose it in the list again.");
    }

    /** Adds a command with nothing in it yet. A lone one that is there becomes the first of a list. */
    static FormEntry add(SettingsDraft draft, String event) {
        if (!HookSettings.EVENTS.contains(event)) {
            throw new FormFieldException(WHOLE_ENTRY, "There is no such event. Reload the page.");
        }
        List<Object> home = draft.top().homes("hooks." + event).getFirst();
        draft.edit(old -> old.json(home).isObject() ? old.wrapInArray(home) : old);
        draft.append(home, Json.object());
        int last = draft.document().json(home).items().size() - 1;
        return new FormEntry(draft, JsoncDocument.extend(home, last), SettingsForm.HOOKS, event, "");
    }
}
