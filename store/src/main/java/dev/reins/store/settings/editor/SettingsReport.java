package dev.reins.store.settings.editor;

import dev.reins.client.json.Json;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.UsageException;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.masking.ReferenceNames;
import dev.reins.store.secrets.Secrets;
import dev.reins.store.secrets.SettingText;
import dev.reins.store.settings.CheckedSettings;
import dev.reins.store.settings.SavedRule;
import dev.reins.store.settings.SettingsDraft;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** Builds what {@link SettingsEditor} shows of the settings file and its credentials. It changes nothing, and shows no secret. */
record SettingsReport(
        ProcessEnvironment environment, Secrets secrets, StampHasher stamps, Function<SavedRule, String> wording) {
    /** A {@link UsageException} from {@code current} is shown as the file's mistake. */
    Json view(Supplier<JsoncDocument> current) {
        Path file = environment.settingsFile();
        Json view = Json.object("file", file.toAbsolutePath().toString(), "exists", Files.exists(file))
                .with("writable", !Files.exists(file) || Files.isWritable(file));
        try {
            JsoncDocument document = current.get();
            List<String> warnings = new ArrayList<>();
            CheckedSettings checked = CheckedSettings.of(document, environment, warnings::add);
            checked.serverMistakes()
                    .forEach(mistake -> warnings.add(mistake.getMessage() + " The server is left out."));
            warnings.replaceAll(warning -> warning.replace(file + ":", "Line "));
            SettingsDraft draft = new SettingsDraft(document);
            for (SettingsForm form : SettingsForm.values()) {
                List<Json> entries = FormEntry.all(draft, form).values().stream()
                        .map(twins -> new FormEntryView(twins.getFirst(), stamps, environment.masker()).json(wording))
                        .toList();
                view = view.with(form.id(), form == SettingsForm.GENERAL ? entries.getFirst() : entries);
            }
            List<String> plaintext = checked.plaintexts().stream()
                    .map(plain -> plain.node().location().key())
                    .toList();
            view = view.with("defaultAgent", checked.settings().defaultAgent())
                    .with("warnings", warnings)
                    .with("plaintext", plaintext);
        } catch (UsageException e) {
            view = view.with("mistake", e.getMessage().replace(file + ":", "Line "));
        }
        return view.with("revision", stamps.of(view));
    }

    Json credentials(CheckedSettings checked) {
        String fault = secrets.keychainFault();
        Map<String, Boolean> present = new HashMap<>();
        Set<Json> missing = new LinkedHashSet<>();
        for (SettingText value : checked.values()) {
            Set<String> own = checked.ownVariables().getOrDefault(value, Set.of());
            String key = value.location().key();
            for (String secret : value.secrets()) {
                if (value.needs(secret) && (fault != null || !present.computeIfAbsent(secret, this::isKept))) {
                    missing.add(Json.object("key", key, "secret", secret));
                }
            }
            for (String variable : value.variables()) {
                if (value.needs(variable) && !environment.env().containsKey(variable) && !own.contains(variable)) {
                    missing.add(Json.object("key", key, "variable", ReferenceNames.shown(variable)));
                }
            }
        }
        return Json.object("fault", fault, "missing", missing);
    }

    private boolean isKept(String secret) {
        try {
            return secrets.find(secret) != null;
        } catch (UsageException unreadable) {
            return false;
        }
    }
}
