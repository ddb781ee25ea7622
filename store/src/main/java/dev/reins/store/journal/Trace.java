package dev.reins.store.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.client.Recorder;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.client.system.PrivateFiles;
import dev.reins.store.masking.Masker;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Records the traffic of a whole connection in a file that the user named. */
public final class Trace implements Recorder, AutoCloseable {
    private final JournalWriter writer;

    /**
     * Replaces the file now. A later failure goes to {@code warnings}.
     *
     * @throws IOException if it cannot be written
     */
    public Trace(Path file, Clock clock, Masker masker, Consumer<String> warnings) throws IOException {
        this(file, PrivateFiles.overwrite(file), clock, masker, warnings);
    }

    /** Adds to a trace that another process has begun. */
    public static Trace appendingTo(Path file, Clock clock, Masker masker, Consumer<String> warnings)
            throws IOException {
        return new Trace(file, PrivateFiles.open(file, StandardOpenOption.APPEND), clock, masker, warnings);
    }

    private Trace(Path file, FileChannel channel, Clock clock, Masker masker, Consumer<String> warnings) {
        OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), JournalWriter.BUFFER_BYTES);
        JournalWriter.JournalTarget target = new JournalWriter.JournalTarget() {
            @Override
            public void begin() throws IOException {
                if (!Files.isRegularFile(file) || channel.size() == 0) {
                    JournalLines.writeHeader(clock.instant(), Json.object(), out);
                }
            }

            @Override
            public void write(Traffic traffic) throws IOException {
                JournalLines.write(traffic, out);
            }

            @Override
            public long flush(boolean awaited) throws IOException {
                out.flush();
                return Long.MAX_VALUE;
            }

            @Override
            public void end(@Nullable IOException failure) {
                try (out) {
                    if (failure != null) {
                        throw failure;
                    }
                } catch (IOException e) {
                    warnings.accept("The trace " + file + " ends early: " + PrivateFiles.cause(e) + ".");
                }
            }
        };
        writer = JournalWriter.start(target, masker);
    }

    /** A record as a trace has it, with its line feed. Nothing is masked. */
    public static String line(Traffic traffic) {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        try {
            JournalLines.write(traffic, line);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return line.toString(UTF_8);
    }

    @Override
    public void connection(Traffic traffic) {
        writer.add(traffic);
    }

    @Override
    public void close() {
        writer.finish();
    }
}
