package dev.reins.store.settings.editor;

import dev.reins.client.json.Json;
import dev.reins.store.settings.DraftObject;
import dev.reins.store.settings.SettingsDraft;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** An object of the settings that has a form: an agent, an MCP server, a template, a hook, or the top of the file. */
final class FormEntry extends DraftObject {
    final SettingsForm form;
    final String name;

    /** Tells a hook from others of the same content; empty for other entries. */
    private final String position;

    FormEntry(SettingsDraft draft, List<Object> path, SettingsForm form, String name, String position) {
        super(draft, path);
        this.form = form;
        this.name = name;
        this.position = position;
    }

    /** A form's entries by name. One stands more than once where two spellings of its collection both have it. */
    static Map<String, List<FormEntry>> all(SettingsDraft draft, SettingsForm form) {
        if (form == SettingsForm.GENERAL) {
            return Map.of("", List.of(new FormEntry(draft, List.of(), form, "", "")));
        } else if (form == SettingsForm.HOOKS) {
            return HookEntries.all(draft);
        }
        return draft.top().members(form.collection).stream()
                .map(member -> new FormEntry(draft, member.entryPath(), form, member.name(), ""))
                .collect(Collectors.groupingBy(entry -> entry.name, LinkedHashMap::new, Collectors.toList()));
    }

    /** The stamp of the whole entry. No two hooks have the same. */
    String stamp(StampHasher stamps) {
        return stamps.of(Json.array(position, node().json()));
    }

    CredentialUrl url() {
        return new CredentialUrl(get("url").string("").strip());
    }
}
