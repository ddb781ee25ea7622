package dev.reins.client.timeline;

import dev.reins.client.conventions.Marks;
import dev.reins.client.dialect.FieldReader;
import dev.reins.client.dialect.QuestionCodec;
import dev.reins.client.json.Json;
import dev.reins.client.model.Choice;
import dev.reins.client.model.Field;
import dev.reins.client.model.Question;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Leaves an entry for each form or address that the agent put to the user, with what was answered. */
final class Elicitations {
    private static final String UNANSWERED = "not answered";

    /** {@code where} is null until a person has answered. */
    private record PendingElicitation(
            Question question, @Nullable String where) {}

    private final Conversation owner;

    /** By the id of the agent's request. */
    private final Map<String, PendingElicitation> waiting = new LinkedHashMap<>();

    private int count;

    Elicitations(Conversation owner) {
        this.owner = owner;
    }

    void requested(Json id, Json params) {
        Question question = QuestionCodec.elicitation(FieldReader.SILENT, owner.shared.quirks, "", null, params);
        if (question != null) {
            waiting.put(id.toString(), new PendingElicitation(question, null));
        }
    }

    /** A person's answer is in the reply that follows. That of a room's peer has a notice already. */
    void decided(Json decision) {
        String id = decision.get("request_id").toString();
        PendingElicitation asked = waiting.remove(id);
        String by = decision.get("by").string("");
        if (asked != null && by.equals("person")) {
            String where = Marks.where(decision.get("window").string());
            waiting.put(id, new PendingElicitation(asked.question, where));
        } else if (asked != null && !by.equals("peer")) {
            keep(asked.question, UNANSWERED);
        }
    }

    void replied(Json id, Json result) {
        PendingElicitation asked = waiting.isEmpty() ? null : waiting.remove(id.toString());
        if (asked == null || asked.where == null) {
            return;
        }
        String action = switch (result.get("action").string("")) {
            case "accept" -> asked.question instanceof Question.Form ? "answered" : "agreed";
            case "decline" -> "declined";
            default -> "dismissed";
        };
        StringBuilder outcome = new StringBuilder(action + asked.where);
        for (Field field : asked.question instanceof Question.Form form ? form.fields() : List.<Field>of()) {
            Json value = result.at("content", field.name());
            if (value.hasValue()) {
                // Some agents put the question itself into a field's description.
                String hint = field.description() == null ? "" : " (" + field.description() + ")";
                outcome.append("\n" + field.title() + hint + ": " + (field.secret() ? "***" : words(field, value)));
            }
        }
        keep(asked.question, outcome.toString());
    }

    /** The agent is gone. */
    void abandon() {
        waiting.values().forEach(asked -> keep(asked.question, UNANSWERED));
        waiting.clear();
    }

    private static String words(Field field, Json value) {
        if (value.isArray()) {
            return value.items().stream().map(item -> words(field, item)).collect(Collectors.joining(", "));
        }
        String text = value.string(value.isBoolean() ? (value.isTrue() ? "yes" : "no") : value.toString());
        List<Choice> choices = field.type() instanceof Field.Select one
                ? one.choices()
                : field.type() instanceof Field.MultiSelect many ? many.choices() : List.of();
        Stream<Choice> named = choices.stream().filter(choice -> choice.value().equals(text));
        return named.map(Choice::name).findFirst().orElse(text);
    }

    private void keep(Question question, String outcome) {
        owner.entries.put(Marks.answer(++count, question.title(), outcome));
    }
}
