package dev.reins.cli.changes;

import dev.reins.automation.report.ModelJson;
import dev.reins.changes.ChangesException;
import dev.reins.changes.Worktree;
import dev.reins.cli.agents.ConsoleInput;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.ExitCode;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.SafeText;
import dev.reins.cli.console.Table;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.sessions.worktrees.WorktreeText;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code reins worktree}. */
public final class WorktreeCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "worktree",
                "[list | merge ID | drop ID] [FLAGS]",
                "List the worktrees that --worktree made; bring their work back or drop them",
                """
                ID is a worktree's, or that of a session in it; a unique start is enough.
                merge puts its work into the original folder as uncommitted changes, all of it or none.
                drop removes it and its branch, and asks first if it holds work that was not brought back.
                """,
                Set.of(Flag.SESSION, Flag.YES, Flag.JSON));
    }

    @Override
    public List<String> actions() {
        return List.of("list", "merge", "drop");
    }

    @Override
    public int run(Invocation call) {
        List<String> words = call.arguments().words();
        String action = call.arguments().action(actions());
        String session = call.value(Flag.SESSION);
        int named = Math.max(0, words.size() - 1) + (session == null ? 0 : 1);
        if (named != (action.equals("list") ? 0 : 1) || call.arguments().agentCommand() != null) {
            throw new UsageException("Usage: reins worktree " + action + (action.equals("list") ? "" : " ID"));
        }
        Worktrees worktrees = new Worktrees(call.workbench());
        if (action.equals("list")) {
            list(call, worktrees.list());
            return ExitCode.OK;
        }
        Worktrees.SavedWorktree known = session == null
                ? worktrees.find(words.get(1))
                : worktrees.of(call.history().find(session));
        if (action.equals("merge")) {
            merge(call, known);
        } else {
            drop(call, worktrees, known);
        }
        return ExitCode.OK;
    }

    private static void list(Invocation call, List<Worktrees.SavedWorktree> all) {
        Console console = call.console();
        List<SavedSession> sessions = call.history().list();
        List<Json> items = new ArrayList<>();
        Table table = new Table().row("ID", "UNMERGED", "ORIGIN", "LATEST SESSION");
        for (Worktrees.SavedWorktree known : all) {
            Worktree.Unmerged work = unmerged(known, console);
            List<SavedSession> own = Worktrees.sessions(known, sessions);
            List<String> ids = own.stream().map(SavedSession::id).toList();
            items.add(known.toJson().with("unmerged", ModelJson.of(work)).with("sessions", ids));
            String size = work == null ? "unknown" : WorktreeText.size(work);
            SavedSession last = own.isEmpty() ? null : own.getFirst();
            String latest = last == null ? "" : last.shortId() + " " + SafeText.label(last.title(), 50);
            table.row(known.id(), size, known.tree().origin().toString(), latest);
        }
        if (call.has(Flag.JSON)) {
            console.data(items.stream());
        } else if (all.isEmpty()) {
            console.note("There are no worktrees. `reins --worktree` starts a session in one.");
        } else {
            console.data(table.toString());
        }
    }

    /** Null, with a warning, if that cannot be told. */
    private static Worktree.@Nullable Unmerged unmerged(Worktrees.SavedWorktree known, Console console) {
        try {
            return known.tree().unmerged();
        } catch (ChangesException e) {
            console.warning(e.getMessage() + ".");
            return null;
        }
    }

    private static void merge(Invocation call, Worktrees.SavedWorktree known) {
        Worktree.BroughtBack brought = known.tree().bringBack();
        if (call.has(Flag.JSON)) {
            call.console().data(ModelJson.of(brought));
        }
        String outcome = WorktreeText.outcome(known.tree(), brought);
        if (!brought.conflicts().isEmpty()) {
            throw new AcpException(outcome);
        }
        call.console().success(outcome);
    }

    private static void drop(Invocation call, Worktrees worktrees, Worktrees.SavedWorktree known) {
        Console console = call.console();
        boolean force = call.has(Flag.YES);
        Worktree.Unmerged work = force ? null : unmerged(known, console);
        if (!force && (work == null || !work.isEmpty())) {
            String loss =
                    work == null ? "The worktree may hold work that was not brought back." : WorktreeText.loss(work);
            if (!console.isInteractive()) {
                throw new AcpException(loss + " `reins worktree merge " + known.id()
                        + "` brings it back; --yes drops it all the same.");
            }
            console.warning(loss);
            String answer = new ConsoleInput(console).ask("Drop it for good? Type yes", false);
            if (answer == null || !answer.matches("(?i)y|yes")) {
                throw new AcpException("The worktree was kept.");
            }
            force = true;
        }
        worktrees.drop(known, force);
        if (call.has(Flag.JSON)) {
            console.data(known.toJson());
        }
        console.success("Dropped the worktree " + known.id() + " and its branch.");
    }
}
