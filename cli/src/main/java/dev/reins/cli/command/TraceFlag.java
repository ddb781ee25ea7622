package dev.reins.cli.command;

import dev.reins.client.system.PrivateFiles;
import dev.reins.store.input.UsageException;
import dev.reins.store.journal.Trace;
import dev.reins.store.masking.Masker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code --trace}. */
public final class TraceFlag {
    private TraceFlag() {}

    /** Null if no trace is wanted. */
    public static @Nullable Trace open(Invocation call, Consumer<String> warnings) {
        String file = call.value(Flag.TRACE);
        Masker masker = call.console().masker();
        try {
            return file == null ? null : new Trace(Path.of(file), call.clock(), masker, warnings);
        } catch (IOException e) {
            throw new UsageException("Cannot write the trace: " + PrivateFiles.cause(e) + ".");
        }
    }
}
