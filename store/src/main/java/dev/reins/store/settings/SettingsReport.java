package dev.reins.store.settings;

import dev.reins.client.json.Json;
import dev.reins.store.home.Surroundings;
import dev.reins.store.input.UsageException;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.masking.ReferenceNames;
import dev.reins.store.secrets.Secrets;
import dev.reins.store.secrets.Value;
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

/** What {@link SettingsEditor} shows of the settings file and its credentials. It changes nothing, and holds no secret. */
record SettingsReport(
        Surroundings surroundings, Secrets secrets, StampHasher stamps, Function<SavedRule, String> wording) {
    /** A {@link UsageException} from {@code current} is shown as the file's mistake. */
    Json view(Supplier<JsoncDocument> current) {
        Path file = surroundings.settingsFile();
        Json view = Json.object(
                "file", file.toAbsolutePath().toString(),
                "exists", Files.exists(file),
                "writable", !Files.exists(file) || Files.isWritable(file));
        try {
            JsoncDocument document = current.get();
            List<String> warnings = new ArrayList<>();
            ReadContext reading = new ReadContext(surroundings, warnings::add);
            Settings settings = SettingsReader.read(document, reading);
            reading.serverMistakes.forEach(mistake -> warnings.add(mistake.getMessage() + " The server is left out."));
            Draft draft = new Draft(document);
            for (SettingsForm form : SettingsForm.values()) {
                List<Json> entries = draft.entries(form).values().stream()
                        .map(twins -> new FormEntryView(twins.getFirst(), stamps, surroundings.masker()).json(wording))
                        .toList();
                view = view.with(form.id(), form == SettingsForm.GENERAL ? entries.getFirst() : entries);
            }
            view = view.with("defaultAgent", settings.defaultAgent())
                    .with(
                            "warnings",
                            warnings.stream()
                                    .map(warning -> warning.replace(file + ":", "Line "))
                                    .toList())
                    .with(
                            "plaintext",
                            reading.plaintexts.stream()
                                    .map(plain -> plain.node().location().key())
                                    .toList());
        } catch (UsageException e) {
            view = view.with("mistake", e.getMessage().replace(file + ":", "Line "));
        }
        return view.with("revision", stamps.of(view));
    }

    Json credentials(ReadContext reading) {
        String fault = secrets.keychainFault();
        Map<String, Boolean> present = new HashMap<>();
        Set<Json> missing = new LinkedHashSet<>();
        for (Value value : reading.values) {
            Set<String> own = reading.ownVariables.getOrDefault(value, Set.of());
            String key = value.location().key();
            for (String secret : value.secrets()) {
                if (value.needs(secret) && (fault != null || !present.computeIfAbsent(secret, this::isKept))) {
                    missing.add(Json.object("key", key, "secret", secret));
                }
            }
            value.variables().stream()
                    .filter(variable -> value.needs(variable)
                            && !surroundings.env().containsKey(variable)
                            && !own.contains(variable))
                    .forEach(variable ->
                            missing.add(Json.object("key", key, "variable", ReferenceNames.shown(variable))));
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
