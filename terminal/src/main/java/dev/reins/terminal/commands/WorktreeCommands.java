package dev.reins.terminal.commands;

import static dev.reins.terminal.chat.LocalCommand.command;

import dev.reins.changes.Worktree;
import dev.reins.client.model.Prompt;
import dev.reins.present.diff.PatchReader;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.host.WorktreeActions;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.sessions.plan.SessionRequest;
import dev.reins.sessions.worktrees.ConflictText;
import dev.reins.sessions.worktrees.WorktreeText;
import dev.reins.sessions.worktrees.Worktrees;
import dev.reins.store.history.Sender;
import dev.reins.store.input.UsageException;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.dialog.ChoiceDialog;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.dialog.Pager;
import dev.reins.terminal.dialog.Picker;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.tools.DiffLines;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The command that starts a session in a worktree, and shows, merges or drops that worktree. */
public record WorktreeCommands(Chat chat) {
    private static final String USAGE = "Usage: /worktree new [--name BRANCH] [--base REF], /worktree diff,"
            + " /worktree merge [--commits] [--ignored] [--ours|--theirs|--markers] or /worktree drop";

    private static final List<MenuItem<String>> ACTIONS = List.of(
            MenuItem.of("new", "Start a session in a new worktree"),
            MenuItem.of("diff", "Show this worktree's unmerged work"),
            MenuItem.of("merge", "Bring this worktree's work back, uncommitted"),
            MenuItem.of("merge --commits", "The same, and put its commits on your branch"),
            MenuItem.of("drop", "Remove this worktree and its branch"));

    private static final Map<String, Worktree.Resolution> RESOLUTIONS = Map.of(
            "--ours", Worktree.Resolution.OURS,
            "--theirs", Worktree.Resolution.THEIRS,
            "--markers", Worktree.Resolution.MARKERS);

    public List<LocalCommand> all() {
        return List.of(command("worktree", "[new|diff|merge|drop]", "Work apart from your own files", this::run)
                .offering(() -> ACTIONS));
    }

    private void run(String typed) {
        Tab tab = chat.tab();
        List<String> words = new ArrayList<>(List.of(typed.split("\\s+", -1)));
        switch (words.removeFirst()) {
            case "" -> chat.open(new Picker<>("Worktree", ACTIONS, this::run));
            case "new" -> {
                String branch = takeValue(words, "--name");
                String base = takeValue(words, "--base");
                requireNoMore(words);
                new NewWorktree(chat, tab).start(branch, base);
            }
            case "diff" -> withWorktree(tab, words, known -> diff(tab, known.tree()));
            case "merge" -> {
                Worktree.MergeOptions options = takeOptions(words);
                withWorktree(tab, words, known -> merge(tab, known, options));
            }
            case "drop" -> withWorktree(tab, words, known -> askToDrop(tab, known));
            default -> throw new UsageException(USAGE);
        }
    }

    static @Nullable String takeValue(List<String> words, String flag) {
        int at = words.indexOf(flag);
        if (at < 0 || at + 1 == words.size()) {
            return null;
        }
        words.remove(at);
        return words.remove(at);
    }

    private static Worktree.MergeOptions takeOptions(List<String> words) {
        String chosen =
                words.stream().filter(RESOLUTIONS::containsKey).findFirst().orElse("");
        words.remove(chosen);
        Worktree.Resolution resolution = RESOLUTIONS.getOrDefault(chosen, Worktree.Resolution.NONE);
        return new Worktree.MergeOptions(resolution, words.remove("--commits"), words.remove("--ignored"));
    }

    private static void requireNoMore(List<String> words) {
        if (!words.isEmpty()) {
            throw new UsageException(USAGE);
        }
    }

    private void withWorktree(Tab tab, List<String> furtherWords, Consumer<Worktrees.SavedWorktree> action) {
        requireNoMore(furtherWords);
        if (tab.isBusy()) {
            throw new UsageException("The agent is at work there. Wait for the turn, or stop it.");
        }
        chat.job(() -> new Worktrees(chat.workbench()).around(tab.workspace()), known -> {
            if (known == null) {
                throw new UsageException("This session is not in a worktree. /worktree new starts one that is.");
            }
            action.accept(known);
        });
    }

    private void diff(Tab tab, Worktree tree) {
        chat.job(() -> chat.workbench().masker().text(WorktreeText.diffExcerpt(tree)), patch -> {
            if (patch.isEmpty()) {
                chat.note(tab, "No file differs. Ignored files are in no diff.");
            } else {
                chat.open(new Pager("Unmerged work on " + tree.branch(), width -> patchLines(patch, width), false));
            }
        });
    }

