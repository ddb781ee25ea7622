package dev.reins.server.view;

import static java.util.Objects.requireNonNull;

import dev.reins.client.model.Activity;
import dev.reins.client.model.Capability;
import dev.reins.server.view.PageJson.Inline;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.host.SavedSessionIndex;
import dev.reins.sessions.host.SavedSessionIndex.IndexEntry;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.history.SavedSession;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the list of sessions, live and saved. */
public record SidebarView(SessionHost host, SavedSessionIndex index) {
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

    /**
     * The rows by their ids: every live or pinned session, and the latest of the others.
     *
     * @param archived whether those others are the archived ones
     */
    public SessionList list(boolean archived, int most) {
        Map<String, ListedSession> rows = new LinkedHashMap<>();
        for (SessionController live : host.sessions()) {
            rows.putIfAbsent(live.id(), row(live.status(), index.item(live.id())));
        }
        int wanted = 0;
        for (IndexEntry item : index.items()) {
            SavedSession saved = item.session();
            boolean elsewhere = index.isElsewhere(saved.id());
            boolean listed = (!saved.empty() || saved.pinned()) && saved.archived() == archived;
            if (!rows.containsKey(saved.id()) && (elsewhere || (listed && (saved.pinned() || wanted++ < most)))) {
                rows.put(saved.id(), row(null, item));
            }
        }
        return new SessionList(rows, wanted > most, index.revision());
    }

    public static @Nullable SessionStatus statusOf(@Nullable SessionController session) {
        return session == null ? null : session.status();
    }

    /** One of the two is given. */
    public ListedSession row(@Nullable SessionStatus live, @Nullable IndexEntry item) {
        SavedSession saved = item == null ? null : item.session();
        ListedStatus status = live != null ? live(live, saved) : saved(requireNonNull(item));
        String title = saved == null || saved.title().isBlank() ? "New session" : PageText.line(saved.title(), 200);
        String home = host.workbench().environment().fromHome(item == null ? status.cwd() : item.home());
        String branch = item == null ? null : item.branch();
        boolean pinned = saved != null && saved.pinned();
        boolean archived = saved != null && saved.archived();
        boolean unread = saved != null && saved.unread();
        return new ListedSession(status, title, home, branch, saved != null, pinned, archived, unread);
    }

    /** Its time stands still during a turn, so that sessions at work do not keep changing places. */
    private static ListedStatus live(SessionStatus live, @Nullable SavedSession saved) {

        // A live session's plan has the name from before any renaming.
        String name = saved != null && saved.header().agent().id() != null ? saved.agent() : live.agentName();
        String agent = AgentIdentity.withoutScope(name);
        long time = live.usedAt().toEpochMilli();
        boolean owned = live.face() == Face.PAGE;
        boolean deletable = live.phase().isOpen() && live.supports(Capability.DELETE);
        String cwd = live.cwd().toString();
        return new ListedStatus(
                live.id(), cwd, agent, state(live), time, live.turnsEnded(), true, owned, deletable, false);
    }

    private ListedStatus saved(IndexEntry item) {
        SavedSession saved = item.session();
        boolean elsewhere = index.isElsewhere(saved.id());
        ListedState state =
                elsewhere ? state(index.follow(item).reading().state().activity()) : ListedState.IDLE;
        String agent = AgentIdentity.withoutScope(saved.agent());
        long time = saved.updatedAt().toEpochMilli();
        return new ListedStatus(
                saved.id(), saved.header().cwd(), agent, state, time, null, false, false, false, elsewhere);
    }

    private static ListedState state(SessionStatus live) {
        if (!live.questions().isEmpty()) {
            return ListedState.WAITING;
        }
        return switch (live.phase()) {
            case STARTING -> live.problem() == null ? ListedState.STARTING : ListedState.TROUBLE;
            case OPEN, RECONNECTING -> live.problem() == null ? state(live.activity()) : ListedState.TROUBLE;
            case LOST, FAILED -> ListedState.TROUBLE;
        };
    }

    private static ListedState state(Activity activity) {
        return activity == Activity.NEEDS_USER
                ? ListedState.WAITING
                : activity == Activity.RUNNING ? ListedState.WORKING : ListedState.IDLE;
    }
}
