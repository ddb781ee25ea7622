package dev.reins.terminal.commands;

import static dev.reins.terminal.chat.LocalCommand.command;

import dev.reins.client.model.Choice;
import dev.reins.client.model.ConfigOption;
import dev.reins.sessions.host.SessionController;
import dev.reins.store.history.Sender;
import dev.reins.store.input.UsageException;
import dev.reins.terminal.chat.Chat;
import dev.reins.terminal.chat.LocalCommand;
import dev.reins.terminal.chat.Tab;
import dev.reins.terminal.dialog.MatchRanking;
import dev.reins.terminal.dialog.MenuItem;
import dev.reins.terminal.dialog.Picker;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The commands that show and set the agent's options for the shown session. */
public record OptionCommands(Chat chat) {
    public List<LocalCommand> all() {
        return List.of(
                shortcut("model", ConfigOption.MODEL, "Choose the model"),
                shortcut("mode", ConfigOption.MODE, "Choose the agent's mode"),
                shortcut("effort", ConfigOption.EFFORT, "Choose the reasoning effort"),
                command("config", "[ID [VALUE]]", "See and set all of the agent's options", this::config)
                        .completing(this::complete),
                command("settings", "[ID [VALUE]]", "The same as /config", this::config)
                        .completing(this::complete));
    }

    private LocalCommand shortcut(String name, String category, String summary) {
        Supplier<String> id = () -> find(category) != null ? category : name;
        return command(name, "[VALUE]", summary, value -> set(require(id.get()), value))
                .offering(() -> values(find(id.get())));
    }

    private @Nullable ConfigOption find(String idOrCategory) {
        Tab tab = chat.tab();
        return tab.isOpen() ? tab.session().state().option(idOrCategory).orElse(null) : null;
    }

    private ConfigOption require(String id) {
        ConfigOption option = find(id);
        if (option == null) {
            chat.tab().session(); // Throws its own reason if no session is open.
            throw new UsageException(
                    chat.tab().agentName() + " has no option \"" + id + "\". /config lists those that it has.");
        }
        return option;
    }

    private void config(String typed) {
        String[] words = typed.split("\\s+", 2);
        if (!typed.isEmpty()) {
            set(require(words[0]), words.length > 1 ? words[1] : "");
        } else if (chat.tab().session().state().options().isEmpty()) {
            throw new UsageException(chat.tab().agentName() + " offers no options.");
        } else {
            Picker<String> picker = new Picker<>("Options", options(false), id -> set(require(id), ""));
            chat.dialogs().open(picker, () -> picker.update(options(false)));
        }
    }

    private List<MenuItem<String>> complete(String typed) {
        int space = typed.indexOf(' ');
        if (space < 0) {
            return MatchRanking.of(options(true), typed);
        }
        String id = typed.substring(0, space);
        return MatchRanking.of(values(find(id)), typed.substring(space + 1)).stream()
                .map(item -> new MenuItem<>(id + " " + item.value(), item.label(), item.detail(), item.current()))
                .toList();
    }

    /** To complete, an id is followed by a space, which leads on to its values. */
    private List<MenuItem<String>> options(boolean completing) {
        return chat.tab().options().stream()
                .map(option -> completing
                        ? new MenuItem<>(option.id() + " ", option.id(), option.name() + ": " + valueOf(option))
                        : new MenuItem<>(option.id(), option.name(), valueOf(option)))
                .toList();
    }

    /** The name of an option's present value. */
    public static String valueOf(ConfigOption option) {
        String unlisted = option instanceof ConfigOption.Select select ? select.value() : "cannot be set here";
        return MenuItem.labelOf(values(option), MenuItem::current).orElse(unlisted);
    }

    private static List<MenuItem<String>> values(@Nullable ConfigOption option) {
        return switch (option) {
            case ConfigOption.Select select ->
                select.choices().stream()
                        .map(choice -> item(choice).currentIf(select.value()))
                        .toList();
            case ConfigOption.Toggle toggle ->
                List.of(
                        new MenuItem<>("true", "On", "true", toggle.value()),
                        new MenuItem<>("false", "Off", "false", !toggle.value()));
            case null, default -> List.of();
        };
    }

    private static MenuItem<String> item(Choice choice) {
        String value = choice.value().equalsIgnoreCase(choice.name()) ? null : choice.value();
        String detail = Stream.of(choice.group(), value, choice.description())
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" · "));
        return new MenuItem<>(choice.value(), choice.name(), detail);
    }

    private void set(ConfigOption option, String value) {
        Tab tab = chat.tab();

        List<MenuItem<String>> values = values(option);
        if (value.isEmpty() && !values.isEmpty()) {
            Picker<String> picker = new Picker<>(option.name(), values, chosen -> choose(tab, option, chosen));
            chat.dialogs().open(picker, () -> picker.update(values(find(option.id()))));
        } else {
            choose(tab, option, value);
        }
    }

    private void choose(Tab tab, ConfigOption option, String value) {
        SessionController session = tab.session();
        chat.await(session.setOption(option.id(), value, Sender.OWNER), () -> {
            ConfigOption now = session.state().option(option.id()).orElse(option);
            chat.success(tab, now.name() + ": " + valueOf(now));
        });
    }
}
