package dev.reins.cli.changes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.reins.automation.report.ChangeText;
import dev.reins.automation.report.ModelJson;
import dev.reins.changes.ChangesException;
import dev.reins.changes.Worktree;
import dev.reins.cli.agents.ConsoleInput;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.SafeText;
import dev.reins.cli.console.Table;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.system.PrivateFiles;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.worktrees.WorktreeGuards;
import dev.reins.sessions.worktrees.WorktreeText;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.store.history.SavedSession;
import dev.reins.store.input.UsageException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** {@code reins worktree}. */
public final class WorktreeCommand implements Subcommand {
    private static final Map<String, Set<Flag>> FLAGS = Map.of(
            "list", Set.of(Flag.YES, Flag.JSON),
            "diff", Set.of(Flag.SESSION, Flag.STAT, Flag.JSON),
            "merge",
                    Flag.union(
                            EnumSet.range(Flag.OURS, Flag.IGNORED),
                            Set.of(Flag.SESSION, Flag.APPROVE, Flag.FORCE, Flag.YES, Flag.JSON)),
            "drop", Set.of(Flag.SESSION, Flag.YES, Flag.JSON),
            "accept", Set.of(Flag.CWD, Flag.BASE, Flag.YES),
            "revoke", Set.of(Flag.CWD));

    private final Function<String, Subcommand> commands;

