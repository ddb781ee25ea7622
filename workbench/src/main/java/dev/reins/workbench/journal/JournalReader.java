package dev.reins.workbench.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Reads a journal or a trace, also while it is being written. */
public final class JournalReader {
    private JournalReader() {}

    /**
     * Hands over each record in order. A line that is damaged, or torn by a hard kill, costs that line only.
     *
     * @return how many lines could not be read
     * @throws AcpException if a later Reins wrote the file in a format that this one does not know
     */
    public static int read(Path file, Consumer<Traffic> records) throws IOException {
        int damaged = 0;
        try (var lines = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
            String line = lines.readLine();
            if (line != null && isHeader(file, Lines.parse(line))) {
                line = lines.readLine();
            }
            for (; line != null; line = lines.readLine()) {
                Traffic traffic = Lines.read(line);
                if (traffic != null) {
                    records.accept(traffic);
                } else if (!line.isBlank()) {
                    damaged++;
                }
            }
        }
        return damaged;
    }

    private static boolean isHeader(Path file, Json first) {
        boolean header = Lines.FORMAT.equals(first.get("format").string());
        if (header && requireNonNullElse(first.get("version").integer(), 0L) > Lines.VERSION) {
            throw new AcpException(file + " has format version " + first.get("version")
                    + ", and this Reins reads up to " + Lines.VERSION + ". Update Reins to open it.");
        }
        return header;
    }
}
