package dev.reins.sessions.batch;

import dev.reins.client.conventions.Sha256;
import dev.reins.client.system.PrivateFiles;
import dev.reins.store.input.UsageException;
import dev.reins.store.input.UserText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * The text of a batch.
 *
 * @param folder where a relative {@code cwd} starts
 * @param key the same for each run of this batch: it follows from a file's real path, or from a pipe's text
 */
public record TaskFile(String name, List<String> lines, Path folder, String key) {
    private static final int LIMIT_MIB = 64;

    public static TaskFile read(Path file) {
        if (Files.isDirectory(file)) {
            throw new UsageException(file + " is a folder. Name a file with one task on each line.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            TaskFile piped = read(file.toString(), in);
            if (!Files.isRegularFile(file) || file.startsWith("/dev/stdin") || file.startsWith("/dev/fd")) {
                return piped;
            }
            Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
            return new TaskFile(
                    piped.name,
                    piped.lines,
                    folder,
                    Sha256.shortHex(file.toRealPath().toString()));
        } catch (IOException e) {
            throw unreadable(file.toString(), e);
        }
    }

    public static TaskFile read(String name, InputStream in) {
        try {
            String text = UserText.read(in, name, LIMIT_MIB, "Split it.");
            // Files that were joined have a byte order mark each.
            List<String> lines = text.lines()
                    .map(line -> line.replaceFirst("^\uFEFF", "").stripTrailing())
                    .toList();
            Path here = Path.of("").toAbsolutePath();
            return new TaskFile(name, lines, here, Sha256.shortHex(here + "\n" + text));
        } catch (IOException e) {
            throw unreadable(name, e);
        }
    }

    private static UsageException unreadable(String name, IOException cause) {
        return new UsageException("Cannot read " + name + ": " + PrivateFiles.cause(cause) + ".");
    }
}
