package dev.reins.store.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.system.PrivateFiles;
import dev.reins.client.system.Resources;
import dev.reins.store.home.ProcessEnvironment;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Writes the JSON Schema of the settings file, for editors. */
public final class SettingsSchema {
    private static final String NAME = "config.schema.json";

    private SettingsSchema() {}

    /** Brings the copy in the data folder up to date, and gives its path; null, with a warning, if that fails. */
    public static @Nullable Path write(ProcessEnvironment environment) {
        Path file = environment.folders().data().resolve(NAME);
        try {
            PrivateFiles.ensure(file, Resources.text(SettingsSchema.class, NAME).getBytes(UTF_8));
            return file;
        } catch (IOException e) {
            environment.warn("Cannot write the schema " + file + ": " + PrivateFiles.cause(e)
                    + ". The settings work without it.");
            return null;
        }
    }
}
