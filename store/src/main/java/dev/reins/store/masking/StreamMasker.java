package dev.reins.store.masking;

import static java.util.Objects.requireNonNull;

import dev.reins.client.model.Traffic;
import dev.reins.store.masking.RecordOrder.OrderedRecord;
import dev.reins.store.masking.RecordOrder.OrderingEffect;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Masks a series of records, in which a secret may be cut across the chunks of a text.
 *
 * <p>A chunk whose end may be the start of a secret is <i>held</i>, with all that follows it. The next chunk usually settles
 * the doubt, and the records go on in their order, unchanged unless they had a secret. If none comes in time, {@link #flush}
 * passes on everything but the doubtful end, which <i>waits</i> as a chunk of its own: for the rest of its text, or for a record
 * that may not overtake it ({@link RecordOrder}). So the records give the same session as those that came in, less the secrets.
 *
 * <p>One thread uses it at a time, and calls {@link #tick} when that is due. {@link LiveMasker} brings its own timer.
 */
public final class StreamMasker implements Consumer<Traffic> {
    /** With the journal's own delay, this stays well within the 100 ms in which a record has to be written. */
    private static final long HOLD_NANOS = TimeUnit.MILLISECONDS.toNanos(40);

    private static final int MAX_HELD = 1024;
    private static final int MAX_HELD_CHARS = 256 << 10;
    private static final int MAX_STREAMS = 256;

    /** A record that has not been passed on. Unless it is a chunk, it is masked already. */
    private static final class HeldRecord {
        final OrderedRecord step;
        final @Nullable TextStream stream;

        @Nullable
        ChunkRecord chunk;

        boolean timed;
        long due;

        /** It has been through a flush. */
        boolean waits;

        /** Its place among the conversation's entries is not taken yet. */
        boolean startsEntry;

        HeldRecord(OrderedRecord step, @Nullable ChunkRecord chunk, @Nullable TextStream stream) {
            this.step = step;
            this.chunk = chunk;
            this.stream = stream;
            this.startsEntry = step.effect() == OrderingEffect.ADDS_ENTRY;
        }
    }

    private final Masker masker;
    private final Consumer<Traffic> out;
    private final RecordOrder order = new RecordOrder();
    private final Map<String, TextStream> streams = new HashMap<>();
    private final Deque<HeldRecord> held = new ArrayDeque<>();

    /** What has come since the queue was last empty or flushed. */
    private int heldRecords;

    private long heldChars;

    public StreamMasker(Masker masker, Consumer<Traffic> out) {
        this.masker = masker;
        this.out = out;
    }

    @Override
    public void accept(Traffic traffic) {
        ChunkRecord chunk = ChunkRecord.of(traffic);
        if (chunk != null
                && held.isEmpty()
                && (streams.isEmpty() || !streams.containsKey(chunk.stream()))
                && TextStream.isClosed(chunk.text(), masker)) {
            order.skip(chunk);
            out.accept(chunk.with(masker.text(chunk.text()), masker));
            return;
        }
        // Masking a record can teach the masker a secret, which the very next chunk may hold.
        OrderedRecord step = order.next(chunk == null ? masker.traffic(traffic) : traffic, chunk);
        held.add(new HeldRecord(step, chunk, chunk == null ? null : append(chunk)));
        heldRecords++;
        heldChars += traffic.text().length();
        while (!held.isEmpty() && isDecided(held.getFirst())) {
            pass(held.removeFirst());
        }
        if (held.isEmpty()) {
            heldRecords = 0;
            heldChars = 0;
        }
        // A room's peer comes in at a local event: up to there it is read the journal, and then it listens. Flushing
        // makes both cut the text at the same place.
        boolean event = traffic.source() == Traffic.Source.REINS && chunk == null;
        boolean turn = step.effect() == OrderingEffect.ENDS_TURN;
        if (event || turn || heldRecords > MAX_HELD || heldChars > MAX_HELD_CHARS) {
            flush();
        }
        if (turn || streams.size() > MAX_STREAMS) {
            streams.entrySet()
                    .removeIf(each -> each.getValue().isDrained() && !(turn && outlivesTurn(each.getKey(), step)));
        }
    }

    /** A command may go on printing, and another session has its own turns. */
    private static boolean outlivesTurn(String stream, OrderedRecord end) {
        return stream.contains("\nterminal\n") || end.spared().contains(stream.substring(0, stream.indexOf('\n')));
    }

    private TextStream append(ChunkRecord chunk) {
        TextStream stream = streams.computeIfAbsent(chunk.stream(), _ -> new TextStream(masker));
        stream.append(chunk.text());
        return stream;
    }

    private static boolean isDecided(HeldRecord record) {
        return record.chunk == null
                || record.stream == null
                || record.stream.decided() >= record.chunk.text().length();
    }

    private void pass(HeldRecord record) {
        ChunkRecord chunk = record.chunk;
        if (chunk == null || record.stream == null) {
            out.accept(record.step.traffic());
            return;
        }
        out.accept(chunk.with(record.stream.take(chunk.text().length()), masker));
        if (record.stream.isClosed()) {
            streams.remove(chunk.stream(), record.stream);
        }
    }

    /**
     * Flushes if a record has been held for long enough.
     *
     * @return the nanoseconds after which to call it again, or 0 if it is not needed before the next record
     */
    public long tick(long nanoTime) {
        HeldRecord oldest = null;
        for (HeldRecord record : held) {
            if (!record.timed) {
                record.timed = true;
                record.due = nanoTime + HOLD_NANOS;
            }
            oldest = oldest == null && !record.waits ? record : oldest;
        }
        if (oldest != null && oldest.due - nanoTime <= 0) {
            flush();
            return 0;
        }
        return oldest == null ? 0 : oldest.due - nanoTime;
    }

    /** Whether anything is held or waits. */
    boolean isHolding() {
        return !held.isEmpty();
    }

    /** Passes on all but the ends that may be the start of a secret. */
    public void flush() {
        List<HeldRecord> waiting = new ArrayList<>();
        while (!held.isEmpty()) {
            HeldRecord record = held.removeFirst();
            ChunkRecord chunk = record.chunk;
            TextStream stream = record.stream;
            if (chunk == null
                    || stream == null
                    || stream.harmless() >= chunk.text().length()) {
                pass(record);
            } else if (isEnded(record, chunk)) {
                stream.giveUp();
                pass(record);
            } else {
                passHarmlessPart(record, chunk, stream);
                record.waits = true;
                waiting.add(record);
            }
        }
        held.addAll(waiting);
        heldRecords = 0;
        heldChars = 0;
    }

    /** Whether a record that is held behind this one may not overtake it. A command's last chunk may be its end too. */
    private boolean isEnded(HeldRecord record, ChunkRecord chunk) {
        for (HeldRecord later : held) {
            boolean sameMessage = !chunk.isOutput() && Objects.equals(later.stream, record.stream);
            if (!sameMessage && later.step.ends(chunk, record.startsEntry)) {
                return true;
            }
        }
        return chunk.isOutput() && !record.waits && record.step.ends(chunk, false);
    }

    /** Even with no text, a chunk of output may announce its terminal, or say more about its tool. */
    private void passHarmlessPart(HeldRecord record, ChunkRecord chunk, TextStream stream) {
        int harmless = stream.harmless();
        if (harmless > 0
                || (!record.waits && (chunk.kind().equals("terminal") || (chunk.isOutput() && record.startsEntry)))) {
            out.accept(chunk.with(stream.take(harmless), masker));
            record.chunk = chunk.from(harmless);
            record.startsEntry = false;
        }
    }

    /** Passes on everything, as no more is expected. If more comes all the same, the rest of a secret is still masked. */
    public void finish() {
        while (!held.isEmpty()) {
            HeldRecord record = held.removeFirst();
            if (record.stream != null && !isDecided(record)) {
                record.stream.giveUp();
            }
            pass(record);
        }
    }

    /** Takes over where another is, just after its {@link #flush}. What waits there will be passed on by both. */
    public void goOnFrom(StreamMasker other) {
        order.goOnFrom(other.order);
        other.streams.forEach((name, stream) -> streams.put(name, stream.copy()));
        for (HeldRecord record : other.held) {
            ChunkRecord chunk = requireNonNull(record.chunk);
            held.add(new HeldRecord(record.step, chunk, streams.get(chunk.stream())));
            held.getLast().waits = true;
            held.getLast().startsEntry = record.startsEntry;
        }
    }
}
