package dev.reins.server.calls;

import dev.reins.client.Rule;
import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Field;
import dev.reins.client.model.Question;
import dev.reins.present.wording.FieldText;
import dev.reins.server.view.QuestionView;
import dev.reins.sessions.approval.RuleScope;
import dev.reins.sessions.host.Hosted;
import dev.reins.sessions.share.Guests;
import dev.reins.store.input.UsageException;
import dev.reins.store.masking.MaskedForm;
import dev.reins.store.masking.Masker;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Answering the agent's questions, and saying what is granted without one. */
record QuestionCalls(Office office) {
    void addTo(Calls calls) {
        calls.forSession("answer", this::answer);
        calls.forOwner("approve", Calls.doing(call -> office.hosted(call).approve(call.text("mode"))));
        calls.forOwner("rule", Calls.doing(this::rule));
    }

    private Question question(Call call) {
        return office.hosted(call).questions().stream()
                .filter(question -> QuestionView.idOf(question).equals(call.text("question")))
                .findFirst()
                .orElseThrow(QuestionCalls::settled);
    }

    private static UsageException settled() {
        return new UsageException("That question has been settled already.");
    }

    /** A form with mistakes stays open, and they are told by field. */
    private Json answer(Call call) {
        Question question = question(call);
        Masker masker = office.workbench().surroundings().masker();
        Map<String, Json> values = question instanceof Question.Form asked
                ? MaskedForm.unmask(masker, asked, values(asked, call.args().get("values")))
                : Map.of();
        Answer answer = switch (call.text("answer")) {
            case "choose" -> new Answer.Choose(call.text("option"));
            case "accept" -> Answer.accept(values);
            case "decline" -> Answer.decline();
            default -> Answer.cancel();
        };
        if (question instanceof Question.Permission request
                && answer instanceof Answer.Choose(String chosen)
                && !request.options().stream()
                        .filter(option -> option.id().equals(chosen))
                        .allMatch(Guests::mayChoose)) {
            call.access().requireOwner();
        } else if (question instanceof Question.Form form && answer instanceof Answer.Accept) {
            List<String> problems = form.fields().stream()
                    .map(field -> problem(field, values.getOrDefault(field.name(), field.defaultValue()), masker))
                    .toList();
            if (!problems.stream().allMatch(String::isEmpty)) {
                return Json.object("problems", problems);
            }
        }
        masker.rememberAnswer(question, answer);
        if (!office.hosted(call).link().client().answer(question, answer)) {
            throw settled();
        }
        return Json.object();
    }

    private static String problem(Field field, Json value, Masker masker) {
        return MaskedForm.lacksSecret(masker, field, value)
                ? "has *** for a secret. Type the secret in its place, or put the text back as it was"
                : masker.text(field.problemWith(value).orElse(""));
    }

    /** The page sends a typed field as its text. Null keeps the default out of one that was left empty. */
    private static Map<String, Json> values(Question.Form form, Json entered) {
        Map<String, Json> values = new LinkedHashMap<>(entered.fields());
        for (Field field : form.fields()) {
            String text = entered.get(field.name()).string();
            if (text != null && FieldText.isTyped(field)) {
                Json value = FieldText.read(field, text);
                values.put(field.name(), value.isAbsent() ? Json.NULL : value);
            }
        }
        return values;
    }

    private void rule(Call call) {
        Hosted hosted = office.hosted(call);
        Question question = question(call);
        Rule rule = QuestionView.rules(
                        hosted, question, office.workbench().surroundings().masker())
                .stream()
                .filter(each -> each.toString().equals(call.text("rule")))
                .findFirst()
                .orElseThrow(() -> new UsageException("That rule is no longer on offer."));
        office.roster()
                .allowFromNowOn(
                        hosted,
                        (Question.Permission) question,
                        rule,
                        call.flag("everywhere") ? RuleScope.EVERYWHERE : RuleScope.PROJECT);
    }
}
