package dev.reins.sessions.undo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.agents.machine.CacheFiles;
import dev.reins.changes.ChangesException;
import dev.reins.changes.Ledger;
import dev.reins.changes.RestoreResult;
import dev.reins.changes.UnreportedRevert;
import dev.reins.client.failure.AcpException;
import dev.reins.client.system.PrivateFiles;
import dev.reins.sessions.Workbench;
import dev.reins.store.history.History;
import dev.reins.store.history.JournalHeader;
import dev.reins.store.history.RestoredSession;
import dev.reins.store.history.SavedSession;
import dev.reins.store.home.ProcessEnvironment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Finds the snapshots of sessions, and says where they are taken. */
public record Ledgers(Workbench workbench) {

    /** Why no snapshots are taken in a workspace, and how to have them; null if they are. */
    public @Nullable String whyOff(Path workspace) {
        return switch (workbench.settings().snapshots().mode()) {
            case ALWAYS -> null;
            case OFF -> "Snapshots are turned off in the settings.";
            case GIT ->
                Ledger.inRepository(workspace)
                        ? null
                        : "The workspace is not in a git repository. To have snapshots there too, set"
                                + " \"snapshots\": {\"mode\": \"always\"}.";
        };
    }

    /** A saved session's snapshots, to read. A turn that a crash left open is closed first. */
    public Ledger read(SavedSession session) {
        Ledger ledger = open(session);
        if (ledger.openTurn().isPresent()) {
            try {
                workbench.history().unlessOpen(session, () -> {
                    ledger.recover();
                    return true;
                });
            } catch (ChangesException e) {
                workbench.warn(String.valueOf(e.getMessage()));
            }
        }
        return ledger;
    }

    /** As {@link #read}, where having none is a failure. */
    public Ledger require(SavedSession session) {
        Ledger ledger = read(session);
        if (!ledger.hasTurns()) {
            String why = ledger.openTurn().isPresent()
                    ? "Its first turn has not ended."
                    : whyOff(Path.of(session.header().cwd()));
            throw new AcpException("The session " + session.shortId() + " has no snapshots. "
                    + (why != null ? why : "They are taken at each turn, and need git on the PATH."));
        }
        return ledger;
    }

    /** Undoes or redoes in a saved session. It fails if the session is open. */
    public RestoreResult rewind(SavedSession session, RewindRequest request) {
        return rewind(session, Path.of(session.header().cwd()), request);
    }

    /** The same, for a workspace that may have moved. */
    public RestoreResult rewind(SavedSession session, Path workspace, RewindRequest request) {
        SnapshotPaths.requireStillThere(workspace);
        History history = workbench.history();
        IntSupplier latestTurn = () -> {
            RestoredSession past = history.readQuietly(session.id());
            return past == null ? 0 : past.playback().turnNumber();
        };
        RestoreResult result = history.unlessOpen(session, () -> request.on(open(session.id(), workspace), latestTurn));
        if (result == null) {
            throw new AcpException("The session " + session.shortId()
                    + " is open in another Reins. Use /undo and /redo there, or wait until it has ended.");
        }
        return result;
    }

    /** The session that another is a copy of; null if there is none, or it was deleted. */
    public @Nullable SavedSession original(JournalHeader.@Nullable Origin origin) {
        return origin == null ? null : workbench.history().describe(origin.session());
    }

    /** The reverts in this workspace that the original's agent was not told of. */
    List<UnreportedRevert> unreportedReverts(JournalHeader.@Nullable Origin origin, Path workspace) {
        SavedSession original = original(origin);
        try {
            return original != null && SavedSession.in(workspace).test(original)
                    ? open(original).unreportedReverts()
                    : List.of();
        } catch (ChangesException damaged) {
            return List.of();
        }
    }

    private Ledger open(SavedSession session) {
        return open(session.id(), Path.of(session.header().cwd()));
    }

    Ledger open(String sessionId, Path workspace) {
        ProcessEnvironment environment = workbench.environment();
        List<Path> ours = environment.ownPaths();
        long maxFileBytes = workbench.settings().snapshots().maxFileBytes();
        var options = new Ledger.LedgerOptions(maxFileBytes, ours, markers(), environment.env(), environment.clock());
        return Ledger.open(workbench.history().snapshots(sessionId), workspace, options, seed(workspace));
    }

    private Path markers() {
        Path folder = workbench.folders().cache().resolve("turns");
        try {
            CacheFiles.createFolder(folder);
        } catch (IOException ignored) {
            // A ledger that needs the folder says why it cannot be made.
        }
        return folder;
    }

    private @Nullable Path seed(Path workspace) {
        try {
            String id = Files.readString(pointer(workspace));
            return id.matches("\\p{XDigit}+") ? workbench.history().snapshots(id) : null;
        } catch (IOException noneYet) {
            return null;
        }
    }

    /** Lets the next session in the workspace start from this one's first snapshot. */
    void offerAsSeed(String sessionId, Path workspace) {
        try {
            CacheFiles.createFolder(workbench.folders().cache().resolve("seeds"));
            PrivateFiles.replace(pointer(workspace), sessionId.getBytes(UTF_8), false);
        } catch (IOException ignored) {
            // That session's first snapshot only takes longer.
        }
    }

    /** Two workspaces may get the same name, since a ledger passes over the seed of another. */
    private Path pointer(Path workspace) {
        Path seeds = workbench.folders().cache().resolve("seeds");
        return seeds.resolve(Integer.toHexString(workspace.toString().hashCode()));
    }
}