    /** {@code commands} finds those through which an agent is handed a conflict. */
    public WorktreeCommand(Function<String, Subcommand> commands) {
        this.commands = commands;
    }

    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "worktree",
                "[list | diff ID [PATH...] | merge ID | drop ID | accept | revoke] [FLAGS]",
                "List the worktrees that --worktree made; show, merge or drop their work",
                """
                ID is a worktree's, its branch, or the id of a session in it; a unique start is enough.
                diff shows the work that the original folder lacks. Piped, it is a patch.
                merge puts that work there as uncommitted changes, all of it or none.
                drop removes it and its branch, and asks first if it holds work that was not brought back.
                accept shows the repository's .reins/setup and lets it run; revoke takes that back.
                """,
                FLAGS.values().stream().reduce(Flag::union).orElseThrow());
    }

    @Override
    public String help(Flag flag) {
        return switch (flag) {
            case FORCE -> "Merge although a session is at work in the worktree";
            case APPROVE -> "What to grant in the turn of --ask-agent";
            case CWD -> "A folder of the repository whose set-up is meant";
            case BASE -> "The branch, tag or commit whose set-up is meant (default: HEAD)";
            case YES -> "Do not ask: drop even if work is lost, or accept the set-up";
            default -> flag.help();
        };
    }

    @Override
    public List<String> actions() {
        return List.of("list", "diff", "merge", "drop", "accept", "revoke");
    }

    @Override
    public int run(Invocation call) {
        String action = call.arguments().action(actions());
        Set<Flag> flags = requireNonNull(FLAGS.get(action));
        call.arguments().allowOnly(flags, "worktree " + action);
        List<String> operands =
                new ArrayList<>(call.arguments().words().stream().skip(1).toList());
        String session = call.value(Flag.SESSION);
        boolean takesId = flags.contains(Flag.SESSION);
        String typed = takesId && session == null && !operands.isEmpty() ? operands.removeFirst() : null;
        boolean hasMore = !operands.isEmpty() || call.arguments().agentCommand() != null;
        if ((takesId && session == null && typed == null) || (hasMore && !action.equals("diff"))) {
            throw new UsageException("Usage: reins worktree " + action + (takesId ? " ID" : ""));
        }
        operands.addAll(requireNonNullElse(call.arguments().agentCommand(), List.of()));
        Worktrees worktrees = new Worktrees(call.workbench());
        Supplier<Worktrees.SavedWorktree> named = () -> typed != null
                ? worktrees.find(typed)
                : worktrees.of(call.history().find(requireNonNull(session)));
        switch (action) {
            case "merge" -> {
                return new WorktreeMergeAction(call, named.get(), commands).run();
            }
            case "diff" -> diff(call, named.get(), operands);
            case "drop" -> drop(call, worktrees, named.get());
            case "accept" -> SetupAcceptance.accept(call);
            case "revoke" -> SetupAcceptance.revoke(call);
            default -> list(call, worktrees);
        }
        return ExitCode.OK;
    }

    private static void list(Invocation call, Worktrees worktrees) {
        List<Worktrees.SavedWorktree> all = worktrees.list();
        Console console = call.console();
        List<SavedSession> sessions = call.history().list();
        List<Json> items = new ArrayList<>();
        Table table = new Table().row("ID", "BRANCH", "PORT", "UNMERGED", "ORIGIN", "LATEST SESSION");
        for (Worktrees.SavedWorktree known : all) {
            Worktree.Unmerged work = unmerged(known, console);
            List<SavedSession> own = Worktrees.sessions(known, sessions);
            List<String> ids = own.stream().map(SavedSession::id).toList();
            Path log = worktrees.setupLog(known);
            items.add(known.toJson()
                    .with("unmerged", ModelJson.of(work))
                    .with("sessions", ids)
                    .with("setup_log", Files.exists(log) ? log.toString() : Json.NULL));
            String size = work == null ? "unknown" : WorktreeText.size(work);
            SavedSession last = own.isEmpty() ? null : own.getFirst();
            String latest = last == null ? "" : last.shortId() + " " + SafeText.label(last.title(), 50);
            table.row(
                    known.id(),
                    known.tree().branch(),
                    Objects.toString(known.port(), ""),
                    size,
                    known.tree().origin().toString(),
                    latest);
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

    private static void diff(Invocation call, Worktrees.SavedWorktree known, List<String> typed) {
        Console console = call.console();
        Worktree tree = known.tree();
        Worktree.Unmerged work = tree.unmerged();
        if (call.has(Flag.JSON)) {
            console.data(ModelJson.of(work));
            return;
        }
        OutputStream piped = call.has(Flag.STAT) ? null : console.pipedOutput();
        Worktree.DiffFormat format = call.has(Flag.STAT)
                ? Worktree.DiffFormat.STAT
                : piped == null ? Worktree.DiffFormat.READABLE : Worktree.DiffFormat.PATCH;
        byte[] diff = tree.diff(pathsFromTop(tree, typed), format);
        if (diff.length == 0) {
            console.note("No file differs.");
        } else if (piped == null) {
            new String(diff, UTF_8).lines().forEach(line -> console.dataLine(line, colorOf(line)));
        } else {
            try {
                piped.write(diff);
            } catch (IOException e) {
                throw new AcpException("Cannot write to stdout: " + e.getMessage() + ".", e);
            }
        }
        if (!work.ignored().isEmpty()) {
            console.warning("Ignored files are in no diff: "
                    + ChangeText.names(work.ignored(), ChangeText.NAMED_IN_A_WARNING) + ".");
        }
    }

    /** A relative path starts at the current folder if that is in the worktree or its origin, and otherwise at the top. */
    private static List<String> pathsFromTop(Worktree tree, List<String> typed) {
        Path here = PrivateFiles.realPath(Path.of(""));
        Path top = here.startsWith(tree.path()) ? tree.path() : tree.origin();
        List<String> paths = new ArrayList<>();
        for (String each : typed) {
            Path path = (here.startsWith(top) ? here : top).resolve(each).normalize();
            if (!path.startsWith(top)) {
                throw new UsageException("\"" + each + "\" is not in " + top + ".");
            }
            paths.add(top.relativize(path).toString());
        }
        return paths.contains("") ? List.of() : paths;
    }

    private static Console.Color colorOf(String line) {
        return line.startsWith("+")
                ? Console.Color.GOOD
                : line.startsWith("-")
                        ? Console.Color.BAD
                        : line.startsWith(" ") ? Console.Color.PLAIN : Console.Color.DIM;
    }

    private static void drop(Invocation call, Worktrees worktrees, Worktrees.SavedWorktree known) {
        Console console = call.console();
        boolean force = call.has(Flag.YES);
        new WorktreeGuards(call.workbench()).requireDroppable(known, null);
        Worktree.Unmerged work = force ? null : unmerged(known, console);
        if (!force && (work == null || !work.isEmpty())) {
            String loss =
                    work == null ? "The worktree may hold work that was not brought back." : WorktreeText.loss(work);
            if (!console.isInteractive()) {
                throw new AcpException(loss + " `reins worktree merge " + known.id()
                        + (work == null || work.ignored().isEmpty() ? "" : " --ignored")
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
        console.success("Dropped the worktree " + known.id() + " and its branch."
                + (work == null ? "" : WorktreeText.generated(work)));
    }
}
