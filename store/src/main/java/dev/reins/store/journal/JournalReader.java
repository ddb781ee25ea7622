package dev.reins.store.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.store.home.FileFormat;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** Reads a journal or a trace, also while it is being written. A line that is damaged or torn costs that line only. */
public final class JournalReader {
    /** Takes what is read, in order. */
    @FunctionalInterface
    public interface Visitor {
        void record(Traffic traffic) throws IOException;

        /** The first line, or a later one like it, which starts what another Reins process added. */
        default void header(Json header) {}
    }

    /**
     * How far the reading got.
     *
     * @param end the offset after the last whole line
     * @param damaged how many lines could not be read
     */
    public record ReadResult(long end, int damaged) {}

    private final Path file;
    private final Visitor visitor;
    private int damaged;

    private JournalReader(Path file, Visitor visitor) {
        this.file = file;
        this.visitor = visitor;
    }

    /**
     * Reads the whole file.
     *
     * @throws AcpException if a later Reins wrote it in a format that this one does not know
     */
    public static ReadResult read(Path file, Visitor visitor) throws IOException {
        return read(file, 0, Long.MAX_VALUE, visitor);
    }

    /** As {@link #read(Path, Visitor)}, between two offsets at which lines start. */
    public static ReadResult read(Path file, long from, long to, Visitor visitor) throws IOException {
        return new JournalReader(file, visitor).read(from, to);
    }

    /** The sentence that tells a person of damaged lines. */
    public static String skipped(int damaged, Path file) {
        return (damaged == 1 ? "One damaged line" : damaged + " damaged lines") + " of " + file + " had to be skipped.";
    }

    private ReadResult read(long from, long to) throws IOException {
        byte[] buffer = new byte[32 << 10];
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        long position = from;
        try (InputStream in = new FileInputStream(file.toFile())) {
            in.skipNBytes(from);
            for (int count;
                    (count = in.read(buffer, 0, (int) Math.min(buffer.length, to - position))) > 0;
                    position += count) {
                int start = 0;
                for (int i = 0; i < count; i++) {
                    if (buffer[i] == '\n') {
                        line.write(buffer, start, i - start);
                        take(line.toString(UTF_8));
                        line.reset();
                        start = i + 1;
                    }
                }
                line.write(buffer, start, count - start);
            }
        }
        boolean whole = take(line.toString(UTF_8));
        return new ReadResult(whole ? position : position - line.size(), damaged);
    }

    /** Whether the line could be read. A crash of the system can leave zeros in front of one. */
    private boolean take(String raw) throws IOException {
        String line = (raw.startsWith("\uFEFF") ? raw.substring(1) : raw).trim();
        Traffic traffic = JournalLines.read(line);
        if (traffic != null) {
            visitor.record(traffic);
            return true;
        }
        Json json = JournalLines.parse(line);
        if (JournalLines.FORMAT.name().equals(json.get("format").string())) {
            try {
                visitor.header(JournalLines.FORMAT.checked(json, file.toString()));
            } catch (FileFormat.TooNew e) {
                throw new AcpException(e.getMessage() + ".", e);
            }
        } else if (!raw.isBlank()) {
            damaged++;
            return false;
        }
        return true;
    }
}
