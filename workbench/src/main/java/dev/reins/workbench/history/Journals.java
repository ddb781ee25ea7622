package dev.reins.workbench.history;

import dev.reins.client.Recorder;
import dev.reins.client.json.Json;
import dev.reins.client.model.SessionSetup;
import dev.reins.workbench.home.Folders;
import dev.reins.workbench.home.PrivateFiles;
import dev.reins.workbench.journal.JournalWriter;
import dev.reins.workbench.masking.Masker;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Clock;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Saves each session of one client under an id of Reins's own. Any thread may use it. */
public final class Journals implements Recorder, AutoCloseable {
    private final Path sessions;
    private final Json agent;
    private final Clock clock;
    private final Masker masker;
    private final Consumer<String> warnings;
    private final Map<String, String> ids = new ConcurrentHashMap<>();
    private final List<JournalWriter> writers = new CopyOnWriteArrayList<>();

    /**
     * @param agent how to start the agent again, for the first line of each journal
     * @param warnings is told when a session cannot be saved, which does not stop it
     */
    public Journals(Folders folders, Json agent, Clock clock, Masker masker, Consumer<String> warnings) {
        this.sessions = folders.data().resolve("sessions");
        this.agent = agent;
        this.clock = clock;
        this.masker = masker;
        this.warnings = warnings;
    }

    /** Our id for the session that the agent knows by this one; null if nothing of it could be saved. */
    public @Nullable String idOf(String agentSessionId) {
        return ids.get(agentSessionId);
    }

    @Override
    public Sink session(String sessionId, SessionSetup setup) {
        String id = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
        Path folder = sessions.resolve(id);
        Json header = Json.object(
                "session",
                id,
                "agent",
                agent,
                "agent_session",
                sessionId,
                "cwd",
                setup.cwd().toString());
        JournalWriter.Opener file = () -> {
            OutputStream out = openLocked(folder);
            ids.put(sessionId, id);
            return out;
        };
        JournalWriter writer = JournalWriter.start(
                file,
                clock.instant(),
                header,
                masker,
                failure -> warnings.accept("The session goes on unsaved, because " + folder + " cannot be written: "
                        + PrivateFiles.cause(failure) + ". Make room there, or set REINS_HOME to another folder."));
        writers.add(writer);
        return writer;
    }

    /** The lock has a file of its own, because a process loses it by closing any descriptor of the locked file. */
    private static OutputStream openLocked(Path folder) throws IOException {
        PrivateFiles.createFolders(folder);
        FileChannel lock = PrivateFiles.open(folder.resolve("lock"), StandardOpenOption.WRITE);
        try {
            if (lock.tryLock() == null) {
                throw new IOException("another Reins has it open");
            }
            var journal = Channels.newOutputStream(
                    PrivateFiles.open(folder.resolve("journal.jsonl"), StandardOpenOption.APPEND));
            return new BufferedOutputStream(journal) {
                @Override
                public void close() throws IOException {
                    try (lock) {
                        super.close();
                    }
                }
            };
        } catch (IOException e) {
            lock.close();
            throw e;
        }
    }

    /** Waits until all is written. */
    @Override
    public void close() {
        writers.forEach(JournalWriter::finish);
    }
}
