package dev.reins.terminal.keys;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Tells typing from a paste that has no brackets, by what comes without a pause. Inputs pass at once until there is an enter,
 * ctrl+j or tab among them. From then on they are held until the pause, and are one paste if they make more than one line.
 * The reading thread owns it.
 */
final class PasteDetector {
    /** After a key that came alone, as it does from a hand. */
    private static final int AFTER_KEY_MILLIS = 20;

    /** After text and a line break that came together, as they do from a script or at the start of a paste. */
    private static final int AFTER_LINE_MILLIS = 50;

    private static final int IN_PASTE_MILLIS = 120;

    private final Consumer<Input> inputs;
    private final List<Input> held = new ArrayList<>();
    private boolean waiting;
    private boolean hasText;
    private boolean hasBreak;
    private boolean multiline;

    PasteDetector(Consumer<Input> inputs) {
        this.inputs = inputs;
    }

    void add(Input input) {
        boolean text = input instanceof Input.Chars;
        // Without any text, line breaks with other keys between them are someone stepping through a form.
        multiline |= hasBreak && (text || (isBreak(input) && (hasText || isBreak(held.getLast()))));
        hasText |= text;
        hasBreak |= isBreak(input);
        waiting |= isBreak(input) || input.is("tab");
        held.add(input);
    }

    /** All of one read has been added. */
    void endRead() {
        if (!waiting) {
            pause();
        }
    }

    /** How long a silence counts as a pause; 0 if nothing is held. */
    int pauseMillis() {
        return !waiting ? 0 : multiline ? IN_PASTE_MILLIS : hasText ? AFTER_LINE_MILLIS : AFTER_KEY_MILLIS;
    }

    void pause() {
        int pasted = multiline ? held.size() : tabbedLine();
        if (pasted > 0) {
            StringBuilder text = new StringBuilder();
            for (Input input : held.subList(0, pasted)) {
                switch (input.name()) {
                    case "enter" -> text.append('\r');
                    case "ctrl+j" -> text.append('\n');
                    case "tab" -> text.append('\t');
                    default -> text.append(input.text());
                }
            }
            inputs.accept(InputDecoder.paste(text));
        }
        held.subList(pasted, held.size()).forEach(inputs);
        held.clear();
        waiting = false;
        hasText = false;
        hasBreak = false;
        multiline = false;
    }

    /** How many of the inputs make a line with a tab in it: as a key, that tab would queue half of the line. */
    private int tabbedLine() {
        int end = 0;
        boolean tab = false;
        for (int i = 0; i < held.size(); i++) {
            tab |= held.get(i).is("tab");
            end = tab && held.get(i) instanceof Input.Chars ? i + 1 : end;
        }
        return end;
    }

    private static boolean isBreak(Input input) {
        return input.is("enter", "ctrl+j");
    }
}
