package dev.reins.server.view;

import static java.util.Objects.requireNonNull;

import dev.reins.client.model.Activity;
import dev.reins.client.model.AgentInfo;
import dev.reins.client.model.Capability;
import dev.reins.server.view.PageJson.Inline;
import dev.reins.sessions.host.Hosted;
import dev.reins.sessions.host.Roster;
import dev.reins.sessions.host.Shelf;
import dev.reins.store.history.Launch;
import dev.reins.store.history.SavedSession;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the list of sessions, live and saved. */
public final class SidebarView {
    /** The {@code revision} grows when any saved session changes. */
    public record SessionList(Map<String, ListedSession> rows, boolean more, long revision) {}

    public record ListedSession(
            @Inline ListedStatus status,
            String title,
            String home,
            @Nullable String branch,
            boolean saved,
            boolean pinned,
            boolean archived,
            boolean unread) {}

    /**
     * The part that comes from the agent if the session is live. It is {@code deletable} if that can delete its own
     * copy.
     */
    public record ListedStatus(
            String id,
            String cwd,
            String agent,
            ListedState state,
            long time,
            @Nullable Long turns,
            boolean live,
            boolean owned,
            boolean deletable,
            boolean elsewhere) {}

    public enum ListedState {
        IDLE,
        STARTING,
        WORKING,
        WAITING,
        TROUBLE
    }

    private SidebarView() {}

    /**
     * The rows by their ids: every live or pinned session, and the latest of the others.
     *
     * @param archived whether those others are the archived ones
     */
    public static SessionList of(Roster roster, Shelf shelf, boolean archived, int most) {
        Map<String, ListedSession> rows = new LinkedHashMap<>();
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
        return new SessionList(rows, wanted > most, shelf.revision());
    }

    /** One of the two is given. */
    public static ListedSession row(@Nullable Hosted hosted, Shelf.@Nullable Item item, Shelf shelf) {
        SavedSession saved = item == null ? null : item.session();
        ListedStatus status = hosted != null ? live(hosted, saved) : saved(requireNonNull(item), shelf);
        return new ListedSession(
                status,
                saved == null || saved.title().isBlank() ? "New session" : PageText.line(saved.title(), 200),
                PageText.place(item == null ? status.cwd() : item.home()),
                item == null ? null : item.branch(),
                saved != null,
                saved != null && saved.pinned(),
                saved != null && saved.archived(),
                saved != null && saved.unread());
    }

    /** Its time stands still during a turn, so that sessions at work do not keep changing places. */
    private static ListedStatus live(Hosted hosted, @Nullable SavedSession saved) {
        AgentInfo agent = hosted.link().agent();
        ListedState state = hosted.problem() != null || !hosted.questions().isEmpty()
                ? hosted.questions().isEmpty() ? ListedState.TROUBLE : ListedState.WAITING
                : switch (hosted.phase()) {
                    case STARTING -> ListedState.STARTING;
                    case LOST, FAILED -> ListedState.TROUBLE;
                    case OPEN -> state(hosted.activity());
                };
        // A live session's plan has the name from before any renaming.
        String name = saved != null && saved.header().agent().id() != null
                ? saved.agent()
                : hosted.plan().agentName(agent);
        return new ListedStatus(
                hosted.id(),
                hosted.plan().cwd().toString(),
                Launch.brief(name),
                state,
                hosted.usedAt().toEpochMilli(),
                hosted.turnsEnded(),
                true,
                hosted.isOwned(),
                hosted.phase() == Hosted.Phase.OPEN && agent != null && agent.supports(Capability.DELETE),
                false);
    }

    private static ListedStatus saved(Shelf.Item item, Shelf shelf) {
        SavedSession saved = item.session();
        boolean elsewhere = shelf.isElsewhere(saved.id());
        ListedState state =
                elsewhere ? state(shelf.follow(item).reading().state().activity()) : ListedState.IDLE;
        long time = saved.updatedAt().toEpochMilli();
        return new ListedStatus(
                saved.id(),
                saved.header().cwd(),
                Launch.brief(saved.agent()),
                state,
                time,
                null,
                false,
                false,
                false,
                elsewhere);
    }

    private static ListedState state(Activity activity) {
        return activity == Activity.NEEDS_USER
                ? ListedState.WAITING
                : activity == Activity.RUNNING ? ListedState.WORKING : ListedState.IDLE;
    }
}
