package dev.reins.terminal.commands;

import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.dialog.Pager;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.List;

/** Looking at the session and the chat, and leaving. */
public final class ViewCommands {

    private final Chat chat;

    public ViewCommands(Chat chat) {
        this.chat = chat;
    }

    public List<LocalCommand> all() {
        return List.of(
                LocalCommand.of(
                                "details",
                                "See the whole session, with inputs, output and diffs",
                                () -> DetailsPager.open(chat))
                        .onKey("ctrl+o"),
                LocalCommand.of(
                        "info",
                        "See what the agent can do, and how the session is set up",
                        () -> new SessionFacts(chat).show()),
                LocalCommand.of("logs", "See the agent's stderr and the last error", this::logs),
                LocalCommand.of("commands", "Search these commands and the agent's", () -> CommandPalette.open(chat))
                        .onKey("ctrl+p"),
                LocalCommand.of("help", "List the keys and commands", () -> HelpText.print(chat)),
                LocalCommand.of(
                                "suspend",
                                "Go back to the shell until `fg`",
                                () -> chat.screen().suspend())
                        .onKey("ctrl+z"),
                LocalCommand.of("quit", "Stop the agents and leave", () -> chat.quit(0)));
    }

    private void logs() {
        String stderr = chat.tab().stderr();

        List<Line> lines = new ArrayList<>(List.of(Line.of("The agent's stderr", Style.STRONG)));
        lines.addAll(chat.lines(stderr.isEmpty() ? "Nothing." : stderr, Style.PLAIN));
        lines.addAll(List.of(Line.EMPTY, Line.of("The last error", Style.STRONG)));
        lines.addAll(chat.lines(chat.lastError().isEmpty() ? "None." : chat.lastError(), Style.PLAIN));
        chat.dialogs().open(new Pager("Logs", _ -> lines, true));
    }
}
