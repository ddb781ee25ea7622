package dev.reins.cli.changes;

import dev.reins.automation.report.ChangeText;
import dev.reins.changes.Ledger;
import dev.reins.cli.command.Arguments;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.console.SafeText;
import dev.reins.client.system.PrivateFiles;
import dev.reins.sessions.changes.SessionChanges;
import dev.reins.sessions.plan.NearbySessions;
import dev.reins.sessions.undo.Ledgers;
import dev.reins.sessions.undo.SnapshotPaths;
import dev.reins.sessions.window.RemoteSession;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.store.history.History;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.UsageException;
import dev.reins.store.live.LiveEntry;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The session, turn and files that a command line names.
 *
 * @param workspace the session's, or what --cwd names if that is gone
 * @param paths relative to the workspace
 */
record TurnSelection(
        SavedSession session, Path workspace, @Nullable Integer turn, List<String> paths) {
    static TurnSelection read(Invocation call) {
        return read(call, Instant.MIN);
    }

    static TurnSelection read(Invocation call, Instant worktreesSince) {
        Arguments arguments = call.arguments();
        Integer turn = arguments.has(Flag.TURN) ? arguments.count(Flag.TURN, 0) : null;
        SavedSession session = session(call, worktreesSince);
        List<String> typed = typedPaths(call);
        Path workspace = workspaceOf(call, session);
        List<String> paths = SnapshotPaths.in(
                workspace,
                Path.of("").toAbsolutePath(),
                call.workbench().environment().userHome(),
                typed);
        return new TurnSelection(session, workspace, turn, paths);
    }

    private static Path workspaceOf(Invocation call, SavedSession session) {
        Arguments arguments = call.arguments();
        Path saved = Path.of(session.header().cwd());
        String moved = Files.isDirectory(saved) ? null : arguments.value(Flag.CWD);
        String cwd = arguments.has(Flag.CWD) && arguments.has(Flag.SESSION) ? arguments.value(Flag.CWD) : null;
        if (moved == null
                && cwd != null
                && !PrivateFiles.realPath(Path.of(cwd).toAbsolutePath()).startsWith(PrivateFiles.realPath(saved))) {
            call.console().warning("--cwd is not used, because the session's workspace " + saved + " is still there.");
        }
        return moved == null ? saved : Path.of(moved).toAbsolutePath().normalize();
    }

    /** The session's snapshots. A word that names no file in them or on the disk is a mistake, as in {@code reins diff 2}. */
    Ledger ledger(Ledgers ledgers) {
        Ledger ledger = ledgers.require(session);
        for (String path : paths) {
            if (!Files.exists(workspace.resolve(path), LinkOption.NOFOLLOW_LINKS) && !ledger.sawChange(path)) {
                throw new UsageException("There is no file " + ChangeText.name(path) + " in the workspace or its"
                        + " snapshots. A turn is named with --turn, and a session with --session.");
            }
        }
        return ledger;
    }

    /** Does work on the session's changes. A live session's snapshots are its owner's to write, so this attaches to it meanwhile. */
    <T> T withChanges(Invocation call, Function<SessionChanges, T> work) {
        LiveEntry entry = call.liveSessions().find(session.id());
        RemoteSession live = entry == null ? null : RemoteSession.attach(call.workbench(), entry, () -> {});
        try {
            return work.apply(new SessionChanges(call.workbench(), session, workspace, live));
        } finally {
            if (live != null) {
                live.detach();
            }
        }
    }

    /** For a command that names no file. */
    static TurnSelection ofSession(Invocation call) {
        if (!call.arguments().words().isEmpty()) {
            throw new UsageException("This command takes only flags, and not \""
                    + call.arguments().words().getFirst() + "\".");
        }
        SavedSession session = session(call, Instant.MIN);
        return new TurnSelection(session, workspaceOf(call, session), null, List.of());
    }

    static List<String> typedPaths(Invocation call) {
        List<String> typed = new ArrayList<>(call.arguments().words());
        typed.addAll(Objects.requireNonNullElse(call.arguments().agentCommand(), List.of()));
        return typed;
    }

    static Path folder(Invocation call) {
        return Path.of(Objects.requireNonNullElse(call.value(Flag.CWD), ""));
    }

    /** The latest session as seen from the folder. One in a worktree counts only if it has had a turn since then. */
    static @Nullable SavedSession latest(Invocation call, Instant worktreesSince) {
        Path worktrees = PrivateFiles.realPath(call.workbench().folders().worktrees());
        List<SavedSession> usable = call.history().list().stream()
                .filter(session -> !session.empty())
                .filter(session -> !Path.of(session.header().cwd()).startsWith(worktrees)
                        || session.updatedAt().isAfter(worktreesSince))
                .toList();
        return new NearbySessions(folder(call), call.workbench())
                .among(usable).stream().findFirst().orElse(null);
    }

    private static SavedSession session(Invocation call, Instant worktreesSince) {
        History history = call.history();
        String id = call.value(Flag.SESSION);
        if (id != null) {
            return history.find(id);
        }
        Path folder = folder(call);
        SavedSession latest = latest(call, worktreesSince);
        if (latest == null) {
            List<SavedSession> all =
                    history.list().stream().filter(session -> !session.empty()).toList();
            throw new UsageException(
                    "There is no saved session in " + new NearbySessions(folder, call.workbench()).scope() + "."
                            + NearbySessions.whereLatestIs(all) + " `reins sessions` lists them all.");
        }
        Path workspace = Path.of(latest.header().cwd());
        Worktrees.SavedWorktree worktree = new Worktrees(call.workbench()).around(workspace);
        String where = "";
        if (worktree != null) {
            where = ", in the worktree " + worktree.id();
        } else if (!SavedSession.in(folder).test(latest)) {
            where = ", in " + workspace;
        }
        call.console().note("Session " + latest.shortId() + where + ": " + SafeText.label(latest.title(), 60));
        return latest;
    }
}
