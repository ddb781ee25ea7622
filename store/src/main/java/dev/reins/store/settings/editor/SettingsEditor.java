package dev.reins.store.settings.editor;

import static dev.reins.store.settings.editor.FormFieldException.WHOLE_ENTRY;

import dev.reins.client.json.Json;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.UsageException;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.secrets.Secrets;
import dev.reins.store.secrets.SettingText;
import dev.reins.store.settings.CheckedSettings;
import dev.reins.store.settings.Renaming;
import dev.reins.store.settings.SavedRule;
import dev.reins.store.settings.SettingsDraft;
import dev.reins.store.settings.SettingsFile;
import dev.reins.store.settings.editor.PendingSecrets.PendingSecret;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shows the settings file as forms, and saves their edits. Nothing that it gives holds the value of a variable, a header or a URL's credential. Any thread
 * may use it.
 *
 * <p>An edit names only the fields that it changes, each with the stamp that its window saw, and is worked out on the file as
 * it is under the lock. So edits of different fields add up, and the second edit of one field is refused. Secrets reach the
 * keychain before the lock is taken, because an unlock dialog may wait for a person.
 */
public final class SettingsEditor {
    /**
     * An edit that is in the file.
     *
     * @param note what the person should know although it is saved
     * @param undo the key with which {@link #undo} puts back what it removed; null if it removed nothing
     */
    public record SavedEdit(@Nullable String note, @Nullable String undo, Renaming renaming) {}

    private static final int MOST_REMOVALS_KEPT = 20;

    private final ProcessEnvironment environment;
    private final Secrets secrets;
    private final Predicate<String> catalogued;
    private final Function<SavedRule, String> wording;
    private final StampHasher stamps = new StampHasher();
    private final SettingsReport report;

    /** The latest last. They hold secrets, and so never leave memory. */
    private final SequencedMap<String, UndoableRemoval> removals = new LinkedHashMap<>();

    /**
     * Reads nothing yet.
     *
     * @param catalogued whether a name finds an agent without the settings
     * @param wording says what a rule matches
     */
    public SettingsEditor(
            ProcessEnvironment environment,
            Secrets secrets,
            Predicate<String> catalogued,
            Function<SavedRule, String> wording) {
        this.environment = environment;
        this.secrets = secrets;
        this.catalogued = catalogued;
        this.wording = wording;
        this.report = new SettingsReport(environment, secrets, stamps, wording);
    }

    /** The file as it is now, with a {@code revision}: its entries by form, or else its {@code mistake}. */
    public Json view() {
        return report.view(this::current);
    }

    /** The {@code fault} of the keychain, if any, and the references that are {@code missing}, each with its field. */
    public Json credentials() {
        return report.credentials(read(current()));
    }

    /** Puts back a secret that the file refers to and that the keychain has lost. */
    public void restore(String secret, String value) {
        if (!secretsOf(read(current())).contains(secret) || secrets.find(secret) != null) {
            throw new UsageException("That secret is no longer missing, so nothing was saved.");
        }
        secrets.set(secret, value.strip());
    }

    /** What a rule would match. A {@link FormFieldException} says why it is none. */
    public String describe(Json rule) {
        return wording.apply(RuleField.parse(rule, WHOLE_ENTRY));
    }

    /**
     * Saves what a form asks for, as {@link EditRequest} describes it.
     *
     * @throws UsageException if nothing was saved; a {@link FormFieldException} names the field
     */
    public SavedEdit save(Json request) {
        EditRequest edit = new EditRequest(request, environment, stamps, catalogued);
        return save(edit, new PendingSecrets(edit.savesEntry()), null);
    }

    /** If the keychain does not take the plaintext that was to be moved, the edit is saved without moving it. */
    private SavedEdit save(EditRequest edit, PendingSecrets pending, @Nullable String note) {
        JsoncDocument rehearsal = current();
        read(rehearsal);
        edit.apply(new SettingsDraft(rehearsal), pending);
        Map<String, PendingSecret> items = pending.byName();
        Set<String> unused = new HashSet<>();
        try {
            for (Map.Entry<String, PendingSecret> item : items.entrySet()) {
                try {
                    secrets.set(item.getKey(), item.getValue().value());
                    unused.add(item.getKey());
                } catch (UsageException e) {
                    if (item.getValue().typed()) {
                        throw new FormFieldException(item.getValue().field(), e.getMessage());
                    }
                    String unmoved = "Saved, but the values that were in plain text still are. " + e.getMessage();
                    return save(edit, new PendingSecrets(false), unmoved);
                }
            }
            record WrittenEdit(JsoncDocument old, SettingsDraft draft, Renaming renaming, Set<String> unused) {}
            WrittenEdit written = SettingsFile.change(environment, old -> {
                SettingsDraft draft = SettingsFile.draftOf(old, environment);
                Renaming renaming = edit.apply(draft, pending);
                if (!items.keySet().equals(pending.byName().keySet())) {
                    throw FormFieldException.conflict(WHOLE_ENTRY);
                }
                return new WrittenEdit(old, draft, renaming, write(old, draft.document(), items.keySet()));
            });
            unused = written.unused();
            return new SavedEdit(note, keepRemoval(written.old(), written.draft(), unused), written.renaming());
        } finally {
            unused.forEach(this::discard);
        }
    }

