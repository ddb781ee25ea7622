package dev.reins.sessions.host;

import dev.reins.sessions.Workbench;
import dev.reins.sessions.worktrees.WorktreePlaces;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.store.history.History;
import dev.reins.store.history.SavedSession;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The history as it is now, for a face that shows it while other processes change it. It looks at the disk only when
 * {@link #refresh} is called. Any thread may use it.
 */
public final class SavedSessionIndex {
    private static final long KEPT_NANOS = TimeUnit.MINUTES.toNanos(1);

    /**
     * A saved session in a list.
     *
     * @param home its workspace, or for one in a worktree the folder that this was made from; empty if that is not known
     * @param branch its worktree's, if it is in one
     */
    public record IndexEntry(
            SavedSession session, String home, @Nullable String branch) {}

    private record Kept(FollowedJournal followed, long wanted) {}

    private final Workbench workbench;
    private final History history;
    private final Runnable changed;
    private final Map<String, Kept> followed = new ConcurrentHashMap<>();
    private final Map<String, IndexEntry> items = new ConcurrentHashMap<>();
    private Map<String, String> stamps = Map.of();
    private List<String> worktrees = List.of();
    private volatile List<IndexEntry> listed = List.of();
    private final AtomicLong revision = new AtomicLong();

    public SavedSessionIndex(Workbench workbench, Runnable changed) {
        this.workbench = workbench;
        this.history = workbench.history();
        this.changed = changed;
    }

    /** The latest first. */
    public List<IndexEntry> items() {
        return listed;
    }

    /** Grows whenever a session is added, changed or deleted. */
    public long revision() {
        return revision.get();
    }

    public @Nullable IndexEntry item(String id) {
        return items.get(id);
    }

    /** A listed session's conversation. It is kept up to date for a minute after each call. */
    public FollowedJournal follow(IndexEntry item) {
        String id = item.session().id();
        Kept kept = followed.get(id);
        FollowedJournal one = kept != null ? kept.followed() : new FollowedJournal(history.journal(id));
        followed.put(id, new Kept(one, System.nanoTime()));
        return one;
    }

    /** Reads on in the conversations that are followed. A long one holds no other up. */
    public void catchUp() {
        followed.values().removeIf(kept -> System.nanoTime() - kept.wanted() > KEPT_NANOS);
        followed.values()
                .forEach(kept -> Thread.startVirtualThread(() -> {
                    if (kept.followed().catchUp()) {
                        changed.run();
                    }
                }));
    }

    /** Brings the list up to date. It reads only the sessions that have changed. */
    public synchronized void refresh() {
        Map<String, String> now = history.changeStamps();
        List<String> treesNow = new Worktrees(workbench).ids();
        boolean dropped = !treesNow.containsAll(worktrees);
        worktrees = treesNow;
        boolean differs = dropped || !now.equals(stamps);
        if (differs) {
            WorktreePlaces places = new WorktreePlaces(workbench.folders());
            items.keySet().retainAll(now.keySet());
            Map<String, String> before = stamps;
            now.keySet().parallelStream()
                    .filter(id -> !Objects.equals(now.get(id), before.get(id)) || (dropped && isInWorktree(id)))
                    .forEach(id -> read(id, places));
            stamps = now;
            sort();
            changed.run();
        }
    }

    /** Reads one session again, which this process has just changed. Two changes can have the same stamp. */
    public synchronized void reread(String id) {
        read(id, new WorktreePlaces(workbench.folders()));
        sort();
        changed.run();
    }

    private boolean isInWorktree(String id) {
        IndexEntry item = items.get(id);
        return item != null && item.branch() != null;
    }

    private void read(String id, WorktreePlaces places) {
        SavedSession session = history.describe(id);
        if (session == null) {
            items.remove(id);
            return;
        }
        String cwd = session.header().cwd();
        WorktreePlaces.WorktreePlace place = places.of(cwd);
        items.put(
                id,
                place == null
                        ? new IndexEntry(session, places.contains(cwd) ? "" : cwd, null)
                        : new IndexEntry(session, place.home().toString(), place.branch()));
    }

    private void sort() {
        Comparator<IndexEntry> byTime =
                Comparator.comparing(item -> item.session().updatedAt());
        listed = items.values().stream().sorted(byTime.reversed()).toList();
        revision.incrementAndGet();
    }
}
