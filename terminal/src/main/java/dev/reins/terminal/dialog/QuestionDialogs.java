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

/** The dialog for each kind of question that an agent asks. */
public final class QuestionDialogs {
    private static final MenuItem<Answer> CANCEL = new MenuItem<>(Answer.cancel(), "Cancel", "");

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

    /** The answer is told once. An address is opened only when the user chooses Submit, and before the answer. */
    public static Dialog of(
            Question question,
            String agentName,
            Path workspace,
            SavableRules offer,
            Consumer<Answer> answer,
            Consumer<String> openUrl) {
        String agent = VisibleText.text(agentName);
        return switch (question) {
            case Question.Permission request -> permission(request, agent, workspace, offer, answer);
            case Question.Form form -> new FormDialog(form, agent, answer);
            case Question.Url request -> url(request, agent, answer, openUrl);
        };
    }

    private static Dialog permission(
            Question.Permission request, String agent, Path workspace, SavableRules offer, Consumer<Answer> answer) {
        List<MenuItem<Runnable>> choices = new ArrayList<>();
        for (Question.Option option : request.options()) {
            choices.add(new MenuItem<>(
                    () -> answer.accept(Answer.choose(option)),
                    VisibleText.text(option.name()),
                    PermissionText.effect(option)));
        }
        Detour dialog = new Detour();
        if (!offer.rules().isEmpty()) {
            choices.add(new MenuItem<>(
                    () -> dialog.take(saving(offer, RuleScope.PROJECT, dialog)), "Allow and save a rule…", ""));
        }
        choices.add(new MenuItem<>(() -> answer.accept(Answer.cancel()), CANCEL.label(), ""));
        dialog.start(() -> new ChoiceDialog<>(
                agent + " asks " + PermissionText.action(request),
                width -> PermissionBody.of(request, workspace, width),
                choices,
                Runnable::run));
        return dialog;
    }

    private static Dialog saving(SavableRules offer, RuleScope scope, Detour dialog) {
        boolean forProject = scope == RuleScope.PROJECT;
        List<Line> body = new ArrayList<>();
        List<MenuItem<Runnable>> choices = new ArrayList<>();
        for (Rule rule : offer.rules()) {
            String text = VisibleText.text(rule.toString());
            body.add(Line.of(text, Style.ACCENT));
            body.add(Line.of("  " + VisibleText.text(RuleText.reach(rule)), Style.PLAIN));
            choices.add(new MenuItem<>(
                    () -> offer.save().accept(rule, scope), (forProject ? "Save: " : "Save everywhere: ") + text, ""));
        }
        body.add(Line.of(VisibleText.text(offer.place().apply(scope)), Style.MUTED));
        choices.add(new MenuItem<>(
                () -> dialog.take(saving(offer, forProject ? RuleScope.EVERYWHERE : RuleScope.PROJECT, dialog)),
                forProject ? "For every project instead…" : "For this project only…",
                ""));
        choices.add(new MenuItem<>(dialog::back, "Back", ""));
        return new ChoiceDialog<>("Allow this, and from now on without asking", _ -> body, choices, Runnable::run);
    }

    private static Dialog url(Question.Url request, String agent, Consumer<Answer> answer, Consumer<String> openUrl) {
        UrlCheck address = UrlCheck.of(request.url());
        List<Line> body = new ArrayList<>();
        List<MenuItem<Answer>> choices = new ArrayList<>();
        if (address.host() != null) {
            body.add(Line.of("Host:    ", Style.MUTED).plus(address.host(), Style.STRONG));
            choices.add(new MenuItem<>(Answer.accept(), "Submit", "opens it in your browser"));
        }
        address.warnings().forEach(warning -> body.add(Line.of("Warning: " + warning, Style.WARNING)));
        body.add(Line.of("Address: ", Style.MUTED).plus(VisibleText.text(request.url())));
        body.addAll(VisibleText.lines(request.title(), Style.PLAIN));
        choices.add(new MenuItem<>(Answer.decline(), "Decline", ""));
        choices.add(CANCEL);
        ChoiceDialog<Answer> dialog = new ChoiceDialog<>(agent + " asks to open a page", _ -> body, choices, chosen -> {
            if (chosen instanceof Answer.Accept) {
                openUrl.accept(request.url());
            }
            answer.accept(chosen);
        });
        dialog.shortcut("ctrl+d", "decline", Answer.decline());
        return dialog;
    }
}
