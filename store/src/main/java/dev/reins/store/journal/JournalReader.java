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
    /** Receives the records, in order. */
    @FunctionalInterface
    public interface Visitor {
        void record(Traffic traffic) throws IOException;

        /** The first line, or a later one like it, which starts what another Reins process added. */
        default void header(Json header) {}

        /** Says where in the file the line starts that comes next. */
        default void lineAt(long offset) {}
    }

    /**
     * How far the reading got.
     *
     * @param end the offset after the last whole line
     * @param damaged how many lines could not be read
     */
    public record ReadResult(long end, int damaged) {}

    private JournalReader() {}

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
        byte[] buffer = new byte[32 << 10];
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        long position = from;
        int damaged = 0;
        try (InputStream in = new FileInputStream(file.toFile())) {
            in.skipNBytes(from);
            int count;
            while ((count = in.read(buffer, 0, (int) Math.min(buffer.length, to - position))) > 0) {
                int start = 0;
                for (int i = 0; i < count; i++) {
                    if (buffer[i] == '\n') {
                        line.write(buffer, start, i - start);
                        visitor.lineAt(position + i - line.size());
                        damaged += readLine(line.toString(UTF_8), file, visitor) ? 0 : 1;
                        line.reset();
                        start = i + 1;
                    }
                }
                line.write(buffer, start, count - start);
                position += count;
            }
        }
        visitor.lineAt(position - line.size());
        boolean whole = readLine(line.toString(UTF_8), file, visitor);
        return whole ? new ReadResult(position, damaged) : new ReadResult(position - line.size(), damaged + 1);
    }

    /** The sentence that tells a person of damaged lines. */
    public static String damageWarning(int damaged, Path file) {
        return (damaged == 1 ? "One damaged line" : damaged + " damaged lines") + " of " + file + " had to be skipped.";
    }

    /** Whether the line could be read. A crash of the system can leave zeros in front of one. */
    private static boolean readLine(String raw, Path file, Visitor visitor) throws IOException {
        String line = (raw.startsWith("\uFEFF") ? raw.substring(1) : raw).trim();
        Traffic traffic = JournalLines.read(line);
        if (traffic != null) {
            visitor.record(traffic);
            return true;
        }
        Json json = Json.parseOrAbsent(line);
        if (!JournalLines.FORMAT.name().equals(json.get("format").string())) {
            return raw.isBlank();
        }
        try {
            visitor.header(JournalLines.FORMAT.checked(json, file.toString()));
        } catch (FileFormat.TooNew e) {
            throw new AcpException(e.getMessage() + ".", e);
        }
        return true;
    }
}
