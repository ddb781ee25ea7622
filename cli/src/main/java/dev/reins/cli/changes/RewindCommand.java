package dev.reins.cli.changes;

import static java.util.Objects.requireNonNullElse;

import dev.reins.automation.report.ModelJson;
import dev.reins.changes.RestoreResult;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.SessionFlags;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.sessions.changes.Rewind;
import dev.reins.sessions.changes.Rewind.RewindTarget;
import dev.reins.sessions.changes.SessionChanges;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.OneShotAgentCall;
import dev.reins.sessions.host.OpenSession;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.sessions.plan.Planner;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.undo.RestoreText;
import dev.reins.store.history.JournalHeader;
import dev.reins.store.history.SavedDrafts;
import dev.reins.store.history.SavedSession;
import dev.reins.store.history.TurnStart;
import dev.reins.store.input.UsageException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code reins rewind}. */
public final class RewindCommand implements Subcommand {
    private static final List<String> ONLY = List.of("conversation", "files");

    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "rewind",
                "--to TURN [FLAGS] [-- AGENT COMMAND...]",
                "Go back to just before a turn, in the conversation and the files",
                """
                The conversation goes on in a new session, whose draft is that turn's prompt. The original stays whole.
                The files go first. If their lines have been edited since, nothing changes and the exit code is 1,
                unless you pass --force. Without --session it is the latest session in the workspace.
                """,
                Set.of(Flag.SESSION, Flag.CWD, Flag.TO, Flag.ONLY, Flag.FORCE, Flag.AGENT, Flag.TIMEOUT, Flag.JSON));
    }

    @Override
    public List<String> choices(Flag flag) {
        return flag == Flag.ONLY ? ONLY : List.of();
    }

    @Override
    public int run(Invocation call) {
        if (!call.has(Flag.TO)) {
            throw new UsageException("Name the turn to go back to with --to. `reins activity` numbers them.");
        }
        int turn = call.arguments().count(Flag.TO, 1);
        String only = call.arguments().choice(Flag.ONLY, ONLY);
        RewindTarget target = only == null ? RewindTarget.BOTH : RewindTarget.valueOf(only.toUpperCase(Locale.ROOT));
        return TurnSelection.ofSession(call)
                .withChanges(call, session -> rewind(call, Rewind.toTurn(session, turn), target));
    }

    private static int rewind(Invocation call, Rewind rewind, RewindTarget target) {
        SessionChanges session = rewind.session();
        boolean moved =
                !session.workspace().toString().equals(session.saved().header().cwd());
        SessionRequest typed = SessionFlags.read(call.arguments());
        SessionRequest like = typed.forSaved(session.saved().id(), typed.agent());
        SessionRequest request = rewind.copyRequest(target, moved ? like.withCwd(session.workspace()) : like);
        SessionPlan plan = request == null ? null : new Planner(call.workbench()).plan(request);
        if (plan == null) {
            return report(call, rewind, rewind.restoreFiles(target, call.has(Flag.FORCE)), null);
        }
        // The agent starts before a file is touched, so that the likeliest failure changes nothing.
        var done = OneShotAgentCall.perform(
                call.workbench(), plan, call.arguments().duration(Flag.TIMEOUT), copy -> {
                    copy.process().connect();
                    RestoreResult files = rewind.restoreFiles(target, call.has(Flag.FORCE));
                    return new Rewound(
                            files,
                            files.status() == RestoreResult.RestoreStatus.CONFLICTS
                                    ? null
                                    : open(copy, files, call.console()));
                });
        String id = done.copy() == null ? null : done.copy().savedId();
        if (done.copy() != null && id == null) {
            throw new AcpException("The agent opened the new session, but it could not be saved.");
        }
        return report(
                call, rewind, done.files(), id == null ? null : call.history().find(id));
    }

    private record Rewound(RestoreResult files, @Nullable OpenSession copy) {}

    private static OpenSession open(LocalSession copy, RestoreResult files, Console console) {
        try {
            OpenSession open = copy.openNow();
            copy.enforceOptions();
            return open;
        } catch (AcpException e) {
            if (files.status() == RestoreResult.RestoreStatus.DONE) {
                console.warning(
                        "The files have been rewound. The same command tries the rest again, and `reins redo` puts them back.");
            }
            throw e;
        }
    }

    private static int report(Invocation call, Rewind rewind, RestoreResult files, @Nullable SavedSession copy) {
        Console console = call.console();
        SessionChanges session = rewind.session();

        String outcome = rewind.outcome(files);
        boolean conflicts = files.status() == RestoreResult.RestoreStatus.CONFLICTS;
        SavedSession result = conflicts ? null : requireNonNullElse(copy, session.saved());
        if (conflicts) {
            console.error(outcome + " To overwrite that, pass --force; to leave the files, --only conversation.");
        } else if (files.status() == RestoreResult.RestoreStatus.DONE) {
            console.success(outcome);
        } else if (copy == null) {
            console.info(outcome);
        }
        RestoreText.caveats(files).forEach(console::warning);
        JournalHeader.Origin origin = copy == null ? null : copy.header().origin();
        if (result != null) {
            TurnStart start = rewind.start();
            new SavedDrafts(call.environment())
                    .save(new SavedDrafts.SavedDraft(
                            result.id(), session.workspace(), start.text(), start.attachments()));
        }
        if (result != null && origin != null) {
            console.success(
                    "The new session " + result.shortId() + " ends just before turn " + origin.beforeTurn() + "."
                            + (origin.briefed()
                                    ? " The agent cannot fork there, so it gets a briefing of the turns so far."
                                    : "")
                            + " `reins --session " + result.shortId() + "` opens it, with the prompt as its draft.");
        }
        if (call.has(Flag.JSON)) {
            console.data(Json.object(
                            "session",
                            Json.of(result == null ? null : result.id()),
                            "original",
                            session.saved().id())
                    .with("turn", rewind.start().turn())
                    .with("prompt", rewind.start().text())
                    .with("briefed", origin != null && origin.briefed())
                    .with("files", ModelJson.of(files)));
        } else if (result != null) {
            console.data(result.id() + "\n");
        }
        return conflicts ? ExitCode.FAILURE : ExitCode.OK;
    }
}
