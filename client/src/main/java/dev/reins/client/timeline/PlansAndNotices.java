package dev.reins.client.timeline;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.dialect.Contents;
import dev.reins.client.dialect.FieldReader;
import dev.reins.client.dialect.Patch;
import dev.reins.client.dialect.ValueReaders;
import dev.reins.client.json.Json;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.Status;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the entries of plans, notices, summaries and compactions. */
final class PlansAndNotices {
    private static final class CompactionDraft implements Entries.EntryDraft {
        final String id;
        final ContentBuffer blocks = new ContentBuffer();
        Status status = Status.IN_PROGRESS;

        @Nullable
        String error;

        CompactionDraft(String id) {
            this.id = id;
        }

        @Override
        public Entry entry() {
            return new Entry.Compaction(id, status, blocks.content(), error);
        }
    }

    private final Conversation owner;
    private List<Entry.Plan.Step> legacySteps = List.of();

    PlansAndNotices(Conversation owner) {
        this.owner = owner;
    }

    /** A v1 plan has no id, so each turn that changes it gets one of its own. */
    void legacyPlan(Json update) {
        List<Entry.Plan.Step> steps = owner.reader.list(update, "entries", ValueReaders::step);
        if (steps.equals(legacySteps)) {
            owner.turns.showedActivity();
            return;
        }
        legacySteps = steps;
        owner.turns.showedContent();
        owner.entries.put(new Entry.Plan("plan#turn" + owner.turns.exchange(), steps, null, null));
    }

    void plan(Json plan) {
        String id = planId(plan);
        owner.turns.showedContent();
        FieldReader reader = owner.reader;
        Entry entry = switch (reader.text(plan, "type", "items")) {
            case "items" -> new Entry.Plan(id, reader.list(plan, "entries", ValueReaders::step), null, null);
            case "markdown" ->
                new Entry.Plan(id, List.of(), reader.text(plan, "content", ""), reader.text(plan, "path"));
            default -> new Entry.Unknown(id, plan);
        };
        owner.entries.put(entry);
    }

    void removePlan(Json update) {
        owner.entries.remove(planId(update));
    }

    private String planId(Json holder) {
        return "plan:" + requireNonNullElse(owner.reader.id(holder, "planId"), "");
    }

    void notice(Json update) {
        String severity = owner.reader.text(update, "severity", "info");
        notice(severity, owner.reader.text(update, "title", ""), owner.reader.text(update, "description"));
    }

    /** A notice is never history, so listeners hear of it during a replay too. */
    void notice(String severity, String title, @Nullable String description) {
        Entry notice = new Entry.Notice(owner.entries.freshId("notice"), severity, title, description);
        owner.entries.add(notice.id(), () -> notice);
        owner.emit(new Event.EntryChanged(owner.id(), notice));
    }

    void summary(Json update) {
        int turn = (int) update.get("turn").integer(0);
        owner.entries.put(new Entry.Summary("summary#turn" + turn, turn, owner.reader.text(update, "text", "")));
    }

    void compaction(Json update) {
        CompactionDraft draft = findCompaction(update, false);
        Patch patch = new Patch(owner.reader, update, true);
        draft.status = new Status(patch.text("status", draft.status.value(), Status.IN_PROGRESS.value()));
        draft.error = patch.text("error", draft.error);
        List<Content> summary = patch.list("summary", Contents::read);
        if (summary != null) {
            draft.blocks.replace(summary);
        }
        owner.entries.changed(draft);
    }

    void compactionChunk(Json update) {
        CompactionDraft draft = findCompaction(update, true);
        owner.entries.append(draft.id, draft.blocks, update);
    }

    private CompactionDraft findCompaction(Json update, boolean announce) {
        owner.turns.showedContent();
        String id = "compaction:" + requireNonNullElse(owner.reader.id(update, "compactionId"), "");
        return owner.entries.draftOrAdd(id, CompactionDraft.class, CompactionDraft::new, announce);
    }
}
