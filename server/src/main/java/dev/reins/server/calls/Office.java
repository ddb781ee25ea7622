package dev.reins.server.calls;

import static java.util.Objects.requireNonNull;

import dev.reins.client.model.Activity;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import dev.reins.server.view.RowCache;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.files.Mentions;
import dev.reins.sessions.host.Hosted;
import dev.reins.sessions.host.Roster;
import dev.reins.sessions.host.Shelf;
import dev.reins.sessions.plan.OpenSession;
import dev.reins.sessions.plan.Plan;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.Wish;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.UsageException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives the calls their services, and finds the session that a call is about.
 *
 * @param usual what the hub's flags ask of a new session, with the hub's workspace as its {@code cwd}
 */
public record Office(Roster roster, Shelf shelf, Wish usual) {
    public Workbench workbench() {
        return roster.workbench();
    }

    Path home() {
        return Path.of(System.getProperty("user.home"));
    }

    /** The folder that a person has typed; null if there is none. */
    @Nullable
    Path folder(String typed) {
        Path path = Mentions.path(typed, requireNonNull(usual.cwd()), home());
        return path != null && Files.isDirectory(path) ? path : null;
    }

    Hosted hosted(Call call) {
        Hosted hosted = roster.find(call.session());
        if (hosted == null) {
            throw new UsageException("The session is not live here. Resume it first.");
        }
        return hosted;
    }

    /** Null unless the session is open in this process. */
    @Nullable
    OpenSession opened(Call call) {
        Hosted hosted = roster.find(call.session());
        return hosted == null ? null : hosted.opened();
    }

    /** The live session. A saved one is resumed, if the owner is asking. */
    Hosted resumed(Call call) {
        Hosted hosted = roster.find(call.session());
        if (hosted != null) {
            return hosted;
        }
        call.access().requireOwner();
        SavedSession saved = saved(call);
        if (workbench().history().unlessOpen(saved, () -> true) == null && roster.find(saved.id()) == null) {
            throw new UsageException("The session is open in another Reins. Wait for that to end, or go on in a fork.");
        }
        return roster.open(plan(usual.forSaved(saved.id(), null)));
    }

    Plan plan(Wish wish) {
        return new Planner(workbench()).plan(wish);
    }

    /** The session with all of it on disk. */
    SavedSession saved(Call call) {
        OpenSession open = opened(call);
        String id = open != null ? open.savedNow() : call.session();
        SavedSession saved =
                id != null && id.matches("[\\w-]+") ? workbench().history().describe(id) : null;
        if (saved == null) {
            throw new UsageException("That needs a saved session, and this one is not saved.");
        }
        return saved;
    }

    Path workspace(Call call) {
        Hosted hosted = roster.find(call.session());
        return hosted != null
                ? hosted.plan().cwd()
                : Path.of(saved(call).header().cwd());
    }

    /** The entry that a row stands for. */
    Entry entry(Call call, String row) {
        OpenSession open = opened(call);
        Shelf.Item item = shelf.item(call.session());
        SessionState state = open != null
                ? open.session().state()
                : item == null ? null : shelf.follow(item).reading().state();
        Entry entry = state == null ? null : RowCache.entry(state, row);
        if (entry == null) {
            throw new UsageException("That is no longer in the conversation.");
        }
        return entry;
    }

    /** Closes the session if it is live here. {@code alsoOnAgent} is as for {@link Roster#remove}. */
    void close(String id, Runnable alsoOnAgent) {
        Hosted hosted = roster.find(id);
        if (hosted == null) {
            alsoOnAgent.run();
        } else if (hosted.isOwned()) {
            roster.remove(hosted, alsoOnAgent);
        } else {
            throw new UsageException("The session belongs to a room, and closes when its peers have left.");
        }
    }

    /** Throws unless the session is at rest. */
    void requireIdle(Call call) {
        OpenSession open = opened(call);
        if (open != null
                && Set.of(Activity.RUNNING, Activity.NEEDS_USER)
                        .contains(open.session().activity())) {
            throw new UsageException("Wait for the turn to end, or stop it.");
        }
    }
}
