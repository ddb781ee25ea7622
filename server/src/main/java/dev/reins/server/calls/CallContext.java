package dev.reins.server.calls;

import static java.util.Objects.requireNonNull;

import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import dev.reins.server.view.RowCache;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.files.Mentions;
import dev.reins.sessions.host.Face;
import dev.reins.sessions.host.SavedSessionIndex;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.UsageException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Gives the calls their services, and finds the session that a call is about.
 *
 * @param defaults what the hub's flags ask of a new session, with the hub's workspace as its {@code cwd}
 */
public record CallContext(SessionHost host, SavedSessionIndex index, SessionRequest defaults) {
    public Workbench workbench() {
        return host.workbench();
    }

    Path home() {
        return Path.of(System.getProperty("user.home"));
    }

    /** The folder that a person has typed; null if there is none. */
    @Nullable
    Path folder(String typed) {
        Path path = Mentions.path(typed, requireNonNull(defaults.cwd()), home());
        return path != null && Files.isDirectory(path) ? path : null;
    }

    SessionController live(Caller caller) {
        SessionController live = host.find(caller.session());
        if (live == null) {
            throw new UsageException("The session is not live here. Resume it first.");
        }
        return live;
    }

    /** Null unless the session has been opened in this process. */
    @Nullable
    SessionController opened(Caller caller) {
        SessionController live = host.find(caller.session());
        return live != null && live.status().wasOpened() ? live : null;
    }

    /** The live session. A saved one is resumed, if the owner is asking. */
    SessionController resumed(Caller caller) {
        SessionController live = host.find(caller.session());
        if (live != null) {
            return live;
        }
        caller.access().requireOwner();
        SavedSession saved = saved(caller);
        if (workbench().history().unlessOpen(saved, () -> true) == null && host.find(saved.id()) == null) {
            throw new UsageException("The session is open in another Reins. Wait for that to end, or go on in a fork.");
        }
        return open(plan(defaults.forSaved(saved.id(), null)));
    }

    SessionController open(SessionPlan plan) {
        SessionController session = host.add(plan);
        session.start();
        return session;
    }

    SessionPlan plan(SessionRequest request) {
        return new Planner(workbench()).plan(request);
    }

    /** The session with all of it on disk. */
    SavedSession saved(Caller caller) {
        SessionController open = opened(caller);
        SavedSession saved = open != null
                ? open.saved()
                : caller.session().matches("[\\w-]+") ? workbench().history().describe(caller.session()) : null;
        if (saved == null) {
            throw new UsageException("That needs a saved session, and this one is not saved.");
        }
        return saved;
    }

    Path workspace(Caller caller) {
        SessionController live = host.find(caller.session());
        return live != null
                ? live.status().cwd()
                : Path.of(saved(caller).header().cwd());
    }

    /** The entry that a row stands for. */
    Entry entry(Caller caller, String row) {
        SessionController open = opened(caller);
        SavedSessionIndex.IndexEntry item = index.item(caller.session());
        SessionState state = open != null
                ? open.state()
                : item == null ? null : index.follow(item).reading().state();
        Entry entry = state == null ? null : RowCache.entry(state, row);
        if (entry == null) {
            throw new UsageException("That is no longer in the conversation.");
        }
        return entry;
    }

    /** Closes the session if it is live here, and waits until it is saved. */
    void close(String id) {
        SessionController live = host.find(id);
        if (live != null) {
            SessionHost.await(own(live).close());
        }
    }

    /** Throws for a session that a room has opened. */
    static SessionController own(SessionController live) {
        if (live.status().face() != Face.PAGE) {
            throw new UsageException("The session belongs to a room, and closes when its peers have left.");
        }
        return live;
    }

    /** Throws unless the session is at rest. */
    void requireIdle(Caller caller) {
        SessionController open = opened(caller);
        if (open != null) {
            open.status().requireIdle();
        }
    }
}
