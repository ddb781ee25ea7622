package dev.reins.terminal.commands;

import static dev.reins.terminal.chat.LocalCommand.command;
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

/** The command that stops one tool call, command or subagent while the turn goes on. */
public record TaskCommands(Chat chat) {
    public List<LocalCommand> all() {
        return List.of(command("tasks", "Stop one tool call, command or subagent", this::choose));
    }

    private void choose() {
        Tab tab = chat.tab();
        SessionController session = tab.session();
        List<MenuItem<Entry>> tasks = new ArrayList<>();
        collect(session.state(), tab.workspace(), tasks);
        if (tasks.isEmpty()) {
            chat.note("Nothing runs that the agent offers to stop by itself. /stop ends the whole turn.");
        } else {
            Runnable stopped = () -> chat.note(tab, "Asked the agent to stop it.");
            chat.open(new Picker<>("Choose what to stop", tasks, task -> chat.job(() -> session.stop(task), stopped)));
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
                tasks.add(new MenuItem<>(entry, title, ""));
            }
        }
        state.subagents().values().forEach(inner -> collect(inner, workspace, tasks));
    }
}
