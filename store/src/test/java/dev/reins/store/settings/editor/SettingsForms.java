package dev.reins.store.settings.editor;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.reins.client.json.Json;
import dev.reins.store.secrets.SecretsFixture;
import dev.reins.store.settings.SavedRule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The base of the tests that edit a settings file as a window would. Their JSON has single quotes. */
abstract class SettingsForms {
    SecretsFixture user;
    SettingsEditor editor;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        user = new SecretsFixture(folder);
        editor = new SettingsEditor(user.environment, user.secrets, "claude"::equals, SavedRule::toString);
    }

    static Json json(String text) {
        return Json.parse(text.replace('\'', '"'));
    }

    void given(String text) throws IOException {
        Files.writeString(user.file, text.replace('\'', '"'));
    }

    String file() throws IOException {
        return Files.readString(user.file).replace('"', '\'');
    }

    Json entry(String form, String name) {
        Json entries = editor.view().get(form);
        return entries.items().stream()
                .filter(entry -> entry.get("name").string("").equals(name))
                .findFirst()
                .orElse(entries);
    }

    /** What a window that looks at the file now would send. */
    Json request(String form, @Nullable String name, String changes) {
        Json seen = name == null ? null : entry(form, name).get("stamps");
        return Json.object("form", form, "name", name, "changes", json(changes), "seen", seen);
    }

    @Nullable
    String save(String form, @Nullable String name, String changes) {
        return editor.save(request(form, name, changes)).note();
    }

    FormFieldException refused(Json request) throws IOException {
        String before = file();
        FormFieldException correction = catchThrowableOfType(FormFieldException.class, () -> editor.save(request));
        assertThat(correction).isNotNull();
        assertThat(file()).isEqualTo(before);
        return correction;
    }

    List<String> keychain() throws IOException {
        List<String> values = new ArrayList<>();
        try (Stream<Path> items = Files.list(user.folder.resolve("keychain"))) {
            for (Path item : items.toList()) {
                values.add(Files.readString(item));
            }
        }
        return values;
    }

    /** Removes an entry, and gives the key for undoing that. */
    String remove(String form, String name) {
        return requireNonNull(
                editor.save(request(form, name, "{}").with("remove", true)).undo());
    }
}
