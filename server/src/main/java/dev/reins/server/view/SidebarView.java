package dev.reins.server.view;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.json.Json;
import dev.reins.client.model.Activity;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Capability;
import dev.reins.client.model.SessionSummary;
import dev.reins.sessions.host.Hosted;
import dev.reins.sessions.host.Roster;
import dev.reins.sessions.host.Shelf;
import dev.reins.store.history.Launch;
import dev.reins.store.history.SavedSession;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The list of sessions, live and saved. */
public final class SidebarView {
    private SidebarView() {}

    /**
     * The rows by their ids: every live or pinned session, and the latest of the others.
     *
     * @param archived whether those others are the archived ones
     */
    public static Json of(Roster roster, Shelf shelf, boolean archived, int most) {
        Map<String, Json> rows = new LinkedHashMap<>();
        for (Hosted hosted : roster.all()) {
            rows.putIfAbsent(hosted.id(), row(hosted, shelf.item(hosted.id()), shelf));
        }
        int wanted = 0;
        for (Shelf.Item item : shelf.items()) {
            SavedSession saved = item.session();
            boolean elsewhere = shelf.isElsewhere(saved.id());
            boolean listed = (!saved.empty() || saved.pinned()) && saved.archived() == archived;
            if (!rows.containsKey(saved.id()) && (elsewhere || (listed && (saved.pinned() || wanted++ < most)))) {
                rows.put(saved.id(), row(null, item, shelf));
            }
        }
        return Json.object("rows", rows, "more", wanted > most, "revision", shelf.revision());
    }

    /** One of the two is given. */
    public static Json row(@Nullable Hosted hosted, Shelf.@Nullable Item item, Shelf shelf) {
        SavedSession saved = item == null ? null : item.session();
        Json row = hosted != null ? live(hosted) : saved(requireNonNull(item), shelf);
        if (saved != null && saved.header().agent().id() != null) {
            // A live session's plan has the name from before any renaming.
            row = row.with("agent", Launch.brief(saved.agent()));
        }
        String cwd = row.get("cwd").string("");
        String home = item == null ? cwd : item.home();
        return row.with(
                        "title",
                        saved == null || saved.title().isBlank() ? "New session" : Texts.line(saved.title(), 200))
                .with("home", Texts.place(home))
                .with("branch", item == null ? null : item.branch())
                .with("saved", saved != null)
                .with("pinned", saved != null && saved.pinned())
                .with("archived", saved != null && saved.archived())
                .with("unread", saved != null && saved.unread());
    }

    /** A session that only its agent has. */
    public static Json importable(SessionSummary session) {
        String title = Texts.line(requireNonNullElse(session.title(), ""), 200);
        return Json.object(
                "id",
                session.id(),
                "title",
                title.isBlank() ? Texts.line(session.id(), 200) : title,
                "time",
                session.updatedAt() == null ? null : session.updatedAt().toEpochMilli());
    }

    /** Its time stands still during a turn, so that sessions at work do not keep changing places. */
    private static Json live(Hosted hosted) {
        AgentInfo agent = hosted.link().agent();
        String state = hosted.problem() != null || !hosted.questions().isEmpty()
                ? hosted.questions().isEmpty() ? "trouble" : "waiting"
                : switch (hosted.phase()) {
                    case STARTING -> "starting";
                    case LOST, FAILED -> "trouble";
                    case OPEN -> state(hosted.activity());
                };
        return Json.object(
                "id", hosted.id(),
                "cwd", hosted.plan().cwd().toString(),
                "agent", Launch.brief(hosted.plan().agentName(agent)),
                "state", state,
                "live", true,
                "owned", hosted.isOwned(),
                "deletable", hosted.phase() == Hosted.Phase.OPEN && agent != null && agent.supports(Capability.DELETE),
                "turns", hosted.turnsEnded(),
                "time", hosted.usedAt().toEpochMilli());
    }

    private static Json saved(Shelf.Item item, Shelf shelf) {
        SavedSession saved = item.session();
        boolean elsewhere = shelf.isElsewhere(saved.id());
        return Json.object(
                "id", saved.id(),
                "cwd", saved.header().cwd(),
                "agent", Launch.brief(saved.agent()),
                "state", elsewhere ? state(shelf.follow(item).reading().state().activity()) : "idle",
                "elsewhere", elsewhere,
                "time", saved.updatedAt().toEpochMilli());
    }

    private static String state(Activity activity) {
        return activity == Activity.NEEDS_USER ? "waiting" : activity == Activity.RUNNING ? "working" : "idle";
    }
}
