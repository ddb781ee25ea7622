package dev.reins.workbench.secrets;

import static java.util.Objects.requireNonNull;

import dev.reins.workbench.usage.UsageException;
import java.nio.file.Path;
import java.util.Map;

/** A .env file. */
public final class EnvFile {
    private EnvFile() {}

    /** The file's variables. */
    public static Map<String, String> read(Path file) {
        requireNonNull(file);
        throw new UsageException("--env-file is not built yet.");
    }
}
