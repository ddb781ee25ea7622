package dev.reins.cli.live;

import static java.util.Objects.requireNonNullElse;

import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.Table;
import dev.reins.cli.console.TableCells;
import dev.reins.client.conventions.Words;
import dev.reins.client.json.Json;
import dev.reins.present.wording.LiveText;
import dev.reins.present.wording.UsageText;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.worktrees.WorktreePlaces;
import dev.reins.store.history.SavedSession;
import dev.reins.store.home.ProjectRoot;
import dev.reins.store.live.LiveEntry;
import dev.reins.store.outcome.UsageJson;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** {@code reins ps}. */
public final class PsCommand implements Subcommand {
    private static final Duration REFRESH = Duration.ofMillis(500);
    private static final int MAX_DOING = 70;

    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "ps",
                "[FLAGS]",
                "List the live sessions, those that wait for you first",
                "Without a terminal, or with --json, --watch prints the list again at each change.\n",
                Set.of(Flag.WATCH, Flag.JSON));
    }

    @Override
    public int run(Invocation call) {
        call.arguments().allowNoOperands();
        Console console = call.console();
        if (call.has(Flag.WATCH) && console.isInteractive() && !call.has(Flag.JSON)) {
            return new ChatWindow(call).watch();
        }
        Object printed = null;
        do {
            List<LiveEntry> live = call.liveSessions().list();
            Object listing = call.has(Flag.JSON) ? json(call, live) : table(call, live);
            if (listing.equals(printed)) {
                LockSupport.parkNanos(REFRESH.toNanos());
            } else if (listing instanceof Json json) {
                console.data(json);
            } else if (live.isEmpty()) {
                console.note(
                        "No session is live. `reins start` starts one, and `reins sessions` lists the saved ones.");
            } else {
                console.data((printed == null ? "" : "\n") + listing);
            }
            printed = listing;
        } while (call.has(Flag.WATCH) && console.outputFailure() == null);
        return ExitCode.OK;
    }

    private static Json json(Invocation call, List<LiveEntry> live) {
        List<Json> rows = new ArrayList<>();
        for (LiveEntry each : live) {
            Json row = Json.object("id", each.id(), "name", Json.of(each.name()), "state", Words.of(each.state()))
                    .with("agent", each.agent())
                    .with("cwd", each.cwd())
                    .with("sandbox", each.sandboxed())
                    .with("branch", Json.of(branch(call, each)))
                    .with(
                            "changes",
                            each.changes() == null ? Json.NULL : each.changes().toJson());
            rows.add(UsageJson.withCost(row, each.usage())
                    .with("title", each.title())
                    .with("doing", Json.of(each.doing().isEmpty() ? null : each.doing()))
                    .with("windows", each.windows())
                    .with("opened_by", each.openedBy())
                    .with("pid", each.owner().pid()));
        }
        return Json.of(rows);
    }

    private static @Nullable String branch(Invocation call, LiveEntry live) {
        return ProjectRoot.branch(Path.of(live.cwd()), call.environment().userHome());
    }

    private static String table(Invocation call, List<LiveEntry> live) {
        WorktreePlaces places = new WorktreePlaces(call.folders());
        Table table = new Table()
                .row("ID", "NAME", "STATE", "AGENT", "SANDBOX", "WORKSPACE", "BRANCH", "CHANGES", "COST", "DOING");
        for (LiveEntry each : live) {
            table.row(
                    each.isSaved() ? SavedSession.shortId(each.id()) : each.id(),
                    TableCells.of(requireNonNullElse(each.name(), ""), 64),
                    Words.of(each.state()),
                    TableCells.agent(each.agent()),
                    each.sandboxed() ? "yes" : "no",
                    TableCells.folder(places.projectFolder(each.cwd()), call.environment()),
                    TableCells.of(requireNonNullElse(branch(call, each), ""), 32),
                    UsageText.changes(each.changes()),
                    UsageText.cost(each.usage()),
                    TableCells.of(LiveText.doing(each), MAX_DOING));
        }
        return table.toString();
    }
}
