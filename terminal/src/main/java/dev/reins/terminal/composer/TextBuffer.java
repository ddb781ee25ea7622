package dev.reins.terminal.composer;

import dev.reins.terminal.text.Cells;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** A text with a caret, folded pastes and undo. The caret is never inside a fold or a grapheme. One thread owns it. */
final class TextBuffer {
    /** A part of the text that is shown as a label, and is one unit for the caret. */
    record Fold(int from, int to, String label) {}

    record BufferState(String text, int caret, List<Fold> folds) {}

    /** What takes an edit back: the text between the indexes gives way to {@code removed}. */
    private record UndoStep(int from, int to, String removed, int caret, List<Fold> folds) {}

    private static final int UNDO_STEPS = 500;

    private final Deque<UndoStep> undos = new ArrayDeque<>();
    private String text = "";
    private int caret;
    private List<Fold> folds = List.of();
    private int changedFrom;
    private boolean typing;

    String text() {
        return text;
    }

    int caret() {
        return caret;
    }

    BufferState state() {
        return new BufferState(text, caret, folds);
    }

    /** Starts over from a state, with nothing to undo. */
    void reset(BufferState state) {
        text = state.text();
        caret = state.caret();
        folds = state.folds();
        undos.clear();
        changedFrom = 0;
        typing = false;
    }

    /** The first index that may look different since the last call, or {@link Integer#MAX_VALUE}. */
    int takeChange() {
        int from = changedFrom;
        changedFrom = Integer.MAX_VALUE;
        return from;
    }

    void moveTo(int index) {
        caret = index;
        typing = false;
    }

    /** A fold that this cuts into is opened. */
    void replace(int from, int to, String with) {
        if (from == to && with.isEmpty()) {
            return;
        }
        if (undos.size() == UNDO_STEPS) {
            undos.removeFirst();
        }
        undos.add(new UndoStep(from, from + with.length(), text.substring(from, to), caret, folds));
        int shift = with.length() - (to - from);
        List<Fold> kept = new ArrayList<>();
        for (Fold fold : folds) {
            if (fold.to() <= from) {
                kept.add(fold);
            } else if (fold.from() >= to) {
                kept.add(new Fold(fold.from() + shift, fold.to() + shift, fold.label()));
            } else {
                changedFrom = Math.min(changedFrom, fold.from());
            }
        }
        folds = kept;
        splice(from, to, with);
        // What is inserted may join what follows it into one grapheme.
        int end = from + with.length();
        moveTo(end == 0 ? 0 : next(previous(end)));
    }

    /** Inserts at the caret. A word that is typed in one go is undone in one step. */
    void type(String typed) {
        UndoStep word = typing && !typed.isBlank() && undos.getLast().to() == caret ? undos.removeLast() : null;
        replace(caret, caret, typed);
        if (word != null) {
            undos.add(new UndoStep(word.from(), undos.removeLast().to(), "", word.caret(), word.folds()));
        }
        typing = !typed.isEmpty();
    }

    void insertFolded(String pasted, String label) {
        int from = caret;
        replace(from, from, pasted);
        List<Fold> more = new ArrayList<>(folds);
        more.add(new Fold(from, from + pasted.length(), label));
        folds = more;
        caret = from + pasted.length();
    }

    /** Opens the fold that is nearest to the caret, and says whether there was one. */
    boolean unfold() {
        if (folds.isEmpty()) {
            return false;
        }
        ToIntFunction<Fold> distance = fold -> Math.min(Math.abs(fold.from() - caret), Math.abs(fold.to() - caret));
        Fold nearest = Collections.min(folds, Comparator.comparingInt(distance));
        undos.add(new UndoStep(nearest.from(), nearest.from(), "", caret, folds));
        folds = folds.stream().filter(fold -> !fold.equals(nearest)).toList();
        changedFrom = Math.min(changedFrom, nearest.from());
        typing = false;
        return true;
    }

    void undo() {
        UndoStep last = undos.pollLast();
        if (last == null) {
            return;
        }
        splice(last.from(), last.to(), last.removed());
        folds = last.folds();
        Fold closed = foldOver(last.from());
        changedFrom = Math.min(changedFrom, closed == null ? last.from() : closed.from());
        moveTo(last.caret());
    }

    private void splice(int from, int to, String with) {
        text = String.join("", text.substring(0, from), with, text.substring(to));
        changedFrom = Math.min(changedFrom, from);
    }

    /** The fold that hides the character at this index. */
    @Nullable
    Fold foldOver(int index) {
        for (int i = 0; i < folds.size(); i++) {
            Fold fold = folds.get(i);
            if (fold.from() <= index && index < fold.to()) {
                return fold;
            }
        }
        return null;
    }

    /** The end of the grapheme or fold that starts here. */
    int next(int index) {
        Fold fold = foldOver(index);
        if (fold != null) {
            return fold.to();
        }
        int end = Cells.next(text, index);
        Fold following = foldOver(end - 1);
        return following == null || end == index ? end : following.from();
    }

    /** The start of the grapheme or fold that ends here. */
    int previous(int index) {
        Fold fold = foldOver(index - 1);
        if (fold != null) {
            return fold.from();
        }
        int start = Cells.previous(text, index);
        Fold preceding = foldOver(start);
        return preceding == null || start == index ? start : preceding.to();
    }

    int lineStart() {
        int lineFeed = text.lastIndexOf('\n', caret - 1);
        for (Fold fold = foldOver(lineFeed); fold != null; fold = foldOver(lineFeed)) {
            lineFeed = text.lastIndexOf('\n', fold.from() - 1);
        }
        return lineFeed + 1;
    }

    int lineEnd() {
        int lineFeed = text.indexOf('\n', caret);
        for (Fold fold = foldOver(lineFeed); fold != null; fold = foldOver(lineFeed)) {
            lineFeed = text.indexOf('\n', fold.to());
        }
        return lineFeed < 0 ? text.length() : lineFeed;
    }

    /** The start of the word before the caret. A fold is a word of its own. */
    int wordStart(IntPredicate inWord) {
        int at = caret;
        for (boolean entered = false; at > 0; at = previous(at)) {
            if (foldOver(at - 1) != null) {
                return entered ? at : previous(at);
            }
            boolean inside = inWord.test(text.codePointAt(previous(at)));
            if (entered && !inside) {
                break;
            }
            entered = inside;
        }
        return at;
    }

    /** The end of the word after the caret. */
    int wordEnd(IntPredicate inWord) {
        int at = caret;
        for (boolean entered = false; at < text.length(); at = next(at)) {
            if (foldOver(at) != null) {
                return entered ? at : next(at);
            }
            boolean inside = inWord.test(text.codePointAt(at));
            if (entered && !inside) {
                break;
            }
            entered = inside;
        }
        return at;
    }
}
