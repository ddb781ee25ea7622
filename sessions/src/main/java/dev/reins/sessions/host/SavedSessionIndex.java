package dev.reins.sessions.host;

import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.store.history.History;
import dev.reins.store.history.SavedSession;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The history as it is now, for a face that shows it while other processes change it. It looks at the disk only when
 * {@link #refresh} is called. Any thread may use it.
 */
public final class SavedSessionIndex {
    /** Only so many of the latest sessions are asked whether another process has them open. */
    private static final int PROBED = 40;

    private static final long KEPT_NANOS = TimeUnit.MINUTES.toNanos(1);

    /**
     * A saved session in a list.
     *
     * @param home its workspace, or for one in a worktree the folder that this was made from; empty if that was dropped
     * @param branch its worktree's, if it is in one
     */
    public record IndexEntry(
            SavedSession session, String home, @Nullable String branch) {}

    private record Kept(FollowedJournal followed, long wanted) {}

    private final SessionHost host;
    private final History history;
    private final Runnable changed;
    private final Map<String, Kept> followed = new ConcurrentHashMap<>();
    private final Map<String, IndexEntry> items = new ConcurrentHashMap<>();
    private Map<String, String> stamps = Map.of();
    private volatile List<IndexEntry> listed = List.of();
    private volatile Set<String> elsewhere = Set.of();
    private final AtomicLong revision = new AtomicLong();

    public SavedSessionIndex(SessionHost host, Runnable changed) {
        this.host = host;
        this.history = host.workbench().history();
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

    /** Whether another process has it open. */
    public boolean isElsewhere(String id) {
        return elsewhere.contains(id);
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
        boolean differs = !now.equals(stamps);
        if (differs) {
            List<Worktrees.SavedWorktree> trees = new Worktrees(host.workbench()).list();
            items.keySet().retainAll(now.keySet());
            Map<String, String> before = stamps;
            now.keySet().parallelStream()
                    .filter(id -> !Objects.equals(now.get(id), before.get(id)))
                    .forEach(id -> read(id, trees));
            stamps = now;
            sort();
        }
        Set<String> held = Stream.concat(
                        listed.stream().limit(PROBED).map(item -> item.session().id()),
                        Stream.concat(elsewhere.stream(), followed.keySet().stream()))
                .distinct()
                .filter(id -> items.containsKey(id) && host.find(id) == null && history.isOpen(id))
                .collect(Collectors.toUnmodifiableSet());
        differs |= !held.equals(elsewhere);
        elsewhere = held;
        if (differs) {
            changed.run();
        }
    }

    /** Reads one session again, which this process has just changed. Two changes can have the same stamp. */
    public synchronized void reread(String id) {
        read(id, new Worktrees(host.workbench()).list());
        sort();
        changed.run();
    }

    private void read(String id, List<Worktrees.SavedWorktree> trees) {
        SavedSession session = history.describe(id);
        if (session == null) {
            items.remove(id);
            return;
        }
        String cwd = session.header().cwd();
        for (Worktrees.SavedWorktree known : trees) {
            if ((cwd + "/").startsWith(known.tree().path() + "/")) {
                String home = known.home().toString();
                items.put(id, new IndexEntry(session, home, known.tree().branch()));
                return;
            }
        }
        items.put(id, new IndexEntry(session, new Worktrees(host.workbench()).isPlaceFor(cwd) ? "" : cwd, null));
    }

    private void sort() {
        Comparator<IndexEntry> byTime =
                Comparator.comparing(item -> item.session().updatedAt());
        listed = items.values().stream().sorted(byTime.reversed()).toList();
        revision.incrementAndGet();
    }
}
