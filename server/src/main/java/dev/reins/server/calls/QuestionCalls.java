package dev.reins.server.calls;

import static java.util.Objects.requireNonNullElse;

import dev.reins.client.Rule;
import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Field;
import dev.reins.client.model.Question;
import dev.reins.present.wording.FieldText;
import dev.reins.server.view.QuestionView;
import dev.reins.sessions.approval.RuleScope;
import dev.reins.sessions.host.SessionHost;
import dev.reins.sessions.share.GuestRights;
import dev.reins.store.input.UsageException;
import dev.reins.store.masking.MaskedForm;
import dev.reins.store.masking.Masker;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The calls that answer the agent's questions, set the approval mode and save rules. */
record QuestionCalls(CallContext context) {
    enum AnswerVerb {
        CHOOSE,
        ACCEPT,
        DECLINE,
        CANCEL
    }

    record AnswerArgs(
            String question,
            AnswerVerb answer,
            @Nullable String option,
            @Nullable Map<String, Json> values) {}

    /** What is wrong with each field of a form, which then stays open; null if the answer was taken. */
    record FormProblems(@Nullable List<String> problems) {}

    record ApproveArgs(String mode) {}

    record RuleArgs(String question, String rule, boolean everywhere) {}

    void addTo(CallTable calls) {
        calls.shared.add("answer", AnswerArgs.class, FormProblems.class, this::answer);
        calls.ownerSession.action(
                "approve", ApproveArgs.class, (call, args) -> call.approvals().setMode(args.mode()));
        calls.ownerSession.action("rule", RuleArgs.class, this::rule);
    }

    private Question question(PageCall call, String id) {
        return call.live().status().questions().stream()
                .filter(question -> QuestionView.idOf(question).equals(id))
                .findFirst()
                .orElseThrow(QuestionCalls::settled);
    }

    private static UsageException settled() {
        return new UsageException("That question has been settled already.");
    }

    private FormProblems answer(PageCall call, AnswerArgs args) {
        Question question = question(call, args.question());
        Masker masker = context.masker();
        Map<String, Json> values = question instanceof Question.Form asked
                ? MaskedForm.unmask(masker, asked, values(asked, requireNonNullElse(args.values(), Map.of())))
                : Map.of();
        Answer answer = switch (args.answer()) {
            case CHOOSE -> new Answer.Choose(requireNonNullElse(args.option(), ""));
            case ACCEPT -> Answer.accept(values);
            case DECLINE -> Answer.decline();
            case CANCEL -> Answer.cancel();
        };
        if (question instanceof Question.Permission request
                && answer instanceof Answer.Choose(String chosen)
                && !request.options().stream()
                        .filter(option -> option.id().equals(chosen))
                        .allMatch(GuestRights::mayChoose)) {
            call.access().requireOwner();
        } else if (question instanceof Question.Form form && answer instanceof Answer.Accept) {
            List<String> problems = form.fields().stream()
                    .map(field -> problem(field, values.getOrDefault(field.name(), field.defaultValue()), masker))
                    .toList();
            if (!problems.stream().allMatch(String::isEmpty)) {
                return new FormProblems(problems);
            }
        }

        if (!call.approvals().answer(question, answer, window(call))) {
            throw settled();
        }
        return new FormProblems(null);
    }

    private static String problem(Field field, Json value, Masker masker) {
        return MaskedForm.lacksSecret(masker, field, value)
                ? "has *** for a secret. Type the secret in its place, or put the text back as it was"
                : masker.text(field.problemWith(value).orElse(""));
    }

    /** The page sends a typed field as its text. Null keeps the default out of one that was left empty. */
    private static Map<String, Json> values(Question.Form form, Map<String, Json> entered) {
        Map<String, Json> values = new LinkedHashMap<>(entered);
        for (Field field : form.fields()) {
            String text = entered.getOrDefault(field.name(), Json.ABSENT).string();
            if (text != null && FieldText.isTyped(field)) {
                Json value = FieldText.read(field, text);
                values.put(field.name(), value.isAbsent() ? Json.NULL : value);
            }
        }
        return values;
    }

    private static String window(PageCall call) {
        return call.access().isOwner() ? "page" : "guest";
    }

    private void rule(PageCall call, RuleArgs args) {
        var approvals = call.approvals();
        Question question = question(call, args.question());
        Rule rule = approvals.suggestRules(question).stream()
                .filter(each -> each.toString().equals(args.rule()))
                .findFirst()
                .orElseThrow(() -> new UsageException("That rule is no longer on offer."));
        var once = ((Question.Permission) question).only(Question.Option.ALLOW_ONCE);
        approvals.answer(question, Answer.choose(once.orElseThrow()), window(call));
        SessionHost.await(approvals.saveRule(rule, args.everywhere() ? RuleScope.EVERYWHERE : RuleScope.PROJECT));
    }
}
