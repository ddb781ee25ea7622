package dev.reins.store.history;

import dev.reins.changes.Ledger;
import dev.reins.changes.PackPool;
import dev.reins.client.Playback;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.model.UsageTotal;
import dev.reins.client.system.LockFile;
import dev.reins.client.system.PrivateFiles;
import dev.reins.store.history.Journal.JournalStart;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.input.UsageException;
import dev.reins.store.journal.JournalReader;
import dev.reins.store.live.LiveEntry;
import dev.reins.store.live.LiveRegistry;
import dev.reins.store.live.OwnerRequest;
import dev.reins.store.settings.StorageLimits;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lists, reads and changes one user's saved sessions. Any thread may use it, beside any number of other Reins processes. */
public final class History {
    private static final int MAX_NAMED = 5;

    private final File sessions;
    private final ProcessEnvironment environment;
    private final Trash trash;

    public History(ProcessEnvironment environment) {
        this.sessions = environment.folders().data().resolve("sessions").toFile();
        this.environment = environment;
        this.trash = new Trash(sessions, sharedSnapshots(), environment.clock());
    }

    /** Every session, the latest first. One that cannot be read is left out with a warning. */
    public List<SavedSession> list() {
        List<SavedSession> found = new ArrayList<>(Arrays.stream(ids())
                .parallel()
                .map(this::describe)
                .filter(Objects::nonNull)
                .toList());
        found.sort((a, b) -> a.updatedAt().equals(b.updatedAt())
                ? a.id().compareTo(b.id())
                : b.updatedAt().compareTo(a.updatedAt()));
        return found;
    }

    /** For each session's id, a text that changes when the session does. */
    public Map<String, String> changeStamps() {
        Map<String, String> stamps = new HashMap<>();
        for (String id : ids()) {
            String stamp = folder(id).changeStamp();
            if (!stamp.isEmpty()) {
                stamps.put(id, stamp);
            }
        }
        return stamps;
    }

    private String[] ids() {
        String[] ids = sessions.list();
        if (ids == null && sessions.exists()) {
            throw new AcpException(
                    "The saved sessions in " + sessions + " cannot be read. Check that folder's permissions.");
        }
        return ids == null ? new String[0] : ids;
    }

    /** The session with exactly this id, if it is there and can be read. */
    public @Nullable SavedSession describe(String id) {
        try {
            return folder(id).describe();
        } catch (IOException | AcpException e) {
            warnOfUnreadable(id, e);
            return null;
        }
    }

    private void warnOfUnreadable(String id, Exception e) {
        if (folder(id).exists()) {
            String why = e instanceof IOException cause ? PrivateFiles.cause(cause) + "." : e.getMessage();
            environment.warn("The session " + id + " is left out: " + why);
        }
    }

    /**
     * The session of this name, or else the one whose id starts like this, or else the one that its agent knows by this id.
     *
     * @throws UsageException if several ids start like this
     */
    public @Nullable SavedSession findOrNull(String typed) {
        String start = typed.strip().toLowerCase(Locale.ROOT);
        SavedSession named = SessionNames.canBe(typed) ? named(typed) : null;
        if (named != null) {
            return named;
        }
        List<String> matches = new ArrayList<>(List.of(ids()));
        matches.removeIf(
                id -> start.isEmpty() || !id.startsWith(start) || !folder(id).exists());
        if (matches.size() > 1 && !matches.contains(start)) {
            throw new UsageException(matches.size() + " sessions have an id that starts with " + start + ": "
                    + String.join(", ", matches.subList(0, Math.min(MAX_NAMED, matches.size())))
                    + (matches.size() > MAX_NAMED ? " and more" : "") + ". Give more of the id.");
        }
        if (!matches.isEmpty()) {
            String id = matches.size() == 1 ? matches.getFirst() : start;
            return attempt("read", id, () -> folder(id).describe());
        }
        return start.isEmpty() ? null : withAgentId(typed).stream().findFirst().orElse(null);
    }

    private @Nullable SavedSession named(String name) {
        return list().stream()
                .filter(session -> name.equals(session.name()))
                .findFirst()
                .orElse(null);
    }

    /** The sessions that their agents know by this id, the latest first. */
    public List<SavedSession> withAgentId(String id) {
        return list().stream()
                .filter(session -> session.header().agentSession().equals(id))
                .toList();
    }

