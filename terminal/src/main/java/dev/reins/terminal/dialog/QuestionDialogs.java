package dev.reins.terminal.dialog;

import dev.reins.client.Rule;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Question;
import dev.reins.present.wording.PermissionText;
import dev.reins.present.wording.UrlCheck;
import dev.reins.sessions.approval.RuleScope;
import dev.reins.sessions.approval.RuleText;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** Builds the dialog for each kind of question that an agent asks. */
public final class QuestionDialogs {
    private QuestionDialogs() {}

    /**
     * The rules that a request for permission may be saved as.
     *
     * @param place where a rule would be saved, and whom it would hold for under a scope
     * @param save takes the place of the answer, which is to allow the request once
     */
    public record SavableRules(List<Rule> rules, Function<RuleScope, String> place, BiConsumer<Rule, RuleScope> save) {
        public static final SavableRules NONE = new SavableRules(List.of(), _ -> "", (_, _) -> {});
    }

    /** The answer is told once, or else {@code words} declines. An address is opened only when the user chooses Submit, and before the answer. */
    public static Dialog of(
            Question question,
            String agentName,
            Path workspace,
            SavableRules offer,
            Consumer<Answer> answer,
            TypedReply.WordsReceiver words,
            Consumer<String> openUrl) {
        String agent = VisibleText.text(agentName);
        return switch (question) {
            case Question.Permission request ->
                new PermissionPages(request, agent, workspace, offer, answer).ask(new ChoiceDialog(words));
            case Question.Form form -> new FormDialog(form, agent, answer, words);
            case Question.Url request -> url(request, agent, answer, words, openUrl);
        };
    }

    /** The page that asks for permission, and the one that offers to save a rule. */
    private record PermissionPages(
            Question.Permission request, String agent, Path workspace, SavableRules offer, Consumer<Answer> answer) {
        ChoiceDialog ask(ChoiceDialog dialog) {
            dialog.page(
                    agent + " asks " + PermissionText.action(request),
                    width -> new PermissionBody(request, workspace, width).lines());
            for (Question.Option option : request.options()) {
                String label = VisibleText.text(option.name());
                dialog.choice(
                        label, PermissionText.effect(request, option), () -> answer.accept(Answer.choose(option)));
            }
            if (!offer.rules().isEmpty()) {
                dialog.link("Allow and save a rule…", () -> offerRules(dialog, RuleScope.PROJECT));
            }
            dialog.declineWithWords();
            dialog.choice("Cancel", "", () -> answer.accept(Answer.cancel()));
            return dialog;
        }

        private void offerRules(ChoiceDialog dialog, RuleScope scope) {
            boolean forProject = scope == RuleScope.PROJECT;
            List<Line> body = new ArrayList<>();
            dialog.page("Allow this, and from now on without asking", _ -> body);
            for (Rule rule : offer.rules()) {
                String text = VisibleText.text(rule.toString());
                body.add(Line.of(text, Style.ACCENT));
                body.add(Line.of("  " + VisibleText.text(RuleText.reach(rule))));
                dialog.choice(
                        (forProject ? "Save: " : "Save everywhere: ") + text, "", () -> offer.save.accept(rule, scope));
            }
            body.add(Line.of(VisibleText.text(offer.place().apply(scope)), Style.MUTED));
            RuleScope other = forProject ? RuleScope.EVERYWHERE : RuleScope.PROJECT;
            dialog.link(
                    forProject ? "For every project instead…" : "For this project only…",
                    () -> offerRules(dialog, other));
            dialog.link("Back", () -> ask(dialog));
        }
    }

    private static Dialog url(
            Question.Url request,
            String agent,
            Consumer<Answer> answer,
            TypedReply.WordsReceiver words,
            Consumer<String> openUrl) {
        UrlCheck address = UrlCheck.of(request.url());
        List<Line> body = new ArrayList<>();
        ChoiceDialog dialog = new ChoiceDialog(words);
        dialog.page(agent + " asks to open a page", _ -> body);
        if (address.host() != null) {
            body.add(Line.of("Host:    ", Style.MUTED).plus(address.host(), Style.STRONG));
            dialog.choice("Submit", "opens it in your browser", () -> {
                openUrl.accept(request.url());
                answer.accept(Answer.accept());
            });
        }
        address.warnings().forEach(warning -> body.add(Line.of("Warning: " + warning, Style.WARNING)));
        body.add(Line.of("Address: ", Style.MUTED).plus(VisibleText.text(request.url())));
        body.addAll(VisibleText.lines(request.title(), Style.PLAIN));
        dialog.choice("Decline", "", () -> answer.accept(Answer.decline()));
        dialog.choice("Cancel", "", () -> answer.accept(Answer.cancel()));
        dialog.shortcut("ctrl+d", "decline", () -> answer.accept(Answer.decline()));
        return dialog;
    }
}
