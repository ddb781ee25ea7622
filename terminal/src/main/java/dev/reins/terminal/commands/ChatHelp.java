package dev.reins.terminal.commands;

import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.text.Columns;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Prints the commands and keys, for {@code /help}. */
final class ChatHelp {
    private static final String KEYS = """
            Enter\tSend; during a turn, steer it or queue
            Tab\tComplete; during a turn, queue
            Shift+Tab\tThe agent's next mode
            Alt+Enter, Ctrl+J\tNew line (also Shift+Enter, in terminals that tell it apart)
            @\tAttach a file of the workspace
            !COMMAND\tRun it in your shell, and attach its output; \\! starts a prompt with !
            Up, Down, Ctrl+R\tRecall or search earlier prompts
            Alt+Up\tEdit the latest queued prompt
            Esc\tClose what is open, or stop the turn
            Ctrl+C\tStop the turn, or clear the draft; twice to quit
            Ctrl+D\tQuit, from an empty draft
            Alt+O, Ctrl+V\tOpen a folded paste
            Ctrl+_\tUndo an edit
            """;

    private ChatHelp() {}

    static void print(Chat chat) {

        Map<String, String> commands = new LinkedHashMap<>();
        for (LocalCommand command : chat.commands().values()) {
            String usage = command.usage().length() > 12 ? " …" : " " + command.usage();
            commands.put("/" + command.name() + usage, chat.isPlain() ? command.summary() : command.summaryWithKey());
        }
        int width = chat.width();
        List<Line> lines = new ArrayList<>(List.of(Line.of("Commands", Style.STRONG)));
        lines.addAll(Columns.of(commands, width, Style.ACCENT));
        if (!chat.isPlain()) {
            lines.addAll(List.of(Line.EMPTY, Line.of("Keys", Style.STRONG)));
            lines.addAll(Columns.of(KEYS, width, Style.ACCENT));
        }
        chat.print(chat.tab(), lines);
    }
}
