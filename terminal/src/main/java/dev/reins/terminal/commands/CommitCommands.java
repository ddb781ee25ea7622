package dev.reins.terminal.commands;

import static dev.reins.terminal.chat.LocalCommand.command;

import dev.reins.changes.CommitPlan.CommitResult;
import dev.reins.changes.CommitPlan.MixedFiles;
import dev.reins.sessions.changes.SessionChanges;
import dev.reins.sessions.commit.PullRequest;
import dev.reins.sessions.commit.SessionCommit;
import dev.reins.sessions.host.SessionController;
import dev.reins.store.input.UsageException;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.dialog.ChoiceDialog;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.review.MessageDialog;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The commands that commit the session's kept changes, and open a pull request. Git runs in this process, with its terminal. */
public final class CommitCommands {
    private static final Pattern EXCEPT = Pattern.compile("\\G--except\\s+(\".+?\"|\\S+)\\s*");

    private final Chat chat;

    /** A message that was written and not committed comes back the next time. */
    private final Map<Tab, String> unused = new WeakHashMap<>();

    public CommitCommands(Chat chat) {
        this.chat = chat;
    }

    public List<LocalCommand> all() {
        return List.of(
                command(
                        "commit",
                        "[--except PATH] [MESSAGE]",
                        "Commit the session's kept changes, and nothing else",
                        this::commit),
                command(
                        "pr",
                        "[--name BRANCH] [--base BRANCH]",
                        "Push a branch and open a pull request",
                        this::pullRequest));
    }

    private void commit(String typed) {
        Tab tab = chat.tab();
        SessionController live = tab.session();
        List<String> except = EXCEPT.matcher(typed)
                .results()
                .map(found -> ChangeCommands.unquoted(found.group(1)))
                .toList();
        String message = EXCEPT.matcher(typed).replaceAll("");
        if (message.startsWith("--")) {
            throw new UsageException("Usage: /commit [--except PATH]… [MESSAGE]");
        }
        chat.job(
                () -> SessionCommit.plan(SessionChanges.of(chat.workbench(), live), MixedFiles.LEAVE_OUT, except),
                commit -> {
                    if (commit.plan().mixed().isEmpty()) {
                        propose(tab, commit, message);
                        return;
                    }
                    List<MenuItem<Runnable>> choices = new ArrayList<>();
                    Runnable include = () -> chat.job(
                            () -> SessionCommit.plan(commit.session(), MixedFiles.INCLUDE, except),
                            whole -> propose(tab, whole, message));
                    choices.add(new MenuItem<>(include, "Include my changes", "Commit those files as they are"));
                    if (!commit.plan().files().isEmpty()) {
                        choices.add(new MenuItem<>(() -> propose(tab, commit, message), "Leave those files out", ""));
                    }
                    chat.open(ChoiceDialog.of(
                            "Some files have your work too", List.of(Line.of(commit.mixedText())), choices));
                });
    }

    private void propose(Tab tab, SessionCommit commit, String given) {
        commit.requireFiles();
        String inferred = commit.inferredText("cancel, and type /commit --except PATH");
        if (!given.isEmpty() && inferred.isEmpty()) {
            perform(tab, commit, given);
            return;
        }
        List<Line> body = new ArrayList<>();
        commit.caveats().forEach(caveat -> body.add(Line.of(caveat, Style.WARNING)));
        body.addAll(Line.of(inferred).unlessEmpty());
        commit.listing().forEach(file -> body.add(Line.of("  " + file, Style.MUTED)));
        chat.job(commit::proposedMessage, proposed -> {
            String title = "Commit " + commit.summary();
            chat.open(new MessageDialog(
                    chat,
                    title,
                    body,
                    given.isEmpty() ? unused.getOrDefault(tab, proposed) : given,
                    "commit",
                    (text, accepted) -> {
                        unused.compute(tab, (_, _) -> text.isBlank() || text.equals(proposed) ? null : text);
                        if (accepted) {
                            perform(tab, commit, text);
                        }
                    }));
        });
    }

    private void perform(Tab tab, SessionCommit commit, String message) {
        CommitResult result = withTerminal(tab, "Committing…", () -> commit.commit(message, true));
        if (result.commit() != null) {
            unused.remove(tab);
            chat.note(tab, result.output());
            commit.caveats().forEach(caveat -> chat.say(tab, Chat.NoteTone.WARNING, caveat));
            chat.job(() -> commit.session().addNotice(commit.outcome(result, message)), () -> {});
            return;
        }
        unused.put(tab, message);
        chat.say(
                tab,
                Chat.NoteTone.BAD,
                "Nothing was committed"
                        + (result.output().isEmpty()
                                ? ": git or a hook failed, and gave no reason."
                                : ". Git or a hook said:\n" + result.output()));
        if (!result.output().isEmpty()) {
            Runnable send = () ->
                    tab.command(live -> SessionChanges.send(live, SessionCommit.promptAfterRefusal(result.output())));
            chat.confirm("Have " + tab.agentName() + " fix that?", List.of(), "Send it the output", send);
        }
    }

    /** The chat stands still meanwhile, so it first shows why. */
    private <T> T withTerminal(Tab tab, String doing, Supplier<T> work) {
        if (!chat.isPlain()) {
            chat.note(tab, doing);
            chat.screen().draw(chat.takeFinished(), View.of(List.of()));
        }
        return chat.screen().lendDuring(work);
    }

    private void pullRequest(String typed) {
        List<String> words = new ArrayList<>(typed.isEmpty() ? List.of() : List.of(typed.split("\\s+", -1)));
        String branch = WorktreeCommands.takeValue(words, "--name");
        String base = WorktreeCommands.takeValue(words, "--base");
        if (!words.isEmpty()) {
            throw new UsageException("Usage: /pr [--name BRANCH] [--base BRANCH]");
        }
        Tab tab = chat.tab();
        SessionController live = tab.session();
        chat.job(
                () -> {
                    SessionChanges session = SessionChanges.of(chat.workbench(), live);
                    PullRequest request = PullRequest.plan(session, branch, base);
                    List<Line> body = new ArrayList<>(
                            request.steps().stream().map(Line::of).toList());
                    PullRequest.caveats(session).forEach(caveat -> body.add(Line.of(caveat, Style.WARNING)));
                    return (Runnable) () -> chat.confirm(
                            "Open a pull request?",
                            body,
                            request.program() == null ? "Push" : "Push and open it",
                            () -> open(tab, session, request));
                },
                Runnable::run);
    }

    private void open(Tab tab, SessionChanges session, PullRequest request) {
        PullRequest.PullRequestResult result = withTerminal(tab, "Pushing…", () -> request.open(true));
        if (result.problem() != null) {
            chat.say(tab, Chat.NoteTone.BAD, result.problem());
        }
        chat.job(() -> session.addNotice(result.text()), () -> {});
    }
}