    /** As {@link #findOrNull}, but throws a {@link UsageException} if there is none. */
    public SavedSession find(String typed) {
        SavedSession session = findOrNull(typed);
        if (session == null) {
            throw new UsageException("There is no saved session \"" + typed + "\". `reins sessions` lists them.");
        }
        return session;
    }

    /**
     * Reads a session as far as it is written, with a warning if lines are damaged. If the snapshots have turns that the
     * journal lost, the next turn is numbered after those.
     */
    public RestoredSession read(SavedSession session) {
        // A running session writes a turn to its journal first, so the snapshots are read first.
        return read(session, Long.MAX_VALUE, Ledger.lastTurn(snapshots(session.id())));
    }

    /** Reads a session up to just before a turn. With {@code keepsSnapshots}, the next turn is numbered after all that those have. */
    public RestoredSession readBefore(SavedSession session, TurnStart start, boolean keepsSnapshots) {
        return read(session, start.offset(), keepsSnapshots ? Ledger.lastTurn(snapshots(session.id())) : 0);
    }

    /** In order. It costs a reading of the whole journal. */
    public List<TurnStart> turnStarts(SavedSession session) {
        TurnStartReader reader = new TurnStartReader();
        visit(session.id(), reader);
        return reader.starts();
    }

    private RestoredSession read(SavedSession session, long end, int lastTurn) {
        RestoredSession restored = attempt("read", session.id(), () -> replay(session, end, lastTurn, true));
        restored.playback().add(JournalAppender.lastTurn(environment.clock().instant(), lastTurn));
        return restored;
    }

    /** Hands a visitor the records of the session with exactly this id, as far as they are written. */
    public void visit(String id, JournalReader.Visitor visitor) {
        attempt("read", id, () -> JournalReader.read(journal(id), visitor));
    }

    /** As {@link #read}, with no word of damaged lines; null if the session is gone or, with a warning, cannot be read. */
    public @Nullable RestoredSession readQuietly(String id) {
        SavedSession session = describe(id);
        try {
            return session == null ? null : replay(session, Long.MAX_VALUE, 0, false);
        } catch (IOException | AcpException e) {
            warnOfUnreadable(id, e);
            return null;
        }
    }

    private RestoredSession replay(SavedSession session, long end, int lastTurn, boolean warnOfDamage)
            throws IOException {
        Path journal = journal(session.id());
        Playback playback = new Playback();
        List<PermissionRecord> decisions = new ArrayList<>();
        JournalReader.ReadResult read = JournalReader.read(journal, 0, end, record -> {
            playback.add(record);
            PermissionRecord decision = PermissionRecord.read(record, playback);
            if (decision != null) {
                decisions.add(decision);
            }
        });
        if (warnOfDamage && read.damaged() > 0) {
            environment.warn(
                    JournalReader.damageWarning(read.damaged(), journal) + " The rest of the session is whole.");
        }
        return new RestoredSession(session, playback, decisions, read.end(), lastTurn);
    }

    /** The journal of a new session, which starts with the records of {@code copied} if that is given. */
    public Journal newJournal(JournalHeader header, @Nullable RestoredSession copied) {
        String id = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
        JournalStart start = copied == null
                ? new JournalStart(null, 0, 0)
                : new JournalStart(journal(copied.session().id()), copied.end(), copied.lastTurn());
        String title = header.title() == null ? null : environment.masker().text(header.title());
        return new Journal(folder(id), header.withTitle(title), start, null, environment);
    }

    /**
     * Takes a session's lock, to add to it. Read it afterwards, when nobody else can be writing.
     *
     * @throws AcpException if it is open elsewhere
     */
    public Journal reopen(SavedSession session, JournalHeader header) {
        SessionFolder folder = folder(session.id());
        releaseIfIdle(session.id());
        LockFile lock = attempt("opened", session.id(), folder::lock);
        JournalStart start = new JournalStart(null, 0, Ledger.lastTurn(folder.snapshots()));
        return new Journal(folder, header, start, lock, environment);
    }

    /** A blank title gives the session its own back. */
    public void rename(SavedSession session, String title) {
        setKey(
                session.id(),
                "title",
                title.isBlank() ? null : environment.masker().text(title.strip()));
    }

    /** Gives a session a name, which an earlier session loses by that. */
    public void name(SavedSession session, String name) {
        list().stream().filter(other -> name.equals(other.name())).forEach(other -> setKey(other.id(), "name", null));
        setKey(session.id(), "name", name);
    }

