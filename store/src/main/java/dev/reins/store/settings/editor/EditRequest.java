package dev.reins.store.settings.editor;

import static dev.reins.store.settings.editor.FormFieldException.ENTRY_NAME;
import static dev.reins.store.settings.editor.FormFieldException.WHOLE_ENTRY;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.jsonc.InvalidValueException;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.settings.AgentSettings;
import dev.reins.store.settings.CheckedSettings;
import dev.reins.store.settings.Renaming;
import dev.reins.store.settings.Settings;
import dev.reins.store.settings.SettingsDraft;
import dev.reins.store.settings.Template;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One submission of a form, which can be applied to any document. It touches neither the disk nor the keychain.
 *
 * @param request the {@code form}; the entry's {@code name}, which a new one lacks; then {@code remove}, or the {@code
 *     changes} by field and perhaps {@code plainUrl}; and the stamps that were {@code seen}. A new hook's changes
 *     have its {@code event}, and an old one is found by the stamp that was seen for the whole
 * @param catalogued whether a name finds an agent without the settings
 */
record EditRequest(Json request, ProcessEnvironment environment, StampHasher stamps, Predicate<String> catalogued) {
    private static final int MOST_CHANGES = 500;

    /** Changes a draft into one that loads, or throws a {@link FormFieldException}. */
    Renaming apply(SettingsDraft draft, PendingSecrets pending) {
        if (size(changes()) > MOST_CHANGES) {
            throw new FormFieldException(WHOLE_ENTRY, "One edit may hold " + MOST_CHANGES + " values at most.");
        }
        PastedSecretCheck.refuseIn(changes(), environment);
        JsoncDocument old = draft.document();
        SettingsForm form = form();
        EntryCollection collection = new EntryCollection(draft, form);
        String oldName = form == SettingsForm.GENERAL ? "" : request.get("name").string();
        String seenWhole = request.at("seen", WHOLE_ENTRY).string("");
        List<FormEntry> entries = List.of();
        if (oldName != null) {
            entries = form == SettingsForm.HOOKS
                    ? HookEntries.withStamp(draft, seenWhole, stamps)
                    : collection.named(oldName);
        }
        if (request.get("remove").isTrue()) {
            if (entries.isEmpty()) {
                return Renaming.NONE;
            } else if (form == SettingsForm.GENERAL
                    || !entries.getFirst().stamp(stamps).equals(seenWhole)) {
                throw FormFieldException.conflict(WHOLE_ENTRY);
            }
            collection.remove(entries, catalogued);
            return Renaming.NONE;
        } else if (oldName != null && entries.isEmpty()) {
            throw new FormFieldException(
                    WHOLE_ENTRY, "This " + form.noun + " was removed or renamed meanwhile, so nothing was saved.");
        }
        entries.forEach(entry -> changeOf(entry).requireAsSeen(request.get("seen"), stamps));
        Json typedName = changes().get(ENTRY_NAME);
        String name = typedName.string(requireNonNullElse(oldName, "")).strip();
        boolean hasNames = form != SettingsForm.GENERAL && form != SettingsForm.HOOKS;
        boolean renames = hasNames && oldName != null && !name.equals(oldName);
        if (oldName == null && !hasNames) {
            entries = List.of(HookEntries.add(draft, changes().get("event").string("")));
        } else if (oldName == null) {
            collection.add(name);
        } else if (renames) {
            collection.rename(oldName, name);
        }
        entries = hasNames ? collection.named(name) : entries;
        entries.forEach(entry -> changeOf(entry).apply(request.get("plainUrl").isTrue(), pending));
        Settings settings = check(entries.getFirst());
        return renames ? renaming(old, settings, requireNonNull(oldName), name) : Renaming.NONE;
    }

    /** A switch in a list is no saving of the entry, and moves no plaintext. */
    boolean savesEntry() {
        return !changes().fields().keySet().equals(Set.of("enabled"));
    }

    private Renaming renaming(JsoncDocument old, Settings edited, String from, String to) {
        if (form() == SettingsForm.TEMPLATES) {
            return new Renaming(Map.of(), Map.of(from, to), Map.of());
        }
        Map<String, String> fingerprints = new HashMap<>();
        Settings earlier = CheckedSettings.of(old, environment).settings();
        for (Template template : earlier.templates().values()) {
            String now = requireNonNull(edited.templates().get(template.id())).fingerprint();
            if (!now.equals(template.fingerprint())) {
                fingerprints.put(template.fingerprint(), now);
            }
        }
        // An entry that only added to an agent of the catalogue leaves that agent, and its sessions, where they are.
        FormEntry before =
                new EntryCollection(new SettingsDraft(old), form()).named(from).getFirst();
        boolean moves =
                form() == SettingsForm.AGENTS && !TransportField.of(before).equals("catalogue");
        return new Renaming(moves ? Map.of(from, to) : Map.of(), Map.of(), fingerprints);
    }

    /** Reads the edited file, and reports a mistake at the field of the entry that it is about. */
    private Settings check(FormEntry entry) {
        CheckedSettings checked;
        try {
            checked = CheckedSettings.of(entry.draft().document(), environment);
            for (InvalidValueException mistake : checked.serverMistakes()) {
                if (form() == SettingsForm.SERVERS && mistake.isWithin(entry.path())) {
                    throw mistake;
                }
            }
        } catch (InvalidValueException e) {
            String field = changeOf(entry).fieldOf(e);
            String atField = "This " + e.predicate().replace("leave the key out", "leave it empty");
            throw new FormFieldException(field, field.isEmpty() ? e.getMessage() : atField);
        }
        if (form() == SettingsForm.AGENTS) {
            AgentSettings agent = requireNonNull(checked.settings().agents().get(entry.name));
            requireUsable(entry, agent.refusal());
        }
        return checked.settings();
    }

    /** The file loads with either of these faults, and the agent then fails on use. */
    private void requireUsable(FormEntry agent, @Nullable String refusal) {
        Json changes = changes();
        boolean redefined =
                changes.get("type").hasValue() || changes.get(ENTRY_NAME).hasValue();
        if (refusal != null && changes.get("url").hasValue()) {
            throw new FormFieldException("url", refusal.replaceFirst("^.* cannot be used\\. ", ""));
        } else if (TransportField.of(agent).equals("catalogue") && redefined && !catalogued.test(agent.name)) {
            throw new FormFieldException(
                    ENTRY_NAME, "The catalogue has no agent of this name. Give it a command of its own.");
        }
    }

    private SettingsForm form() {
        return SettingsForm.of(request.get("form").string(""));
    }

    private Json changes() {
        return request.get("changes");
    }

    private FormEntryChange changeOf(FormEntry entry) {
        return new FormEntryChange(entry, changes(), environment.masker());
    }

    private static int size(Json json) {
        Stream<Json> members = Stream.concat(json.items().stream(), json.fields().values().stream());
        return 1 + members.mapToInt(EditRequest::size).sum();
    }

    /** Leaves out the values, which may be secrets. */
    @Override
    public String toString() {
        return form().id();
    }
}
