package dev.reins.server.calls;

import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import dev.reins.server.access.Access;
import dev.reins.server.view.RowCache;
import dev.reins.sessions.changes.SessionChanges;
import dev.reins.sessions.host.SavedSessionIndex.IndexEntry;
import dev.reins.sessions.host.SessionController;
import dev.reins.sessions.host.SessionController.ApprovalCommands;
import dev.reins.sessions.host.SessionController.PromptCommands;
import dev.reins.sessions.host.SessionController.SignInCommands;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.undo.IgnoredContent;
import dev.reins.store.history.SavedSession;
import dev.reins.store.history.Sender;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * One call of the page: who makes it, and the session that it is about.
 *
 * @param session the id that the page gave, which is empty for a call about none
 */
public record PageCall(CallContext context, Access access, String session) {
    Sender sender() {
        return access.isOwner() ? Sender.OWNER : Sender.GUEST;
    }

    /** Null unless the session is live, here or in another process. */
    @Nullable
    SessionController findLive() {
        if (context.host().find(session) == null) {
            context.live().refresh();
        }
        return context.live().find(session);
    }

    SessionController live() {
        SessionController live = findLive();
        if (live == null) {
            throw new UsageException("The session is not live. Resume it first.");
        }
        return live;
    }

    PromptCommands prompts() {
        return live().prompts();
    }

    ApprovalCommands approvals() {
        return live().approvals();
    }

    SignInCommands signIn() {
        return live().signIn();
    }

    /** As {@link #live}, and throws for a session that a room or a headless command has opened. */
    SessionController owned() {
        SessionController live = live();
        live.status().requireClosable();
        return live;
    }

    /** Null unless the session is live and has been opened. */
    @Nullable
    SessionController opened() {
        SessionController live = findLive();
        return live != null && live.status().wasOpened() ? live : null;
    }

    /** The live session. A saved one is resumed, if the owner is asking. */
    SessionController resumed() {
        SessionController live = findLive();
        if (live != null) {
            return live;
        }
        access.requireOwner();
        if (context.history().unlessOpen(saved(), () -> true) == null && findLive() == null) {
            throw new UsageException(
                    "The session is open in a Reins that is of another version, or does not answer. Wait for that to end, or go on in a fork.");
        }
        return context.open(resumePlan());
    }

    SessionPlan resumePlan() {
        return context.plan(context.defaults().forSaved(saved().id(), null));
    }

    /** The session with all of it on disk. */
    SavedSession saved() {
        SessionController open = opened();
        if (open != null) {
            return open.saved();
        }
        SavedSession saved = session.matches("[\\w-]+") ? context.history().describe(session) : null;
        if (saved == null) {
            throw new UsageException("That needs a saved session, and this one is not saved.");
        }
        return saved;
    }

    SessionChanges changes() {
        return SessionChanges.of(context.workbench(), saved(), opened());
    }

    Path workspace() {
        SessionController live = findLive();
        return live != null ? live.status().cwd() : Path.of(saved().header().cwd());
    }

    /** The entry that a row stands for. */
    Entry entry(String row) {
        SessionController open = opened();
        IndexEntry item = context.index().item(session);
        SessionState state = open != null
                ? open.state()
                : item == null ? null : context.index().follow(item).reading().state();
        Entry entry = state == null ? null : RowCache.entry(state, row);
        if (entry == null) {
            throw new UsageException("That is no longer in the conversation.");
        }
        return access.isOwner() ? entry : new IgnoredContent(workspace(), context.workbench()).withhold(entry);
    }

    /** Closes the session if it is live, and waits until it is saved. */
    void close() {
        if (findLive() != null) {
            SessionHost.await(owned().close());
            context.live().refresh();
        }
    }

    /** Throws unless the session is at rest. */
    void requireIdle() {
        SessionController open = opened();
        if (open != null) {
            open.status().requireIdle();
        }
    }
}
