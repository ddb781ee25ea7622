package dev.reins.cli.agents;

import dev.reins.cli.console.Console;
import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Choice;
import dev.reins.client.model.Field;
import dev.reins.client.model.Question;
import dev.reins.present.wording.FieldText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers what an agent asks during a sign-in. */
record SignInForms(Console console, ConsoleInput input, SignInMessages messages) {
    private static final String NONE = "[]";

    /** The person asked for this sign-in, so showing an address needs no further consent. Nothing opens it. */
    Answer answer(Question question) {
        return switch (question) {
            case Question.Url url -> {
                messages.show("→", url.title() + "\n  Open " + url.url());
                yield Answer.accept();
            }
            case Question.Form form -> fill(form);
            case Question.Permission permission -> Answer.decline();
        };
    }

    private Answer fill(Question.Form form) {
        messages.show("?", form.title() + (form.description() == null ? "" : "\n" + form.description()));
        Map<String, Json> values = new LinkedHashMap<>();
        for (Field field : form.fields()) {
            Json value = ask(field);
            if (value == null) {
                return Answer.cancel();
            } else if (value.hasValue()) {
                values.put(field.name(), value);
            }
        }
        return Answer.accept(values);
    }

    /** Null at the end of the input. */
    private @Nullable Json ask(Field field) {
        // Few agents mark a field as secret, so in a sign-in its name tells too.
        boolean soundsSecret = (field.name() + " " + field.title()).matches("(?is).*(key|token|secret|pass).*");
        boolean secret = field.secret() || (field.type() instanceof Field.Text && soundsSecret);
        String fallback = field.defaultValue().hasValue() && !secret ? " [" + field.defaultValue() + "]" : "";
        while (true) {
            String line = input.ask(field.title() + hint(field.type()) + fallback, secret);
            if (line == null) {
                return null;
            }
            Json value = parse(field, line);
            Optional<String> problem = field.problemWith(value);
            if (problem.isEmpty()) {
                return value;
            }
            console.error(field.title() + " " + problem.get() + ".");
        }
    }

    private static String hint(Field.Type type) {
        return switch (type) {
            case Field.Toggle toggle -> " (y/n)";
            case Field.Select select -> " (" + values(select.choices()) + ")";
            case Field.MultiSelect select -> " (any of " + values(select.choices()) + ", or " + NONE + " for none)";
            default -> "";
        };
    }

    private static String values(List<Choice> choices) {
        return String.join(", ", choices.stream().map(Choice::value).toList());
    }

    private static Json parse(Field field, String line) {
        if (line.isEmpty()) {
            return field.defaultValue();
        } else if (FieldText.isTyped(field)) {
            return FieldText.read(field, line);
        } else if (field.type() instanceof Field.MultiSelect) {
            return line.equals(NONE) ? Json.array() : Json.of(List.of(line.split("\\s*,\\s*")));
        }
        boolean yesOrNo = field.type() instanceof Field.Toggle && line.matches("(?i)y|yes|n|no");
        return yesOrNo ? Json.of(line.matches("(?i)y.*")) : Json.of(line);
    }
}
