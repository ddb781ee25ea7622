package dev.reins.store.settings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.store.home.Surroundings;
import dev.reins.store.jsonc.InvalidValueException;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.jsonc.JsoncNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one form asks for, worked out on a document. It touches neither the disk nor the keychain.
 *
 * @param request the {@code form}; the entry's {@code name}, which a new one lacks; then {@code remove}, or the {@code
 *     changes} by field and perhaps {@code plainUrl}; and the stamps that were {@code seen}. A new hook's changes
 *     have its {@code event}, and an old one is found by the stamp that was seen for the whole
 * @param catalogued whether a name finds an agent without the settings
 */
record EditRequest(Json request, Surroundings surroundings, StampHasher stamps, Predicate<String> catalogued) {
    private static final int MOST_CHANGES = 500;

    record EditResult(JsoncDocument document, List<UndoableRemoval.RemovedMember> removed, Renaming renaming) {}

    /** Gives a document that loads, or throws a {@link FormFieldException}. */
    EditResult apply(JsoncDocument old, PendingSecrets deposit) {
        if (size(changes()) > MOST_CHANGES) {
            throw new FormFieldException(
                    FormFieldException.WHOLE, "One edit may hold " + MOST_CHANGES + " values at most.");
        }
        PastedSecretCheck.refuseIn(changes(), surroundings);
        Draft draft = new Draft(old);
        String name = form() == SettingsForm.GENERAL ? "" : request.get("name").string();
        List<Draft.Entry> entries = name == null
                ? List.of()
                : form() == SettingsForm.HOOKS
                        ? HookEntries.stamped(draft, seenWhole(), stamps)
                        : draft.entries(form()).getOrDefault(name, List.of());
        if (request.get("remove").isTrue()) {
            remove(draft, entries);
            return new EditResult(draft.document(), draft.removed(), Renaming.NONE);
        } else if (name != null && entries.isEmpty()) {
            throw new FormFieldException(
                    FormFieldException.WHOLE,
                    "This " + form().noun + " was removed or renamed meanwhile, so nothing was saved.");
        }
        entries.forEach(entry -> editOf(entry, deposit).requireAsSeen(request.get("seen")));
        String oldName = name;
        if (form() == SettingsForm.HOOKS) {
            entries = name != null
                    ? entries
                    : List.of(HookEntries.add(draft, changes().get("event").string("")));
        } else if (form() != SettingsForm.GENERAL) {
            name = named(draft, name, entries);
            entries = requireNonNull(draft.entries(form()).get(name));
        }
        entries.forEach(
                entry -> editOf(entry, deposit).apply(request.get("plainUrl").isTrue()));
        check(draft, entries.getFirst(), deposit);
        boolean renamed = oldName != null && name != null && !oldName.equals(name);
        return new EditResult(
                draft.document(),
                draft.removed(),
                renamed
                        ? renaming(old, draft.document(), requireNonNull(oldName), requireNonNull(name))
                        : Renaming.NONE);
    }

    private Renaming renaming(JsoncDocument old, JsoncDocument edited, String from, String to) {
        if (form() == SettingsForm.TEMPLATES) {
            return new Renaming(Map.of(), Map.of(from, to), Map.of());
        }
        Map<String, Template> now = settingsOf(edited).templates();
        Map<String, String> fingerprints = new HashMap<>();
        settingsOf(old)
                .templates()
                .forEach((id, template) -> fingerprints.put(
                        template.fingerprint(), requireNonNull(now.get(id)).fingerprint()));
        fingerprints.entrySet().removeIf(each -> each.getKey().equals(each.getValue()));
        // An entry that only added to an agent of the catalogue leaves that agent, and its sessions, where they are.
        boolean moves = form() == SettingsForm.AGENTS
                && !TransportField.of(
                                requireNonNull(new Draft(old).entries(form()).get(from))
                                        .getFirst())
                        .equals("catalogue");
        return new Renaming(moves ? Map.of(from, to) : Map.of(), Map.of(), fingerprints);
    }

    private Settings settingsOf(JsoncDocument document) {
        return SettingsReader.read(document, new ReadContext(surroundings, _ -> {}));
    }

    private String seenWhole() {
        return request.at("seen", FormFieldException.WHOLE).string("");
    }

    /** A switch in a list is no saving of the entry, and moves no plaintext. */
    boolean savesEntry() {
        return !changes().fields().keySet().equals(Set.of("enabled"));
    }

    private SettingsForm form() {
        return SettingsForm.of(request.get("form").string(""));
    }

    private Json changes() {
        return request.get("changes");
    }

    private static int size(Json json) {
        return 1
                + Stream.concat(json.items().stream(), json.fields().values().stream())
                        .mapToInt(EditRequest::size)
                        .sum();
    }

    private FormEntryChange editOf(Draft.Entry entry, PendingSecrets deposit) {
        return new FormEntryChange(new FormEntryView(entry, stamps, surroundings.masker()), changes(), deposit);
    }

