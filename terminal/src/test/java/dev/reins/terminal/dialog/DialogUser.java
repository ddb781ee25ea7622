package dev.reins.terminal.dialog;

import dev.reins.client.json.Json;
import dev.reins.client.model.Choice;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Field;
import dev.reins.client.model.Question;
import dev.reins.client.model.Status;
import dev.reins.client.model.ToolContent;
import dev.reins.client.model.ToolKind;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Presses keys in a dialog and reads it. */
final class DialogUser {
    private DialogUser() {}

    static void press(Dialog dialog, String... keys) {
        for (String key : keys) {
            dialog.press(new Input.Key(key));
        }
    }

    static void type(Dialog dialog, String text) {
        text.codePoints().forEach(point -> dialog.press(new Input.Chars(Character.toString(point))));
    }

    static String see(Dialog dialog) {
        return see(dialog, 80, 24);
    }

    static String see(Dialog dialog, int width, int height) {
        return text(dialog.view(width, height).rows());
    }

    static String text(List<Line> lines) {
        return lines.stream().map(line -> line.text() + "\n").collect(Collectors.joining());
    }

    static MenuItem<String> item(String label) {
        return new MenuItem<>(label, label, "", false);
    }

    static List<MenuItem<String>> items(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(i -> item("entry " + i)).toList();
    }

    static List<Line> lines(int count) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(i -> Line.of("line " + i))
                .toList();
    }

    static Question.Permission permission(
            String title, ToolKind kind, String command, Json input, List<String> paths, ToolContent... content) {
        return new Question.Permission(
                "q1",
                "s1",
                title,
                null,
                kind,
                new Entry.ToolCall(
                        "c1",
                        title,
                        null,
                        kind,
                        Status.PENDING,
                        List.of(content),
                        List.of(),
                        input,
                        Json.ABSENT,
                        false),
                paths,
                command,
                List.of(
                        new Question.Option("once", "Yes, proceed", "allow_once"),
                        new Question.Option(
                                "always",
                                "Yes, and don't ask again for commands that start with `echo one`",
                                "allow_always"),
                        new Question.Option("no", "No", "reject_once")),
                Json.object(),
                null);
    }

    static Question.Permission command(String command) {
        return permission(command, ToolKind.EXECUTE, command, Json.object("command", command), List.of());
    }

    static Question.Form form(Field... fields) {
        return new Question.Form("q1", "s1", "Which colour?", null, List.of(fields));
    }

    static Field field(String name, boolean required, Object initial, Field.Type type) {
        return new Field(name, name, null, required, false, initial == null ? Json.ABSENT : Json.of(initial), type);
    }

    static List<Choice> colours() {
        return List.of(new Choice("r", "Red", "Warm", null), new Choice("b", "Blue", "Cool", null));
    }

    /** Notes words beside the answers. */
    static TypedReply.WordsReceiver wordsInto(Consumer<Object> told) {
        return new TypedReply.WordsReceiver() {
            @Override
            public boolean runsAsCommand(String words) {
                return words.startsWith("!");
            }

            @Override
            public void decline(String words) {
                told.accept("declined: " + words);
            }

            @Override
            public void keep(String words) {
                if (!words.isEmpty()) {
                    told.accept("kept: " + words);
                }
            }
        };
    }
}
