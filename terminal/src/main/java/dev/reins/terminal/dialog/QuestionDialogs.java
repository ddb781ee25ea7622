package dev.reins.terminal.dialog;

import dev.reins.client.model.Answer;
import dev.reins.client.model.Question;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The dialog for each kind of question that an agent asks. */
public final class QuestionDialogs {
    private static final Item<Answer> CANCEL = new Item<>(Answer.cancel(), "Cancel", "", false);
    private static final String UNKNOWN = "effect unknown";

    private QuestionDialogs() {}

    /** The answer is told once. An address is opened only when the user chooses Submit, and before the answer. */
    public static Dialog of(
            Question question, String agentName, Path workspace, Consumer<Answer> answer, Consumer<String> openUrl) {
        String agent = Revealed.text(agentName);
        return switch (question) {
            case Question.Permission request -> permission(request, agent, workspace, answer);
            case Question.Form form -> new FormDialog(form, agent, answer);
            case Question.Url request -> url(request, agent, answer, openUrl);
        };
    }

    private static Dialog permission(
            Question.Permission request, String agent, Path workspace, Consumer<Answer> answer) {
        List<Item<Answer>> choices = new ArrayList<>();
        for (Question.Option option : request.options()) {
            choices.add(new Item<>(Answer.choose(option), Revealed.text(option.name()), effect(option), false));
        }
        choices.add(CANCEL);
        String wish = switch (request.kind().value()) {
            case "execute" -> "to run a command";
            case "edit" -> "to edit";
            case "delete" -> "to delete";
            case "move" -> "to move";
            case "read" -> "to read";
            case "search" -> "to search";
            case "fetch" -> "to fetch";
            case "switch_mode" -> "to change mode";
            default -> "for permission";
        };
        return new ChoiceDialog<>(
                agent + " asks " + wish, width -> PermissionBody.of(request, workspace, width), choices, answer);
    }

    /** The agent names its options as it likes, so each says what its kind does, unless its name is just that. */
    private static String effect(Question.Option option) {
        String effect = switch (option.kind()) {
            case Question.Option.ALLOW_ONCE -> "allows once";
            case Question.Option.ALLOW_ALWAYS -> "allows always";
            case Question.Option.REJECT_ONCE -> "rejects";
            case Question.Option.REJECT_ALWAYS -> "rejects always";
            default -> UNKNOWN;
        };
        boolean named = option.name().equalsIgnoreCase(option.kind().replace('_', ' '));
        return named && !effect.equals(UNKNOWN) ? "" : effect;
    }

    private static Dialog url(Question.Url request, String agent, Consumer<Answer> answer, Consumer<String> openUrl) {
        Address address = Address.of(request.url());
        List<Line> body = new ArrayList<>();
        List<Item<Answer>> choices = new ArrayList<>();
        if (address.host() != null) {
            body.add(Line.of("Host:    ", Style.MUTED).plus(address.host(), Style.STRONG));
            choices.add(new Item<>(Answer.accept(), "Submit", "opens it in your browser", false));
        }
        address.warnings().forEach(warning -> body.add(Line.of("Warning: " + warning, Style.WARNING)));
        body.add(Line.of("Address: ", Style.MUTED).plus(Revealed.text(request.url())));
        body.addAll(Revealed.lines(request.title(), Style.PLAIN));
        choices.add(new Item<>(Answer.decline(), "Decline", "", false));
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
