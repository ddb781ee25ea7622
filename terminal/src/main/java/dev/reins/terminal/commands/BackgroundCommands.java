package dev.reins.terminal.commands;

import static dev.reins.terminal.chat.LocalCommand.command;
import static java.util.Objects.requireNonNullElse;

import dev.reins.client.conventions.Words;
import dev.reins.present.wording.LiveText;
import dev.reins.present.wording.UsageText;
import dev.reins.sessions.wire.WindowCommands.Departure;
import dev.reins.store.history.AgentIdentity;
import dev.reins.store.home.ProjectRoot;
import dev.reins.store.input.UsageException;
import dev.reins.store.live.LiveEntry;
import dev.reins.store.live.LiveRegistry;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.dialog.ChoiceDialog;
import dev.reins.terminal.dialog.Dialog;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.dialog.Picker;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The commands that leave the chat while its sessions may go on, and the one that lists all live sessions to come back to. */
public record BackgroundCommands(Chat chat) {
    private static final Duration REFRESH = Duration.ofMillis(500);

    public List<LocalCommand> all() {
        return List.of(
                command("ps", "Watch every live session on this machine, and attach to one", () -> watch(() -> {})),
                command("background", "Go back to the shell, and leave the sessions running", this::background),
                command("quit", "Leave; asks first if a turn is running", this::quit),
                command("exit", "The same as /quit", this::quit));
    }

    private void background() {
        if (chat.tabs().find(tab -> tab.status() != null && !tab.outlivesChat()) != null) {
            throw new UsageException(
                    "This chat runs its sessions itself, so they end with it. That is so with --no-save, in a"
                            + " script, and where no host can be started.");
        }
        chat.quit(Departure.KEEP);
    }

    /** A turn that has been told to stop is not asked about. */
    private void quit() {
        List<Tab> working = working();
        if (working.isEmpty()) {
            chat.quit(0);
            return;
        }
        String it = working.size() == 1 ? "it" : "them";
        Dialog question = ChoiceDialog.of(
                working.size() == 1 ? "A turn is still running" : working.size() + " turns are still running",
                working.stream()
                        .map(tab -> Line.of(tab.agentName() + " · " + tab.title(), Style.MUTED))
                        .toList(),
                List.of(
                        new MenuItem<>(() -> chat.quit(Departure.STOP), "Stop " + it + " and quit", ""),
                        new MenuItem<Runnable>(
                                () -> chat.quit(Departure.CLOSE_IF_IDLE),
                                "Leave " + it + " running",
                                "`reins attach` comes back")));
        chat.open(question);
        quitOnceIdle(question);
    }

    private List<Tab> working() {
        return chat.tabs().all().stream()
                .filter(tab -> tab.hasOwnWork() && tab.outlivesChat() && !tab.isStopping())
                .toList();
    }

    /** A turn that ends while the user is asked about it has answered the question. */
    private void quitOnceIdle(Dialog question) {
        if (!question.isDone() && working().isEmpty()) {
            question.finish();
            chat.quit(0);
        } else if (!question.isDone()) {
            chat.loop().after(REFRESH, () -> quitOnceIdle(question));
        }
    }

    /** Lists the live sessions until the user picks one or leaves. */
    public void watch(Runnable onLeave) {
        LiveRegistry registry = new LiveRegistry(chat.workbench().folders());
        Picker<String> picker =
                new Picker<String>("Live sessions", List.of(), key -> attach(registry, key)).onLeave(onLeave);
        chat.job(registry::list, first -> {
            show(picker, first, registry);
            chat.open(picker);
        });
    }

    private void show(Picker<String> picker, List<LiveEntry> live, LiveRegistry registry) {
        picker.update(live.stream().map(this::item).toList());
        picker.note(live.isEmpty() ? "None is live. `reins start` starts one." : "");
        if (!picker.isDone() && !chat.isPlain()) {
            chat.loop().after(REFRESH, () -> chat.job(registry::list, now -> show(picker, now, registry)));
        }
    }

    private MenuItem<String> item(LiveEntry live) {
        String branch = requireNonNullElse(
                ProjectRoot.branch(Path.of(live.cwd()), chat.environment().userHome()), "");
        String detail = Stream.of(
                        Words.of(live.state()),
                        AgentIdentity.withoutScope(live.agent()),
                        branch.isEmpty() ? chat.displayPath(Path.of(live.cwd())) : branch,
                        UsageText.changes(live.changes()),
                        UsageText.cost(live.usage()),
                        LiveText.doing(live))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" · "));
        return new MenuItem<>(live.key(), live.label(), detail);
    }

    private void attach(LiveRegistry registry, String key) {
        chat.job(() -> registry.find(key), live -> {
            if (live == null) {
                throw new UsageException("That session has just ended. /sessions resumes it.");
            }
            chat.tabs().attach(live);
        });
    }
}
