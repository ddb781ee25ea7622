package dev.reins.terminal.dialog;

import dev.reins.client.json.Json;
import dev.reins.client.model.Answer;
import dev.reins.client.model.Field;
import dev.reins.client.model.Question;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.text.View;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Asks a form's fields one at a time, and then shows the answers for review. */
final class FormDialog extends Dialog {
    private final Question.Form form;
    private final String agent;
    private final Consumer<Answer> outcome;
    private final TypedReply.WordsReceiver words;
    private final List<FieldInput> inputs;

    /** Each field's answer so far, which starts as its default. A skipped field's is absent. */
    private final List<Json> values = new ArrayList<>();

    private int step;
    private ScrollPane body = new ScrollPane(this::explanation);
    private Line problem = Line.EMPTY;
    private @Nullable Dialog review;

    FormDialog(Question.Form form, String agent, Consumer<Answer> outcome, TypedReply.WordsReceiver words) {
        this.words = words;
        this.form = form;
        this.agent = agent;
        this.outcome = outcome;
        this.inputs = form.fields().stream().map(FieldInput::of).toList();
        form.fields().forEach(field -> values.add(field.defaultValue()));
        goTo(0);
    }

    @Override
    public View view(int width, int height) {
        if (review != null) {
            return review.view(width, height);
        }
        FieldInput input = inputs.get(step);
        String toggle = input instanceof MultipleChoice ? "Space toggle" : "";
        String skip = field().required() ? "" : "Ctrl+X skip";
        String back = step == 0 ? "" : "Shift+Tab back";
        List<String> hints = List.of(toggle, "Enter next", skip, back, "Ctrl+D decline", "Esc cancel");
        return DialogLayout.of(title(), body, rows -> input.view(width, rows), problem, hints, width, height);
    }

    @Override
    public void press(Input input) {
        if (review != null) {
            Dialog shown = review;
            shown.press(input);
            endIfDeclined(shown);
        } else if (DialogLayout.isCancel(input)) {
            cancel();
        } else if (input.is("ctrl+d")) {
            decline();
        } else if (input.is("shift+tab")) {
            back();
        } else if (input.is("ctrl+x")) {
            offer(Json.ABSENT);
        } else if (input.is("enter")) {
            offer(inputs.get(step).value());
        } else if (!body.press(input) && !(input instanceof Input.Resize)) {
            problem = Line.EMPTY;
            inputs.get(step).press(input);
        }
    }

    @Override
    public List<Line> ask() {
        if (review != null) {
            return review.ask();
        }
        FieldInput input = inputs.get(step);
        List<Line> lines =
                Line.concat(problem.unlessEmpty(), List.of(title()), explanation(Integer.MAX_VALUE), input.ask());
        String unset = field().required() ? "cancels" : "skips it";
        String empty = values.get(step).hasValue() ? "keeps " + input.describe(values.get(step)) : unset;
        String commands = (field().required() ? "" : "/skip, ") + (step == 0 ? "" : "/back, ") + "/decline or /cancel";
        lines.add(lines.removeLast().plus(" An empty line " + empty + ". Or type " + commands + "."));
        return lines;
    }

    @Override
    public void reply(String line) {
        if (review != null) {
            Dialog shown = review;
            shown.reply(line);
            endIfDeclined(shown);
            return;
        }
        switch (line.strip()) {
            case "/back" -> back();
            case "/decline" -> decline();
            case "/cancel" -> cancel();
            case "/skip" -> offer(Json.ABSENT);
            case "" -> {
                if (field().required() && !values.get(step).hasValue()) {
                    cancel();
                } else {
                    offer(values.get(step));
                }
            }
            default -> offer(inputs.get(step).read(line));
        }
    }

    @Override
    public TypingMode typing() {
        return review != null ? review.typing() : field().secret() ? TypingMode.SECRET : TypingMode.TEXT;
    }

    @Override
    public void typingPaused() {
        if (review != null) {
            review.typingPaused();
        } else if (inputs.get(step) instanceof SingleChoice choice && choice.takeNumber()) {
            offer(choice.value());
        }
    }

    @Override
    public String unsentWords() {
        return isDone() ? "" : review != null ? review.unsentWords() : unmatchedWords();
    }

    private String unmatchedWords() {
        return review == null && inputs.get(step) instanceof SingleChoice choice ? choice.unmatchedWords() : "";
    }

