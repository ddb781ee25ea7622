package dev.reins.testkit.demo;

import dev.reins.client.conventions.Words;
import dev.reins.client.json.Json;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The slash commands. */
enum DemoCommand {
    ECHO("Say the text back", "text"),
    OPTIONS("Show this session's options", null),
    WORDS("List the words that the demo knows", null);

    private final String description;
    private final @Nullable String hint;

    DemoCommand(String description, @Nullable String hint) {
        this.description = description;
        this.hint = hint;
    }

    private String reply(DemoSession session, String input) {
        return switch (this) {
            case ECHO -> input.isEmpty() ? "Put some text after `/echo`.\n" : input;
            case OPTIONS ->
                Arrays.stream(DemoOption.values())
                        .map(option -> "- " + option.id() + ": " + session.get(option) + "\n")
                        .collect(Collectors.joining());
            case WORDS -> TurnKeyword.menu();
        };
    }

    /** Runs the command that the text starts with, and says whether there was one. */
    static boolean run(DemoTurn turn, String text) {
        String[] parts = text.split("\\s+", 2);
        for (DemoCommand command : values()) {
            if (parts[0].equals("/" + command.id())) {
                turn.say(command.reply(turn.session, parts.length > 1 ? parts[1] : ""));
                return true;
            }
        }
        return false;
    }

    static List<Json> describeAll(boolean v2) {
        return Arrays.stream(values()).map(command -> command.describe(v2)).toList();
    }

    private Json describe(boolean v2) {
        return Json.object("type", v2 ? "command" : null, "name", id(), "description", description)
                .with("input", hint == null ? null : Json.object("type", v2 ? "text" : null, "hint", hint));
    }

    private String id() {
        return Words.of(this);
    }
}