    private static List<Line> patchLines(String patch, int width) {
        List<Line> lines = new ArrayList<>();
        for (String file : patch.split("(?m)^(?=diff --git )", -1)) {
            PatchReader.read(file).forEach(diff -> lines.add(Line.of(diff.label(), Style.STRONG)));
            lines.addAll(DiffLines.hunks(file, width));
        }
        return lines;
    }

    private WorktreeActions actions(Worktrees.SavedWorktree known) {
        List<SessionStatus> own = chat.tabs().all().stream()
                .map(Tab::status)
                .filter(Objects::nonNull)
                .toList();
        return new WorktreeActions(chat.workbench(), own, known);
    }

    private void merge(Tab tab, Worktrees.SavedWorktree known, Worktree.MergeOptions options) {
        WorktreeActions actions = actions(known);
        chat.job(() -> actions.merge(options), brought -> {
            String outcome = WorktreeText.outcome(known.tree(), options, brought);
            if (brought.conflicts().isEmpty()) {
                chat.success(
                        tab, outcome + (brought.ignored().isEmpty() ? "" : " /worktree merge --ignored brings them."));
            } else {
                chat.say(tab, Chat.NoteTone.BAD, outcome);
                offerWaysOut(tab, known, options, brought.conflictDetails());
            }
        });
    }

    private void offerWaysOut(
            Tab tab, Worktrees.SavedWorktree known, Worktree.MergeOptions options, List<Worktree.Conflict> conflicts) {
        Function<Worktree.Resolution, Runnable> mergeWith =
                resolution -> () -> merge(tab, known, options.with(resolution));
        List<MenuItem<Runnable>> ways = new ArrayList<>();
        ways.add(new MenuItem<>(
                () -> askAgent(tab, conflicts), "Ask the agent", "It combines both sides in the worktree"));
        ways.add(new MenuItem<>(mergeWith.apply(Worktree.Resolution.OURS), "Keep mine", "The rest is merged"));
        ways.add(new MenuItem<>(
                mergeWith.apply(Worktree.Resolution.THEIRS), "Take the worktree's", "The rest is merged"));
        if (!options.commits()) {
            ways.add(new MenuItem<>(
                    mergeWith.apply(Worktree.Resolution.MARKERS), "Write markers", "Both sides go into your files"));
        }
        List<Line> body = chat.lines(ConflictText.lines(conflicts).stripTrailing(), Style.PLAIN);
        chat.open(ChoiceDialog.of("How shall the conflict be settled?", body, ways));
    }

    private void askAgent(Tab tab, List<Worktree.Conflict> conflicts) {
        Prompt prompt = Prompt.of(ConflictText.prompt(conflicts));
        tab.command(session -> session.prompts().send(prompt, false, Sender.PROGRAM));
        chat.note(tab, "When the agent is done, /worktree merge tries again.");
    }

    private void askToDrop(Tab tab, Worktrees.SavedWorktree known) {
        SessionStatus status = tab.status();
        WorktreeActions actions = actions(known);
        Supplier<Worktree.Unmerged> look = () -> {
            actions.requireOnlyOpen(status);
            return known.tree().unmerged();
        };
        chat.job(look, work -> {
            Line state = work.isEmpty()
                    ? Line.of("All its work has been brought back.")
                    : Line.of(WorktreeText.loss(work), Style.WARNING);
            String after =
                    "This session goes on in " + chat.displayPath(known.home()) + "." + WorktreeText.generated(work);
            SessionRequest home = tab.another().withCwd(known.home());
            Runnable drop = () -> chat.job(() -> chat.plan(home), plan -> drop(tab, known, !work.isEmpty(), plan));
            chat.confirm("Drop this worktree?", List.of(state, Line.of(after, Style.MUTED)), "Drop", drop);
        });
    }

    /** The session has to be closed for the drop. An empty one stands in for it until it is resumed, wherever it then belongs. */
    private void drop(Tab tab, Worktrees.SavedWorktree known, boolean force, SessionPlan standIn) {
        String saved = tab.isUsed() ? tab.savedId() : null;
        SessionRequest like = tab.another();
        chat.tabs().replace(tab, standIn, () -> {
            try {
                new Worktrees(chat.workbench()).drop(known, force);
                chat.loop().post(() -> chat.success("Dropped the worktree and its branch."));
            } finally {
                if (saved != null) {
                    chat.loop().post(() -> chat.tabs().open(like.forSaved(saved, like.agent())));
                }
            }
        });
    }
}