    /** A review that has ended without going back has ended the form, also where it took words. */
    private void endIfDeclined(Dialog shown) {
        if (shown.isDone() && shown.equals(review)) {
            finish();
        }
    }

    private Field field() {
        return form.fields().get(step);
    }

    private Line title() {
        String place = inputs.size() == 1 ? "" : " · " + (step + 1) + " of " + inputs.size();
        return Line.of(VisibleText.text(field().title()), Style.STRONG)
                .plus(place + (field().required() ? "" : " · optional"), Style.MUTED);
    }

    private List<Line> explanation(int width) {
        return Line.concat(
                DialogLayout.longTitle(title(), width),
                message(step == 0),
                VisibleText.lines(field().description(), Style.MUTED),
                VisibleText.lines(FieldInput.rule(field()), Style.MUTED));
    }

    private List<Line> message(boolean described) {
        List<Line> lines = new ArrayList<>(VisibleText.lines(form.title(), Style.PLAIN));
        lines.addFirst(
                Line.of(agent + " asks: ", Style.MUTED).plus(lines.isEmpty() ? Line.EMPTY : lines.removeFirst()));
        if (described) {
            lines.addAll(VisibleText.lines(form.description(), Style.PLAIN));
        }
        return lines;
    }

    /** Moves on if the field takes the value. Null is no answer yet. */
    private void offer(@Nullable Json value) {
        if (value == null) {
            return;
        }
        Optional<String> wrong = field().problemWith(value);
        if (wrong.isEmpty()) {
            values.set(step, value);
            goTo(step + 1);
        } else if (value.isArray() && value.items().isEmpty() && !field().required()) {
            offer(Json.ABSENT);
        } else {
            problem = Line.of("✗ This " + VisibleText.text(wrong.get()) + ".", Style.BAD);
        }
    }

    private void goTo(int next) {
        step = next;
        problem = Line.EMPTY;
        body = new ScrollPane(this::explanation);
        review = step == inputs.size() ? review() : null;
    }

    /** A form without fields is only a request for consent, so it starts on Cancel. */
    private Dialog review() {
        boolean filled = !inputs.isEmpty();
        ChoiceDialog dialog = new ChoiceDialog(words);
        dialog.page(filled ? "Review your answers" : "Do you agree?", this::answers);
        dialog.choice("Submit", "", () -> answer(Answer.accept(submitted())));
        if (filled) {
            dialog.choice("Go back", "", this::back);
            dialog.shortcut("shift+tab", "back", this::back);
        }
        dialog.choice("Decline", "", this::decline);
        dialog.choice("Cancel", "", this::cancel);
        dialog.shortcut("ctrl+d", "decline", this::decline);
        if (filled) {
            dialog.selectFirst();
        }
        return dialog;
    }

    private List<Line> answers(int width) {
        List<Line> labels = form.fields().stream()
                .map(field -> Line.of("  " + VisibleText.text(field.title()) + "  ", Style.MUTED))
                .toList();
        IntStream widths = labels.stream().mapToInt(Line::width);
        int column = widths.filter(cells -> cells <= width / 2).max().orElse(4);
        Line indent = Line.EMPTY.pad(column);
        List<Line> lines = message(inputs.isEmpty());
        for (int i = 0; i < labels.size(); i++) {
            Line label = labels.get(i);
            Json given = values.get(i);
            Line value = given.hasValue() ? Line.of(inputs.get(i).describe(given)) : Line.of("(skipped)", Style.MUTED);
            if (label.width() > column) {
                lines.addAll(label.slice(2, label.text().length() - 2).wrap(width, Line.of("  "), Line.of("  ")));
                label = indent;
            }
            lines.addAll(value.wrap(width, label.pad(column), indent));
        }
        return lines;
    }

    private void back() {
        goTo(Math.max(0, step - 1));
    }

    private void decline() {
        answer(Answer.decline());
    }

    private void cancel() {
        answer(Answer.cancel());
    }

    /** A field that is left out gets its default, so a skipped one that has a default is given as null. */
    private Map<String, Json> submitted() {
        Map<String, Json> answers = new LinkedHashMap<>();
        for (int i = 0; i < values.size(); i++) {
            Field field = form.fields().get(i);
            if (values.get(i).hasValue() || field.defaultValue().hasValue()) {
                answers.put(field.name(), values.get(i).hasValue() ? values.get(i) : Json.NULL);
            }
        }
        return answers;
    }

    private void answer(Answer answer) {
        words.keep(unmatchedWords());
        finish(() -> outcome.accept(answer));
    }
}
