package dev.reins.server.calls;

import dev.reins.automation.audit.AuditEntry;
import dev.reins.automation.audit.AuditEntry.AuditEntryType;
import dev.reins.automation.audit.Auditor;
import dev.reins.client.json.Json;
import dev.reins.diagnostics.frames.FrameCapture;
import dev.reins.diagnostics.frames.FrameLog;
import dev.reins.diagnostics.frames.FrameQuery;
import dev.reins.diagnostics.frames.RecordedFrame;
import dev.reins.present.wording.HiddenText;
import dev.reins.server.view.PageJson.Inline;
import dev.reins.server.view.PageText;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.inventory.Inventory;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.undo.Audit;
import dev.reins.store.journal.RecordingFile;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls that give a session's audit trail, inventory and frames. Any thread may use it. */
final class InspectionCalls {
    record AuditLines(int skipped, List<AuditLine> acts) {}

    record AuditLine(
            Instant time,
            int turn,
            AuditEntryType type,
            String text,
            String details,
            boolean flagged,
            @Nullable String answer) {}

    record RuntimeFacts(
            @Inline Inventory inventory,
            List<String> directories,
            @Nullable String agentSession) {}

    record FramesArgs(String filter, @Nullable Integer before) {}

    record FramePage(List<FrameLine> frames, int total, boolean more) {}

    record FrameLine(
            int number,
            @Nullable Instant time,
            RecordedFrame.FrameSender from,
            RecordedFrame.RecordKind kind,
            String subject,
            String summary,
            @Nullable Long latencyMs,
            List<String> forgiven,
            boolean problem) {}

    record FrameArgs(int number) {}

    record FrameSource(String text) {}

    private static final int MAX_ACTS = 2000;
    private static final int PAGE = 200;
    private static final int MAX_TEXT = 200_000;
    private static final int KEPT_RECORDINGS = 2;

    private record OpenRecording(RecordingFile recording, FrameCapture capture, FrameLog log) {}

    private final CallContext context;
    private final LinkedHashMap<String, OpenRecording> recent = new LinkedHashMap<>();

    InspectionCalls(CallContext context) {
        this.context = context;
    }

    void addTo(CallTable calls) {
        calls.shared.add("activity", AuditLines.class, this::activity);
        calls.ownerSession.add("inventory", RuntimeFacts.class, this::inventory);
        calls.ownerSession.add("frames", FramesArgs.class, FramePage.class, this::frames);
        calls.ownerSession.add("frames.text", FrameArgs.class, FrameSource.class, this::frame);
    }

    private AuditLines activity(PageCall call) {
        Auditor auditor = Audit.read(context.workbench(), call.saved());
        List<AuditEntry> acts = auditor.trail();
        int skipped = Math.max(0, acts.size() - MAX_ACTS);
        List<AuditLine> lines =
                acts.stream().skip(skipped).map(act -> line(act, auditor)).toList();
        return new AuditLines(skipped, lines);
    }

    private static AuditLine line(AuditEntry act, Auditor auditor) {
        String text = PageText.cut(HiddenText.counted(act.text()), act.type() == AuditEntryType.PROMPT ? 300 : 4000);
        String answer = act.type() == AuditEntryType.END ? PageText.line(auditor.answer(act.turn()), 300) : null;
        return new AuditLine(
                act.time(), act.turn(), act.type(), text, PageText.cut(act.details(), 1000), act.flagged(), answer);
    }

    /** For a session that is not live, what it would be resumed with. */
    private RuntimeFacts inventory(PageCall call) {
        SessionController live = call.findLive();
        Inventory inventory = live != null ? live.inventory() : planned(call.resumePlan());
        List<String> directories = inventory.directories().stream()
                .map(path -> context.workbench().environment().fromHome(path.toString()))
                .toList();
        String agentSession = live == null ? null : live.status().agentSessionId();
        return new RuntimeFacts(inventory, directories, agentSession);
    }

    private Inventory planned(SessionPlan plan) {
        return Inventory.take(plan, null, null, plan.sandboxMode(), List.of(), context.workbench());
    }

    /** The latest that pass the filter, or those before a number. */
    private FramePage frames(PageCall call, FramesArgs args) {
        FrameQuery filter = new FrameQuery(args.filter());
        FrameLog log = log(call);
        Deque<FrameLine> found = new ArrayDeque<>();
        int next = args.before() != null ? Math.min(log.last(), args.before() - 1) : log.last();
        for (; next >= log.first() && found.size() < PAGE; next--) {
            RecordedFrame frame = log.get(next);
            if (frame != null && filter.test(frame)) {
                found.addFirst(line(frame));
            }
        }
        return new FramePage(List.copyOf(found), log.last(), next >= log.first());
    }

    private static FrameLine line(RecordedFrame it) {
        Long latency = it.latency() == null ? null : it.latency().toMillis();
        return new FrameLine(
                it.number(),
                it.time(),
                it.from(),
                it.kind(),
                it.subject(),
                it.summary(),
                latency,
                it.forgiven(),
                it.isProblem());
    }

    private FrameSource frame(PageCall call, FrameArgs args) {
        RecordedFrame frame = log(call).get(args.number());
        String text = frame == null ? "" : frame.text();
        Json json = frame == null || text.length() > MAX_TEXT ? Json.ABSENT : frame.json();
        return new FrameSource(PageText.cut(json.isObject() ? PageText.indented(json, 0) : text, MAX_TEXT));
    }

    private synchronized FrameLog log(PageCall call) {
        String id = call.saved().id();
        OpenRecording frames = recent.get(id);
        if (frames == null) {
            FrameLog log = new FrameLog(200_000, 64L << 20);
            RecordingFile recording = new RecordingFile(context.history().journal(id));
            frames = new OpenRecording(recording, new FrameCapture(context.masker(), log::add), log);
        }
        recent.putLast(id, frames);
        if (recent.size() > KEPT_RECORDINGS) {
            recent.pollFirstEntry();
        }
        frames.recording().read(frames.capture());
        frames.capture().finish();
        return frames.log();
    }
}
