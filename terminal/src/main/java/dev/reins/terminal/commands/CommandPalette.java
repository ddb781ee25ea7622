package dev.reins.terminal.commands;

import dev.reins.client.model.SlashCommand;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.dialog.Dialog;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.dialog.Picker;
import dev.reins.terminal.keys.Input;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A picker of Reins's commands and the agent's, which leaves the draft and an open question in place. */
public final class CommandPalette {
    private CommandPalette() {}

    /** Opens it, and gives it for keys that were typed ahead. */
    public static Dialog open(Chat chat) {
        Picker<String> picker = new Picker<>("Commands", items(chat), text -> take(chat, text))
                .itemsFromFilter(typed -> withArgument(chat, typed));
        chat.dialogs().open(picker, () -> picker.update(items(chat)));
        return picker;
    }

    /** Our commands and then the agent's, each as the text that starts it. A trailing space says that more has to follow. */
    public static List<MenuItem<String>> items(Chat chat) {
        List<MenuItem<String>> items = new ArrayList<>();
        for (LocalCommand command : chat.commands().values()) {
            String name = "/" + command.name();
            items.add(new MenuItem<>(name + (command.needsArgument() ? " " : ""), name, command.summaryWithKey()));
        }
        for (SlashCommand command : chat.tab().commands()) {
            String name = (chat.commands().containsKey(command.name()) ? "/agent " : "/") + command.name();
            boolean hinted = command.hint() != null;
            String detail = hinted ? command.description() + " · " + command.hint() : command.description();
            items.add(new MenuItem<>(hinted ? name + " " : name, name, detail));
        }
        return items;
    }

    /** One of our commands with its slash and an argument is offered as it is typed, and then as it can be completed. */
    private static List<MenuItem<String>> withArgument(Chat chat, String typed) {
        String[] words = typed.strip().split(" +", 2);
        LocalCommand command =
                words.length == 2 && chat.isCommand(words[0]) ? chat.commands().get(words[0].substring(1)) : null;
        if (command == null) {
            return List.of();
        }
        Set<String> arguments = new LinkedHashSet<>(List.of(words[1]));
        command.completions().apply(words[1]).forEach(item -> arguments.add(item.value()));
        return arguments.stream()
                .map(argument -> MenuItem.of(words[0] + " " + argument, ""))
                .toList();
    }

    private static void take(Chat chat, String text) {
        if (text.endsWith(" ") && !chat.tab().hasQuestion()) {
            chat.draft().set(text + chat.draft().text());
        } else if (text.endsWith(" ") && chat.isCommand(text) && !chat.isPlain()) {
            // The draft is out of reach behind the question.
            open(chat).press(new Input.Chars(text));
        } else if (chat.isCommand(text)) {
            chat.run(text.substring(1));
        } else {
            chat.draft().send(text.strip(), false);
        }
    }
}
