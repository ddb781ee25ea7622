package dev.reins.workbench.journal;

import dev.reins.client.Recorder;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.workbench.home.PrivateFiles;
import dev.reins.workbench.masking.Masker;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Path;
import java.time.Clock;
import java.util.function.Consumer;

/** Writes a whole connection to a file that the user named. */
public final class Trace implements Recorder, AutoCloseable {
    private final JournalWriter writer;

    /**
     * Replaces the file now. A later failure goes to {@code warnings}.
     *
     * @throws IOException if it cannot be written
     */
    public Trace(Path file, Clock clock, Masker masker, Consumer<String> warnings) throws IOException {
        OutputStream out = Channels.newOutputStream(PrivateFiles.overwrite(file));
        writer = JournalWriter.start(
                () -> out,
                clock.instant(),
                Json.object(),
                masker,
                failure -> warnings.accept("The trace " + file + " ends early: " + PrivateFiles.cause(failure) + "."));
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
