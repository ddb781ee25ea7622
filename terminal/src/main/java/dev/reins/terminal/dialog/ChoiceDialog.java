package dev.reins.terminal.dialog;

import static java.util.Objects.requireNonNull;

import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A dialog with something to read and a few choices. It starts on the last choice, which is also what leaving means, so that
 * choice must be harmless. The arrows move the selection, and Enter takes it. Text does nothing, except in an agent's
 * question: there a number that stands alone picks its choice, and any other text is a {@link TypedReply}.
 */
public final class ChoiceDialog extends Dialog {
    private final Menu<Runnable> menu = new Menu<>();
    private final List<MenuItem<Runnable>> choices = new ArrayList<>();
    private final Map<String, Runnable> shortcuts = new HashMap<>();
    private final List<String> hints = new ArrayList<>(List.of("↑↓ move", "Enter select", "Esc cancel"));
    private Line title = Line.EMPTY;
    private ScrollPane body = new ScrollPane(_ -> List.of());
    private boolean invalidReply;
    private final @Nullable TypedReply typed;

    private ChoiceDialog() {
        this.typed = null;
    }

    /** For an agent's question. */
    ChoiceDialog(TypedReply.WordsReceiver words) {
        this.typed = new TypedReply(words);
    }

    /** Asks before something is done. It starts on Cancel. */
    public static Dialog confirm(String title, List<Line> body, String yesLabel, Consumer<Boolean> outcome) {
        ChoiceDialog dialog = new ChoiceDialog();
        dialog.page(title, _ -> body);
        dialog.choice(yesLabel, "", () -> outcome.accept(true));
        dialog.choice("Cancel", "", () -> outcome.accept(false));
        return dialog;
    }

    /** Offers several things to do, and Cancel, on which it starts. */
    public static Dialog of(String title, List<Line> body, List<MenuItem<Runnable>> actions) {
        return of(title, body, actions, () -> {});
    }

    /** The same, with something to do on Cancel. */
    public static Dialog of(String title, List<Line> body, List<MenuItem<Runnable>> actions, Runnable cancelled) {
        ChoiceDialog dialog = new ChoiceDialog();
        dialog.page(title, _ -> body);
        actions.forEach(action -> dialog.choice(action.label(), action.detail(), action.value()));
        dialog.choice("Cancel", "", cancelled);
        return dialog;
    }

    /** Begins a page in place of the one shown. Its choices are added next. */
    void page(String heading, IntFunction<List<Line>> lines) {
        title = Line.of(heading, Style.STRONG);
        body = new ScrollPane(width -> Line.concat(lines.apply(width), DialogLayout.longTitle(title, width)));
        choices.clear();
    }

    /** Adds a choice that ends the dialog. */
    void choice(String label, String detail, Runnable outcome) {
        add(new MenuItem<>(() -> finish(outcome), label, detail));
    }

    /** Adds a choice that leads to another page. */
    void link(String label, Runnable showPage) {
        add(new MenuItem<>(showPage, label, ""));
    }

    /** Adds the choice that asks for words. */
    void declineWithWords() {
        link(TypedReply.LABEL, requireNonNull(typed)::beginWords);
    }

    private void add(MenuItem<Runnable> choice) {
        choices.add(choice);
        menu.show(
                typed == null
                        ? choices
                        : IntStream.range(0, choices.size())
                                .mapToObj(i -> choices.get(i).withNumber(i))
                                .toList());
        select(choices.size() - 1);
    }

    private void select(int index) {
        menu.select(item -> item.value().equals(choices.get(index).value()));
    }

    void selectFirst() {
        menu.select(_ -> true);
    }

    /** Lets a key end the dialog with an outcome that grants nothing. */
    void shortcut(String key, String hint, Runnable outcome) {
        shortcuts.put(key, outcome);
        hints.add(hints.size() - 1, DialogLayout.keyLabel(key) + " " + hint);
    }

    @Override
    public View view(int width, int height) {
        if (typed != null && typed.isWriting()) {
            List<String> keys = List.of("Enter send", "Esc back to the choices");
            return DialogLayout.of(title, body, rows -> typed.view(width, rows), typed.problem(), keys, width, height);
        }
        List<String> keys = new ArrayList<>(hints);
        keys.addFirst(typed == null ? "" : "1-" + choices.size() + " pick");
        return DialogLayout.of(
                title, body, rows -> View.of(menu.wholeRows(width, rows)), Line.EMPTY, keys, width, height);
    }

    @Override
    public void press(Input input) {
        if (typed == null) {
            choose(input);
        } else if (typed.isWriting()) {
            finishWith(body.press(input) ? null : typed.press(input));
        } else if (!input.text().isEmpty()) {
            int index = typed.add(input, choices.size());
            select(index < 0 ? choices.size() - 1 : index);
        } else {
            if (typed.hasNumber() && !input.is("enter", "up", "down")) {
                select(choices.size() - 1);
            }
            typed.clear();
            choose(input);
        }
    }

    @Override
    public void typingPaused() {
        if (typed != null && typed.hasNumber()) {
            press(new Input.Key("enter"));
        }
    }

    @Override
    public String unsentWords() {
        return typed == null || isDone() ? "" : typed.words();
    }

    private void finishWith(@Nullable Runnable outcome) {
        if (outcome != null) {
            finish(outcome);
        }
    }

    private void choose(Input input) {
        if (DialogLayout.isCancel(input)) {
            choices.getLast().value().run();
        } else if (input.is("enter")) {
            requireNonNull(menu.selected()).run();
        } else if (input.is("up", "down")) {
            menu.press(input);
        } else if (!body.press(input) && shortcuts.containsKey(input.name())) {
            finish(shortcuts.get(input.name()));
        }
    }

    @Override
    public List<Line> ask() {
        Line refusal = typed != null ? typed.problem() : Line.of("That is not one of the numbers.", Style.BAD);
        if (typed != null && typed.isWriting()) {
            return Line.concat(
                    refusal.unlessEmpty(),
                    List.of(Line.of("Type what to do instead, or an empty line to only decline.")));
        }
        List<Line> lead =
                invalidReply && !refusal.isEmpty() ? List.of(refusal) : Line.concat(List.of(title), body.lines());
        Line prompt = Line.of(
                "Type a number, " + (typed == null ? "" : "or what to do instead, ") + "or an empty line to cancel.");
        return Line.concat(lead, MenuItem.numbered(choices), List.of(prompt));
    }

    @Override
    public void reply(String line) {
        Runnable chosen = line.isBlank() ? choices.getLast().value() : MenuItem.byNumber(choices, line.strip());
        invalidReply = chosen == null;
        if (typed != null && (typed.isWriting() || chosen == null)) {
            finishWith(typed.submit(line));
        } else if (chosen != null) {
            if (typed != null) {
                typed.clear();
            }
            chosen.run();
        }
    }

    @Override
    public TypingMode typing() {
        return typed != null && (typed.isWriting() || typed.hasNumber()) ? TypingMode.TEXT : TypingMode.UNUSED;
    }
}