    /** Takes the secrets whose value cannot be read out of {@code unused}, so that they stay for an undo. */
    private @Nullable String keepRemoval(JsoncDocument old, SettingsDraft draft, Set<String> unused) {
        if (draft.removed().isEmpty()) {
            return null;
        }
        Map<String, String> values = new HashMap<>();
        for (String secret : List.copyOf(unused)) {
            try {
                values.computeIfAbsent(secret, secrets::find);
            } catch (UsageException e) {
                unused.remove(secret);
                warnOfUnused(secret, e);
            }
        }
        String key = UUID.randomUUID().toString();
        synchronized (removals) {
            removals.put(key, new UndoableRemoval(old, draft.document(), draft.removed(), values));
            if (removals.size() > MOST_REMOVALS_KEPT) {
                removals.pollFirstEntry();
            }
        }
        return key;
    }

    /**
     * Puts back what an edit removed, with its secrets. Later edits stay.
     *
     * @throws UsageException if nothing was put back. It can then be tried again
     */
    public void undo(String key) {
        UndoableRemoval removal;
        synchronized (removals) {
            removal = removals.get(key);
        }
        if (removal == null) {
            throw new UsageException("That can no longer be undone.");
        }
        Set<String> needed = secretsOf(read(removal.undoneIn(current())));
        needed.retainAll(removal.secrets().keySet());
        needed.removeAll(secretsOf(read(current())));
        Set<String> unused = needed;
        try {
            removal.secrets().forEach((secret, value) -> {
                if (needed.contains(secret)) {
                    secrets.set(secret, value);
                }
            });
            unused = SettingsFile.change(environment, old -> write(old, removal.undoneIn(old), needed));
        } finally {
            unused.forEach(this::discard);
        }
        synchronized (removals) {
            removals.remove(key);
        }
    }

    /** Saves an edited document, and gives the secrets that edits have made and that the file has no use for now. */
    private Set<String> write(JsoncDocument old, JsoncDocument edited, Set<String> kept) {
        // An editor takes no lock, so the file is looked at once more, as late as can be.
        if (!old.hasSameText(current())) {
            throw FormFieldException.conflict(WHOLE_ENTRY);
        }
        CheckedSettings before = read(old);
        CheckedSettings after = read(edited);
        if (!old.hasSameText(edited)) {
            boolean scrub = !kept.isEmpty() || !plaintextOf(after).containsAll(plaintextOf(before));
            SettingsFile.save(environment, old, edited, scrub);
        }
        Set<String> unused = secretsOf(before);
        unused.addAll(kept);
        unused.removeAll(secretsOf(after));
        unused.removeIf(secret -> !PendingSecrets.isEditorMade(secret));
        return unused;
    }

    private void discard(String secret) {
        try {
            secrets.remove(secret);
        } catch (UsageException e) {
            warnOfUnused(secret, e);
        }
    }

    private void warnOfUnused(String secret, UsageException cause) {
        environment.warn("The secret " + secret + " is unused, and stays. " + cause.getMessage());
    }

    private static Set<String> secretsOf(CheckedSettings checked) {
        return checked.values().stream()
                .flatMap(value -> value.secrets().stream())
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static Set<String> plaintextOf(CheckedSettings checked) {
        Stream<@Nullable String> texts = checked.values().stream().map(SettingText::plain);
        return texts.filter(Objects::nonNull).collect(Collectors.toSet());
    }

    private CheckedSettings read(JsoncDocument document) {
        return CheckedSettings.of(document, environment);
    }

    private JsoncDocument current() {
        Path file = environment.settingsFile();
        if (Files.notExists(file)) {
            return JsoncDocument.empty(file);
        } else if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw new UsageException(file + " is not a regular file, so it cannot be read again or edited.");
        }
        return SettingsFile.read(file);
    }
}
