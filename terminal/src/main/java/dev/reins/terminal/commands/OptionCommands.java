package dev.reins.terminal.commands;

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
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The agent's options for the session that is shown. */
public final class OptionCommands {
    private final Chat chat;

    public OptionCommands(Chat chat) {
        this.chat = chat;
    }

    public List<LocalCommand> all() {
        return List.of(
                shortcut("model", ConfigOption.MODEL, "Choose the model"),
                shortcut("mode", ConfigOption.MODE, "Choose the agent's mode"),
                shortcut("effort", ConfigOption.EFFORT, "Choose the reasoning effort"),
                LocalCommand.of("config", "[ID [VALUE]]", "See and set all of the agent's options", this::config)
                        .completing(this::complete),
                LocalCommand.of("settings", "[ID [VALUE]]", "The same as /config", this::config)
                        .completing(this::complete));
    }

    private LocalCommand shortcut(String name, String category, String summary) {
        return LocalCommand.of(
                        name,
                        "[VALUE]",
                        summary,
                        value -> set(find(category).or(() -> find(name)).orElseThrow(() -> missing(name)), value))
                .offering(() -> values(find(category).or(() -> find(name))));
    }

    private Optional<ConfigOption> find(String idOrCategory) {
        Tab tab = chat.tab();
        return tab.isOpen() ? tab.session().state().option(idOrCategory) : Optional.empty();
    }

    private UsageException missing(String name) {
        chat.tab().session();
        return new UsageException(
                chat.tab().agentName() + " has no option \"" + name + "\". /config lists those that it has.");
    }

    private void config(String typed) {
        String[] words = typed.split("\\s+", 2);
        if (!typed.isEmpty()) {
            set(find(words[0]).orElseThrow(() -> missing(words[0])), words.length > 1 ? words[1] : "");
        } else if (chat.tab().session().state().options().isEmpty()) {
            throw new UsageException(chat.tab().agentName() + " offers no options.");
        } else {
            Picker<String> picker =
                    new Picker<>("Options", options(false), id -> set(find(id).orElseThrow(() -> missing(id)), ""));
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
                        ? new MenuItem<>(option.id() + " ", option.id(), option.name() + ": " + valueOf(option), false)
                        : new MenuItem<>(option.id(), option.name(), valueOf(option), false))
                .toList();
    }

    /** The name of an option's present value. */
    public static String valueOf(ConfigOption option) {
        return values(Optional.of(option)).stream()
                .filter(MenuItem::current)
                .map(MenuItem::label)
                .findFirst()
                .orElse(option instanceof ConfigOption.Select select ? select.value() : "cannot be set here");
    }

    private static List<MenuItem<String>> values(Optional<ConfigOption> option) {
        return switch (option.orElse(null)) {
            case ConfigOption.Select select ->
                select.choices().stream()
                        .map(choice -> new MenuItem<>(
                                choice.value(),
                                choice.name(),
                                Stream.of(
                                                choice.group(),
                                                choice.value().equalsIgnoreCase(choice.name()) ? null : choice.value(),
                                                choice.description())
                                        .filter(Objects::nonNull)
                                        .collect(Collectors.joining(" · ")),
                                choice.value().equals(select.value())))
                        .toList();
            case ConfigOption.Toggle toggle ->
                List.of(
                        new MenuItem<>("true", "On", "true", toggle.value()),
                        new MenuItem<>("false", "Off", "false", !toggle.value()));
            case null, default -> List.of();
        };
    }

    private void set(ConfigOption option, String value) {
        Tab tab = chat.tab();

        if (value.isEmpty() && !values(Optional.of(option)).isEmpty()) {
            Picker<String> picker =
                    new Picker<>(option.name(), values(Optional.of(option)), chosen -> choose(tab, option, chosen));
            chat.dialogs().open(picker, () -> picker.update(values(find(option.id()))));
        } else {
            choose(tab, option, value);
        }
    }

    private void choose(Tab tab, ConfigOption option, String value) {
        SessionController session = tab.session();
        chat.await(session.setOption(option.id(), value, Sender.OWNER), () -> {
            ConfigOption now = session.state().option(option.id()).orElse(option);
            chat.say(tab, Chat.NoteTone.GOOD, now.name() + ": " + valueOf(now));
        });
    }
}