    private void check(Draft draft, Draft.Entry entry, PendingSecrets deposit) {
        Settings settings;
        try {
            ReadContext reading = new ReadContext(surroundings, _ -> {});
            settings = SettingsReader.read(draft.document(), reading);
            JsoncNode edited = form() == SettingsForm.SERVERS ? draft.document().at(entry.path) : null;
            for (InvalidValueException mistake : reading.serverMistakes) {
                if (edited != null && mistake.isWithin(edited.location())) {
                    throw mistake;
                }
            }
        } catch (InvalidValueException e) {
            String field = editOf(entry, deposit).fieldOf(e);
            throw new FormFieldException(
                    field,
                    field.isEmpty()
                            ? e.getMessage()
                            : "This " + e.predicate().replace("leave the key out", "leave it empty"));
        }
        if (form() != SettingsForm.AGENTS) {
            return;
        }
        // The file loads with either of these, and the agent then fails on use.
        String refusal = requireNonNull(settings.agents().get(entry.name)).refusal();
        if (refusal != null && changes().get("url").hasValue()) {
            throw new FormFieldException("url", refusal.replaceFirst("^.* cannot be used\\. ", ""));
        } else if (TransportField.of(entry).equals("catalogue")
                && (changes().get("type").hasValue()
                        || changes().get(FormFieldException.NAME).hasValue())
                && !catalogued.test(entry.name)) {
            throw new FormFieldException(
                    FormFieldException.NAME, "The catalogue has no agent of this name. Give it a command of its own.");
        }
    }

    /** Makes or renames the entry if that is asked for, and gives its name. */
    private String named(Draft draft, @Nullable String old, List<Draft.Entry> entries) {
        String name = changes()
                .get(FormFieldException.NAME)
                .string(requireNonNullElse(old, ""))
                .strip();
        if (name.equals(old)) {
            return name;
        } else if (!name.matches("[^-\\p{Cntrl}]\\P{Cntrl}{0,99}") || JsoncDocument.isCommentKey(name)) {
            throw new FormFieldException(
                    FormFieldException.NAME, "Enter a name of up to 100 characters, which does not start with a dash.");
        } else if (draft.entries(form()).containsKey(name)) {
            throw new FormFieldException(FormFieldException.NAME, "Another " + form().noun + " has this name.");
        } else if (old == null) {
            create(draft, name);
            return name;
        }
        for (NameReference use : uses(draft, old)) {
            Json names = use.entry().get(use.field().routes());
            UnaryOperator<Json> renamed = each -> each.string("").strip().equals(old) ? Json.of(name) : each;
            use.entry()
                    .set(
                            use.field().routes(),
                            names.isArray()
                                    ? Json.of(
                                            names.items().stream().map(renamed).toList())
                                    : Json.of(name));
        }
        for (Draft.Entry entry : entries) {
            if (entry.path.getLast() instanceof Integer) {
                entry.set("name", Json.of(name));
            } else {
                draft.edit(document -> document.rename(entry.path, name));
            }
        }
        return name;
    }

    private void create(Draft draft, String name) {
        Spot collection = draft.general().homes(form().collections()).getFirst();
        if (form() == SettingsForm.SERVERS && !collection.value().isObject()) {
            draft.general().add(collection, Json.object("name", name));
        } else {
            draft.edit(document -> document.put(collection.member(name).path(), Json.object()));
        }
    }

    /** A default that names the entry goes with it. Any other use keeps it, since dropping that would change what runs. */
    private void remove(Draft draft, List<Draft.Entry> entries) {
        if (entries.isEmpty()) {
            return;
        }
        Draft.Entry first = entries.getFirst();
        if (form() == SettingsForm.GENERAL || !first.stamp(stamps).equals(seenWhole())) {
            throw FormFieldException.conflict(FormFieldException.WHOLE);
        }
        List<NameReference> uses = uses(draft, first.name);
        for (NameReference use : form() == SettingsForm.AGENTS && !uses.isEmpty() && catalogued.test(first.name)
                ? List.<NameReference>of()
                : uses) {
            if (use.field().id().startsWith("default_")) {
                use.entry().present(use.field().routes()).forEach(spot -> draft.delete(spot.path()));
            } else if (use.entry().form != form() || !use.entry().name.equals(first.name)) {
                throw new FormFieldException(
                        FormFieldException.WHOLE, use.user() + " uses this " + form().noun + ". Change that first.");
            }
        }
        entries.reversed().forEach(entry -> draft.delete(entry.path));
    }

    private record NameReference(Draft.Entry entry, FormField field) {
        String user() {
            return entry.form != SettingsForm.GENERAL
                    ? "The " + entry.form.noun + " " + entry.name
                    : field.id().startsWith("assistant_agent") ? "The helper" : "The reviewer";
        }
    }

    private List<NameReference> uses(Draft draft, String name) {
        List<NameReference> uses = new ArrayList<>();
        for (SettingsForm other : SettingsForm.values()) {
            List<FormField> naming = other.fields().stream()
                    .filter(field -> form().isNamedBy(field.type()))
                    .toList();
            for (Draft.Entry entry :
                    draft.entries(other).values().stream().flatMap(List::stream).toList()) {
                for (FormField field : naming) {
                    Json names = entry.get(field.routes());
                    if ((names.isArray() ? names.items() : List.of(names))
                            .stream().anyMatch(each -> each.string("").strip().equals(name))) {
                        uses.add(new NameReference(entry, field));
                    }
                }
            }
        }
        return uses;
    }

    @Override
    public String toString() {
        return form().id();
    }
}
