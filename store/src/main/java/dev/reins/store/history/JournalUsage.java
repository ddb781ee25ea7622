package dev.reins.store.history;

import dev.reins.client.UsageMeter;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.client.model.UsageTotal;
import dev.reins.store.journal.JournalReader;
import dev.reins.store.outcome.UsageJson;
import java.time.Instant;
import java.util.function.BiConsumer;

/** Adds up what a journal's session has spent. The records that a copy took from its original count only there. One thread owns it. */
final class JournalUsage implements JournalReader.Visitor {
    private final UsageMeter meter;
    private final BiConsumer<Instant, UsageTotal> reports;
    private UsageTotal total;
    /** The time of a copy's first header, which its inherited records are older than; 0 for any other session. */
    private long copiedAt;

    /** Goes on from what {@link #toJson} gave, or afresh from any other value. {@code reports} gets what each record adds. */
    JournalUsage(Json saved, BiConsumer<Instant, UsageTotal> reports) {
        this.reports = reports;
        meter = new UsageMeter(saved.get("meter"));
        total = UsageJson.read(saved);
        copiedAt = saved.get("copied_at").integer(0);
    }

    Json toJson() {
        return UsageJson.of(total).with("meter", meter.toJson()).with("copied_at", copiedAt);
    }

    UsageTotal total() {
        return total;
    }

    @Override
    public void header(Json line) {
        if (copiedAt == 0 && line.get("origin").isObject()) {
            copiedAt = line.get("time").integer(0);
        }
    }

    @Override
    public void record(Traffic record) {
        UsageTotal added = meter.add(record);
        if (added != null && record.time().toEpochMilli() >= copiedAt) {
            total = total.plus(added);
            reports.accept(record.time(), added);
        }
    }
}
