package dev.reins.server.calls;

import dev.reins.automation.audit.Act;
import dev.reins.automation.audit.Auditor;
import dev.reins.automation.report.ModelJson;
import dev.reins.client.json.Json;
import dev.reins.diagnostics.frames.Capture;
import dev.reins.diagnostics.frames.Filter;
import dev.reins.diagnostics.frames.Frame;
import dev.reins.diagnostics.frames.FrameLog;
import dev.reins.present.wording.Unseen;
import dev.reins.server.view.Texts;
import dev.reins.sessions.host.Hosted;
import dev.reins.sessions.inventory.Inventory;
import dev.reins.sessions.plan.OpenSession;
import dev.reins.sessions.plan.Plan;
import dev.reins.sessions.undo.Audit;
import dev.reins.store.journal.Recording;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;

/** The audit trail, the inventory and the frames of a session. Any thread may use it. */
final class InspectionCalls {
    private static final int MAX_ACTS = 2000;
    private static final int PAGE = 200;
    private static final int MAX_TEXT = 200_000;
    private static final int KEPT_RECORDINGS = 2;

    private record Frames(Recording recording, Capture capture, FrameLog log) {}

    private final Office office;
    private final LinkedHashMap<String, Frames> recent = new LinkedHashMap<>();

    InspectionCalls(Office office) {
        this.office = office;
    }

    void addTo(Calls calls) {
        calls.forSession("activity", this::activity);
        calls.forOwner("inventory", this::inventory);
        calls.forOwner("frames", this::frames);
        calls.forOwner("frames.text", this::frame);
    }

    private Json activity(Call call) {
        Auditor auditor = Audit.read(office.workbench(), office.saved(call));
        List<Act> acts = auditor.acts();
        int skipped = Math.max(0, acts.size() - MAX_ACTS);
        return Json.object(
                "skipped",
                skipped,
                "acts",
                acts.stream()
                        .skip(skipped)
                        .map(act -> act.toJson()
                                .with(
                                        "text",
                                        Texts.cut(
                                                Unseen.counted(act.text()), act.type() == Act.Type.PROMPT ? 300 : 4000))
                                .with("details", Texts.cut(act.details(), 1000))
                                .with(
                                        "answer",
                                        act.type() == Act.Type.END
                                                ? Texts.line(auditor.answer(act.turn()), 300)
                                                : null))
                        .toList());
    }

    /** For a session that is not live, what it would be resumed with. */
    private Json inventory(Call call) {
        Hosted hosted = office.roster().find(call.session());
        OpenSession open = office.opened(call);
        Plan plan = hosted != null
                ? hosted.plan()
                : office.plan(office.usual().forSaved(office.saved(call).id(), null));
        Inventory inventory = Inventory.take(
                plan,
                hosted == null || hosted.link().agent() == null ? null : hosted.link(),
                open == null ? null : open.session(),
                office.workbench());
        return Json.object(
                "agent", ModelJson.of(inventory.agent()),
                "template", inventory.template(),
                "servers", ModelJson.of(inventory.mcpServers()),
                "directories",
                        inventory.directories().stream()
                                .map(path -> Texts.place(path.toString()))
                                .toList(),
                "providers", inventory.providers(),
                "approval", inventory.approval(),
                "rules", inventory.rules(),
                "reviewer", inventory.reviewer(),
                "helper", inventory.helper(),
                "secrets", inventory.secrets(),
                "degraded", inventory.degraded(),
                "agentSession", open == null ? null : open.session().id());
    }

    /** The latest that pass the filter, or those before a number. */
    private Json frames(Call call) {
        Filter filter = new Filter(call.text("filter"));
        FrameLog log = log(call);
        Deque<Json> found = new ArrayDeque<>();
        int next = call.args().get("before").isNumber() ? Math.min(log.last(), call.number("before") - 1) : log.last();
        for (; next >= log.first() && found.size() < PAGE; next--) {
            Frame frame = log.get(next);
            if (frame != null && filter.test(frame)) {
                found.addFirst(
                        frame.description().with("subject", frame.subject()).with("problem", frame.isProblem()));
            }
        }
        return Json.object("frames", found, "total", log.last(), "more", next >= log.first());
    }

    private Json frame(Call call) {
        Frame frame = log(call).get(call.number("number"));
        String text = frame == null ? "" : frame.text();
        Json json = frame == null || text.length() > MAX_TEXT ? Json.ABSENT : frame.json();
        return Json.object("text", Texts.cut(json.isObject() ? Texts.indented(json, 0) : text, MAX_TEXT));
    }

    private synchronized FrameLog log(Call call) {
        String id = office.saved(call).id();
        Frames frames = recent.get(id);
        if (frames == null) {
            FrameLog log = new FrameLog(200_000, 64L << 20);
            frames = new Frames(
                    new Recording(office.workbench().history().journal(id)),
                    new Capture(office.workbench().surroundings().masker(), log::add),
                    log);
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
