package dev.reins.store.history;

import dev.reins.client.conventions.AcpMethods;
import dev.reins.client.conventions.RoomMethods;
import dev.reins.client.conventions.UpdateKinds;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.client.model.UsageTotal;
import dev.reins.client.system.PrivateFiles;
import dev.reins.client.transport.Transport;
import dev.reins.store.history.Journal.JournalStart;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.journal.JournalLines;
import dev.reins.store.journal.JournalReader;
import dev.reins.store.journal.JournalWriter;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Appends one session's records to its {@link JournalFile}, keeps their summary, and syncs the file when a turn ends. The
 * writer's thread owns it.
 *
 * <p>It also bounds what waits for a disk that fails. Past {@link #MAX_UNWRITTEN_BYTES} it leaves out the agent's output, and
 * past twice that all the rest of the session. So the journal never has a gap in its turns, which would renumber those behind it.
 */
final class JournalAppender implements JournalWriter.JournalTarget {
    static final int MAX_UNWRITTEN_BYTES = Math.min(16 << 20, Transport.MAX_FRAME_BYTES / 2);
    private static final long RETRY_NANOS = Duration.ofMillis(250).toNanos();

    /** How often an idle session looks whether its file is still there. */
    private static final long CHECK_NANOS = Duration.ofSeconds(2).toNanos();

    private final SessionFolder folder;
    private final JournalFile file;
    private final OutputStream out;
    private final Json header;
    private final JournalStart start;
    private final ProcessEnvironment environment;
    private JournalSummary summary = new JournalSummary(Json.ABSENT);
    /** The summary's, for other threads. */
    private volatile UsageTotal usage = UsageTotal.NONE;

    private long lastTry;
    private boolean inTurn;
    private boolean turnEnded;
    private boolean skipsOutput;
    private boolean stopped;

    JournalAppender(
            SessionFolder folder, JournalFile file, Json header, JournalStart start, ProcessEnvironment environment) {
        this.folder = folder;
        this.file = file;
        this.out = new BufferedOutputStream(file, JournalWriter.BUFFER_BYTES);
        this.header = header;
        this.start = start;
        this.environment = environment;
    }

    /** The record that a session has had at least so many turns, even if its journal lacks the last of them. */
    static Traffic lastTurn(Instant time, int turn) {
        return Traffic.event(time, Json.object("type", "last_turn", "turn", turn));
    }

    /** What the session had spent by the last flush. Any thread may ask. */
    UsageTotal usage() {
        return usage;
    }

    @Override
    public void begin() throws IOException {
        if (file.isSaved()) {
            summary = SessionMetadata.read(folder.metadata()).summary();
            summary = summary.bytes() <= folder.journal().length() ? summary : new JournalSummary(Json.ABSENT);
            summary.completeFrom(folder.journal().toPath());
            JournalReader.read(folder.journal().toPath(), summary.bytes(), Long.MAX_VALUE, summary);
        }
        Instant now = environment.clock().instant();
        summary.header(JournalLines.writeHeader(now, header, out));
        out.flush();
        if (start.copied() != null) {
            JournalReader.read(start.copied(), 0, start.copiedBytes(), this::write);
        }
        if (start.lastTurn() > 0) {
            write(lastTurn(now, start.lastTurn()));
        }
    }

    @Override
    public void write(Traffic record) throws IOException {
        long waiting = file.isFailing() ? file.unwrittenBytes() + record.text().length() : 0;
        if (stopped) {
            return;
        } else if (waiting > MAX_UNWRITTEN_BYTES && isOutput(record)) {
            if (!skipsOutput) {
                skipsOutput = true;
                reportLoss(record, "Some of the agent's output from here on is not saved");
            }
        } else if (waiting > 2L * MAX_UNWRITTEN_BYTES) {
            stopped = true;
            reportLoss(record, "Nothing more is saved until the session is opened again");
        } else {
            append(record);
        }
    }

    private void append(Traffic record) throws IOException {
        JournalLines.write(record, out);
        summary.record(record);
        followTurn(record);
    }

    private void reportLoss(Traffic first, String loss) throws IOException {
        String text = loss + ", because too much was waiting for the disk.";
        environment.warn(text);
        Json notice = Json.object("sessionUpdate", "notice", "severity", "warning", "title", text);
        append(Traffic.event(first.time(), Json.object("type", "update", "update", notice)));
    }

    /** Whether the turns, their prompts and their decisions are the same without a record. */
    private static boolean isOutput(Traffic record) {
        Json json = record.json();
        Json update = (record.source() == Traffic.Source.REINS ? json : json.get("params")).get("update");
        boolean writes = AcpMethods.WRITE_TEXT_FILE.equals(json.get("method").string());
        Json result = json.get("result");
        boolean reads = result.get("output").isString() || result.get("content").isString();
        return json.isAbsent()
                || (update.hasValue() && UpdateKinds.isOutput(update))
                || (record.source() == Traffic.Source.AGENT && writes)
                || (record.source() == Traffic.Source.CLIENT && reads);
    }

    /** An error may be that of another call, so the turn stays open, and is synced again when it ends. */
    private void followTurn(Traffic record) {
        Json json = record.json();
        Json update = json.get("params").get("update");
        if (!inTurn) {
            inTurn = JournalSummary.beginsTurn(record);
        } else if (update.isAbsent() || update.get("state").hasValue()) {
            inTurn = !json.at("result", "stopReason").hasValue()
                    && !"idle".equals(update.get("state").string())
                    && !RoomMethods.TURN_COMPLETE.equals(json.get("event").string())
                    && !"detached".equals(json.get("type").string());
            boolean failed = record.source() != Traffic.Source.CLIENT
                    && json.get("error").hasValue();
            turnEnded |= !inTurn || failed;
        }
    }

    @Override
    public long flush(boolean awaited) throws IOException {
        out.flush();
        usage = summary.usage();
        if (turnEnded) {
            turnEnded = false;
            file.syncSoon();
        }
        if (awaited || !file.isFailing() || System.nanoTime() - lastTry >= RETRY_NANOS) {
            lastTry = System.nanoTime();
            file.save();
        }
        skipsOutput &= file.isFailing();
        return file.isFailing() ? RETRY_NANOS : CHECK_NANOS;
    }

    @Override
    public void end(@Nullable IOException failure) {
        try (file) {
            if (failure != null) {
                environment.warn("The session goes on unsaved: " + PrivateFiles.cause(failure) + ".");
            } else if (!file.isFailing()) {
                summary.setBytes(folder.journal().length());
                folder.saveSummary(summary);
            } else if (file.isSaved() && file.unwrittenBytes() > 0) {
                environment.warn("The end of the session " + SavedSession.shortId(folder.id())
                        + " is lost, because saving did not work again before it was closed.");
            }
        }
    }
}
