package dev.reins.server.view;

import static java.util.Objects.requireNonNull;

import dev.reins.client.conventions.Words;
import dev.reins.client.model.Activity;
import dev.reins.client.model.Capability;
import dev.reins.server.view.PageJson.Inline;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.host.SavedSessionIndex;
import dev.reins.sessions.host.SavedSessionIndex.IndexEntry;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.window.ReachableSessions;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.history.SavedSession;
import dev.reins.store.live.LiveEntry;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the list of sessions, live and saved. */
public record SidebarView(SessionHost host, ReachableSessions live, SavedSessionIndex index) {
    /** The {@code revision} grows when any saved session changes. */
    public record SessionList(Map<String, ListedSession> rows, boolean more, long revision) {}

    public record ListedSession(
            @Inline ListedStatus status,
            @Nullable String name,
            String title,
            String copyLabel,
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
            boolean deletable) {}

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
        for (SessionController own : host.sessions()) {
            rows.putIfAbsent(own.id(), row(own.status(), index.item(own.id())));
        }
        for (LiveEntry other : live.others()) {
            rows.putIfAbsent(other.id(), row(other(other), index.item(other.id())));
        }
        int wanted = 0;
        for (IndexEntry item : index.items()) {
            SavedSession saved = item.session();
            boolean listed = (!saved.empty() || saved.pinned()) && saved.archived() == archived;
            if (!rows.containsKey(saved.id()) && listed && (saved.pinned() || wanted++ < most)) {
                rows.put(saved.id(), row(saved(item), item));
            }
        }
        return new SessionList(rows, wanted > most, index.revision());
    }

    public static @Nullable SessionStatus statusOf(@Nullable SessionController session) {
        return session == null ? null : session.status();
    }

    /** One of the two is given. */
    public ListedSession row(@Nullable SessionStatus status, @Nullable IndexEntry item) {
        if (status != null) {
            return row(live(status, item == null ? null : item.session()), item);
        }
        LiveEntry other = live.other(requireNonNull(item).session().id());
        return row(other != null ? other(other) : saved(item), item);
    }

    private ListedSession row(ListedStatus status, @Nullable IndexEntry item) {
        SavedSession saved = item == null ? null : item.session();
        String title = saved == null || saved.title().isBlank() ? "New session" : PageText.line(saved.title(), 200);
        String home = host.workbench().environment().fromHome(item == null ? status.cwd() : item.home());
        String branch = item == null ? null : item.branch();
        boolean pinned = saved != null && saved.pinned();
        boolean archived = saved != null && saved.archived();
        boolean unread = saved != null && saved.unread();
        return new ListedSession(
                status,
                saved == null ? null : saved.name(),
                title,
                saved == null ? "" : saved.copyLabel(),
                home,
                branch,
                saved != null,
                pinned,
                archived,
                unread);
    }

    /** Its time stands still during a turn, so that sessions at work do not keep changing places. */
    private static ListedStatus live(SessionStatus live, @Nullable SavedSession saved) {

        // A live session's plan has the name from before any renaming.
        String name = saved != null && saved.header().agent().id() != null ? saved.agent() : live.agentName();
        String agent = AgentIdentity.withoutScope(name);
        long time = live.usedAt().toEpochMilli();
        boolean owned = live.face().hasPerson();
        boolean deletable = live.phase().isOpen() && live.supports(Capability.DELETE);
        String cwd = live.cwd().toString();
        return new ListedStatus(live.id(), cwd, agent, state(live), time, live.turnsEnded(), true, owned, deletable);
    }

    /** Another owner's session, which is listed without attaching to it. */
    private static ListedStatus other(LiveEntry other) {
        ListedState state = switch (other.state()) {
            case WAITING -> ListedState.WAITING;
            case WORKING -> ListedState.WORKING;
            case STARTING -> ListedState.STARTING;
            case IDLE -> ListedState.IDLE;
        };
        boolean owned = Stream.of(Face.values())
                .anyMatch(face -> face.hasPerson() && Words.of(face).equals(other.openedBy()));
        String agent = AgentIdentity.withoutScope(other.agent());
        return new ListedStatus(
                other.id(),
                other.cwd(),
                agent,
                state,
                other.usedAt().toEpochMilli(),
                other.turns(),
                true,
                owned,
                false);
    }

    private static ListedStatus saved(IndexEntry item) {
        SavedSession saved = item.session();
        String agent = AgentIdentity.withoutScope(saved.agent());
        long time = saved.updatedAt().toEpochMilli();
        return new ListedStatus(
                saved.id(), saved.header().cwd(), agent, ListedState.IDLE, time, null, false, false, false);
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
