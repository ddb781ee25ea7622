package dev.reins.terminal.commands;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.model.Activity;
import dev.reins.client.model.Entry;
import dev.reins.client.model.SessionState;
import dev.reins.present.wording.Escapes;
import dev.reins.present.wording.ToolTitles;
import dev.reins.sessions.host.SessionController;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.dialog.Picker;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Stopping one piece of the agent's work while its turn goes on. */
public final class TaskCommands {
    private final Chat chat;

    public TaskCommands(Chat chat) {
        this.chat = chat;
    }

    public List<LocalCommand> all() {
        return List.of(LocalCommand.of("tasks", "Stop one tool call, command or subagent", this::choose));
    }

    private void choose() {
        Tab tab = chat.tab();
        SessionController session = tab.session();
        List<MenuItem<Entry>> tasks = new ArrayList<>();
        collect(session.state(), tab.workspace(), tasks);
        if (tasks.isEmpty()) {
            chat.say(
                    Chat.NoteTone.QUIET,
                    "Nothing runs that the agent offers to stop by itself. /stop ends the whole turn.");
        } else {
            chat.dialogs()
                    .open(new Picker<>(
                            "Choose what to stop",
                            tasks,
                            entry -> chat.loop()
                                    .job(
                                            () -> session.stop(entry),
                                            () -> chat.say(tab, Chat.NoteTone.QUIET, "Asked the agent to stop it."))));
        }
    }

    private static void collect(SessionState state, Path workspace, List<MenuItem<Entry>> tasks) {
        for (Entry entry : state.entries()) {
            String title = switch (entry) {
                case Entry.ToolCall call when call.cancellable() -> ToolTitles.of(call, workspace);
                case Entry.Terminal terminal
                when terminal.cancellable() && terminal.exit() == null ->
                    terminal.command() == null ? "Terminal" : "$ " + ToolTitles.firstLine(terminal.command());
                case Entry.Subagent subagent
                when subagent.cancellable() && subagent.activity() != Activity.IDLE ->
                    "Subagent: " + Escapes.oneLine(requireNonNullElse(subagent.title(), subagent.sessionId()));
                default -> null;
            };
            if (title != null) {
                tasks.add(new MenuItem<>(entry, title, "", false));
            }
        }
        state.subagents().values().forEach(inner -> collect(inner, workspace, tasks));
    }
}
