package dev.reins.store.journal;

import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.client.system.PrivateFiles;
import dev.reins.store.input.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Reads a trace or a journal that the user named, which may still be growing. One thread uses it at a time. */
public final class RecordingFile {
    private final Path file;
    private long end;
    private long size = -1;
    private boolean recognised;
    private int damaged;
    private boolean torn;

    public RecordingFile(Path file) {
        this.file = file;
    }

    /**
     * Hands over the records that were not read yet, and says whether the file had grown. A torn last line is left for the next
     * call.
     *
     * @throws UsageException if the file cannot be read, is no recording, or was cut short since the last call
     */
    public boolean read(Consumer<Traffic> records) {
        long before = size;
        try {
            if (Files.isDirectory(file)) {
                throw new UsageException(file + " is a folder. Name a trace or a journal.");
            }
            boolean pipe = Files.exists(file) && !Files.isRegularFile(file);
            long now = pipe ? Long.MAX_VALUE : Files.size(file);
            if (now < end) {
                throw new UsageException(file + " was replaced. Open it again.");
            } else if (now != size) {
                size = now;
                readNew(records, pipe);
            }
        } catch (IOException e) {
            throw new UsageException("Cannot read " + file + ": " + PrivateFiles.cause(e) + ".");
        }
        if (!recognised && damaged() > 0) {
            throw new UsageException(file + " is not a trace or a journal: no line of it is like"
                    + " {\"from\":\"client\",\"message\":{…}}. Record one with --trace or reins tee.");
        }
        return size != before;
    }

    private void readNew(Consumer<Traffic> records, boolean pipe) throws IOException {
        JournalReader.ReadResult reading = JournalReader.read(file, end, size, new JournalReader.Visitor() {
            @Override
            public void record(Traffic traffic) {
                recognised = true;
                records.accept(traffic);
            }

            @Override
            public void header(Json header) {
                recognised = true;
            }
        });
        end = reading.end();
        torn = !pipe && end < size;
        damaged += reading.damaged() - (torn ? 1 : 0);
    }

    /** How many lines could not be read, a torn last one included. */
    public int damaged() {
        return damaged + (torn ? 1 : 0);
    }
}
