package dev.reins.cli.sessions;

import static java.util.Objects.requireNonNullElse;

import dev.reins.cli.command.Arguments;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.Table;
import dev.reins.client.conventions.Words;
import dev.reins.client.model.SessionState;
import dev.reins.present.export.Export;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.undo.IgnoredContent;
import dev.reins.sessions.worktrees.WorktreeGuards;
import dev.reins.store.history.History;
import dev.reins.store.history.PruneResult;
import dev.reins.store.history.SavedSession;
import dev.reins.store.settings.StorageLimits;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** {@code reins sessions}. */
public final class SessionsCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        Table actions = new Table();
        Set<Flag> flags = EnumSet.noneOf(Flag.class);
        for (SessionsAction action : SessionsAction.values()) {
            actions.row("  " + action + " " + action.operands, action.summary);
            flags.addAll(action.flags);
        }
        String summary = "List, search, export and tidy saved sessions";
        String details = "Actions:\n" + actions
                + "\nA unique start of an ID is enough. `reins run --session ID` goes on with a session.\n";
        return new CommandSpec("sessions", "[ACTION] [FLAGS] [-- COMMAND...]", summary, details, flags);
    }

    @Override
    public String help(Flag flag) {
        return switch (flag) {
            case FORMAT -> "For an export: md (default), html or jsonl";
            case CWD -> "Only the sessions of this workspace";
            default -> flag.help();
        };
    }

    @Override
    public List<String> actions() {
        return Arguments.spellings(SessionsAction.class);
    }

    @Override
    public List<String> choices(Flag flag) {
        return flag == Flag.FORMAT ? Arguments.spellings(Export.class) : List.of();
    }

    @Override
    public int run(Invocation call) {
        Arguments arguments = call.arguments();
        List<String> words = arguments.words();
        SessionsAction action =
                SessionsAction.valueOf(arguments.action(actions()).toUpperCase(Locale.ROOT));
        List<String> operands = new ArrayList<>(words.subList(Math.min(1, words.size()), words.size()));
        // A text that starts with a dash has to follow --.
        if (!action.flags.contains(Flag.AGENT)) {
            operands.addAll(requireNonNullElse(arguments.agentCommand(), List.of()));
        }
        action.check(operands, arguments);
        History history = call.history();
        switch (action) {
            case LIST -> new SessionTable(call).list();
            case SEARCH -> new SessionTable(call).search(String.join(" ", operands));
            case EXPORT -> export(call, history.find(operands.getFirst()));
            case RENAME ->
                history.rename(
                        history.find(operands.getFirst()), String.join(" ", operands.subList(1, operands.size())));
            case PIN, UNPIN ->
                findAll(operands, history).forEach(session -> history.pin(session, action == SessionsAction.PIN));
            case ARCHIVE, UNARCHIVE ->
                findAll(operands, history)
                        .forEach(session -> history.archive(session, action == SessionsAction.ARCHIVE));
            case LOAD -> new AgentActions(call).load(operands.getFirst());
            case CLOSE -> new AgentActions(call).close(operands.getFirst());
            case DELETE -> new AgentActions(call).delete(operands.getFirst());
            case FORGET -> forget(call, findAll(operands, history));
            case PRUNE -> prune(call);
        }
        return ExitCode.OK;
    }

    /** A mistake in any id leaves all as they are. */
    private static List<SavedSession> findAll(List<String> ids, History history) {
        return ids.stream().map(history::find).distinct().toList();
    }

    private static void export(Invocation call, SavedSession session) {
        Export form = call.arguments().choice(Flag.FORMAT, Export.MD);
        SessionState state = IgnoredContent.toExport(session, call.workbench());
        call.console().data(form.of(session, state));
    }

    private static void forget(Invocation call, List<SavedSession> sessions) {
        for (SavedSession session : sessions) {
            call.history().delete(session, () -> {});
            call.console().success("Forgot " + SessionTable.name(session) + ". The agent keeps its own copy.");
            mentionWorktree(call, session);
        }
        call.workbench().search().dropDeleted();
    }

    /** Says what is in the worktree that a deleted session leaves. */
    static void mentionWorktree(Invocation call, SavedSession session) {
        String note = new WorktreeGuards(call.workbench()).deletionNote(session);
        if (note != null) {
            call.console().info("Session " + session.shortId() + ": " + note);
        }
    }

    private static void prune(Invocation call) {
        StorageLimits limits = call.workbench().settings().storage();
        boolean dryRun = call.has(Flag.DRY_RUN);
        if (!dryRun) {
            call.history().trash().eraseAll();
        }
        PruneResult pruning = call.history().prune(limits, dryRun);
        call.workbench().search().dropDeleted();
        Console console = call.console();
        if (call.has(Flag.JSON) || !pruning.deleted().isEmpty()) {
            new SessionTable(call).print(pruning.deleted(), List.of());
        }
        pruning.deleted().forEach(session -> mentionWorktree(call, session));
        if (limits.maxBytes() == null && limits.retention() == null) {
            console.info(
                    "Nothing is deleted, because the settings have neither storage.max_size_gb nor storage.retention_days.");
        } else {
            String sessions = Words.count(pruning.deleted().size(), "session");
            int stripped = pruning.withoutSnapshots().size();
            String snapshots = stripped == 0 ? "" : ", and the snapshots of " + Words.count(stripped, "session");
            console.info((dryRun ? "Would delete " : "Deleted ") + sessions + snapshots + " (" + size(pruning.freed())
                    + ").");
        }
        if (pruning.excess() > 0) {
            console.warning(
                    "The pinned and open sessions are still " + size(pruning.excess()) + " over storage.max_size_gb.");
        }
    }

    private static String size(long bytes) {
        return bytes < 1 << 20 ? Math.ceilDiv(bytes, 1 << 10) + " KiB" : Math.ceilDiv(bytes, 1 << 20) + " MiB";
    }
}