    public WorkNotes workNotes(String id) {
        return new WorkNotes(folder(id), environment.masker());
    }

    /** Hands over each report of cost or tokens in a session's journal, as what it adds, with its time. */
    public void visitUsage(String id, BiConsumer<Instant, UsageTotal> reports) {
        visit(id, new JournalUsage(Json.ABSENT, reports));
    }

    public void pin(SavedSession session, boolean pinned) {
        setKey(session.id(), "pinned", pinned ? Json.of(true) : null);
    }

    public void archive(SavedSession session, boolean archived) {
        setKey(session.id(), "archived", archived ? Json.of(true) : null);
    }

    public void markUnread(SavedSession session, boolean unread) {
        setKey(session.id(), "unread", unread ? Json.of(true) : null);
    }

    /** Whether this process or another has the session open. It does not wait. */
    public boolean isOpen(String id) {
        try (Closeable lock = folder(id).tryLock()) {
            return lock == null;
        } catch (IOException gone) {
            return false;
        }
    }

    private void setKey(String id, String key, @Nullable Object value) {
        attempt("changed", id, () -> {
            folder(id).setMetadata(key, value);
            return id;
        });
    }

    /**
     * Deletes a session from the history, once {@code first} has run under its lock without throwing.
     *
     * @throws AcpException if it is open
     */
    public void delete(SavedSession session, Runnable first) {
        trash.eraseExpired();
        releaseIfIdle(session.id());
        attempt("deleted", session.id(), () -> {
            try (var _ = folder(session.id()).lock()) {
                first.run();
                folder(session.id()).delete();
                return session;
            }
        });
        PackPool.removeUnused(sharedSnapshots());
    }

    /** The trash, from which a deleted session can be restored. */
    public Trash trash() {
        return trash;
    }

    /** Where a session's journal is. */
    public Path journal(String id) {
        return folder(id).journal().toPath();
    }

    /** The prompts that wait in a saved session, for reading. */
    public SavedQueue queue(SavedSession session) {
        return new SavedQueue(folder(session.id()), environment);
    }

    public ReviewNotes reviewNotes(SavedSession session) {
        return new ReviewNotes(folder(session.id()), environment.masker());
    }

    /** Where a session's snapshots are kept, whether or not it has any. */
    public Path snapshots(String id) {
        return folder(id).snapshots();
    }

    /** The folder through which the snapshots of all sessions share their content. */
    public Path sharedSnapshots() {
        return environment.folders().data().resolve("snapshots");
    }

    /** Has a host close the session now, if it is only waiting to: with no work, no question and no window. */
    public void releaseIfIdle(String id) {
        LiveEntry live = isOpen(id) ? new LiveRegistry(environment.folders()).find(id) : null;
        if (live != null && live.opened() && live.owner().detached()) {
            var _ = OwnerRequest.RELEASE.send(live);
        }
    }

    /** Does work that may resume a session, while no other command does the same. */
    public <T> T whileResuming(String id, Supplier<T> work) {
        return attempt("resumed", id, () -> LockFile.locked(folder(id).path().resolve("resume.lock"), work::get));
    }

    /** Does work under a session's lock; null, with nothing done, if the session is open. */
    public <T> @Nullable T unlessOpen(SavedSession session, Supplier<T> work) {
        return attempt("locked", session.id(), () -> {
            try (Closeable lock = folder(session.id()).awaitLock()) {
                return lock == null ? null : work.get();
            }
        });
    }

    /** Deletes what the limits leave no room for, or with {@code dryRun} only finds it. */
    public PruneResult prune(StorageLimits limits, boolean dryRun) {
        if (!dryRun) {
            trash.eraseExpired();
        }
        PruneResult result = new Pruner(this, environment, dryRun).prune(limits);
        if (!dryRun) {
            PackPool.removeUnused(sharedSnapshots());
        }
        return result;
    }

    SessionFolder folder(String id) {
        return new SessionFolder(sessions, id);
    }

    static <T extends @Nullable Object> T attempt(String verb, String id, PrivateFiles.FileWork<T> work) {
        try {
            return work.run();
        } catch (IOException e) {
            String session = "The session " + SavedSession.shortId(id);
            throw new AcpException(session + " cannot be " + verb + ": " + PrivateFiles.cause(e) + ".", e);
        }
    }
}
