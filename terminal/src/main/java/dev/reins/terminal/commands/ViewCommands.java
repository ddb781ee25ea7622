package dev.reins.terminal.commands;

import static dev.reins.terminal.chat.LocalCommand.command;

import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.dialog.Pager;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.List;

/** The commands that show details, logs and help, and the one that suspends the chat. */
public record ViewCommands(Chat chat) {
    public List<LocalCommand> all() {
        return List.of(
                command("details", "See the whole session, with inputs, output and diffs", this::details)
                        .onKey("ctrl+o"),
                command("info", "See what the agent can do, and how the session is set up", this::info),
                command("logs", "See the agent's stderr and the last error", this::logs),
                command("commands", "Search these commands and the agent's", () -> CommandPalette.open(chat))
                        .onKey("ctrl+p"),
                command("help", "List the keys and commands", () -> ChatHelp.print(chat)),
                command("suspend", "Go back to the shell until `fg`", chat.screen()::suspend)
                        .onKey("ctrl+z"));
    }

    private void details() {
        new DetailsPager(chat).open();
    }

    private void info() {
        new SessionFacts(chat).show();
    }

    private void logs() {
        String stderr = chat.tab().stderr();

        List<Line> lines = new ArrayList<>(List.of(Line.of("The agent's stderr", Style.STRONG)));
        lines.addAll(chat.lines(stderr.isEmpty() ? "Nothing." : stderr, Style.PLAIN));
        lines.addAll(List.of(Line.EMPTY, Line.of("The last error", Style.STRONG)));
        String error = chat.failures().last();
        lines.addAll(chat.lines(error.isEmpty() ? "None." : error, Style.PLAIN));
        chat.open(new Pager("Logs", _ -> lines, true));
    }
}
