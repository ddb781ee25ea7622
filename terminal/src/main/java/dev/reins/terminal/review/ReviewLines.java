package dev.reins.terminal.review;

import dev.reins.changes.ReviewLine;
import dev.reins.client.conventions.Words;
import dev.reins.present.diff.ChangedWords;
import dev.reins.sessions.changes.LocatedComment;
import dev.reins.sessions.changes.ReviewedFile;
import dev.reins.sessions.changes.ReviewedFile.HunkVerdict;
import dev.reins.terminal.markdown.Highlighter;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Span;
import dev.reins.terminal.text.Style;
import dev.reins.terminal.tools.VerbatimText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays out one file under review: numbered and coloured lines with their changed words marked, and its comments. */
final class ReviewLines {
    private static final int MAX_COLOURED_LINES = 5000;
    private static final int MAX_COLOURED_CHARS = 1000;

    /** A minified file is one line, which would fill many screens. */
    private static final int MAX_LINE_CHARS = 4000;

    final ReviewedFile file;
    private final List<Line> code = new ArrayList<>();
    private final Map<Integer, List<LocatedComment>> comments = new HashMap<>();
    private final Map<Integer, HunkVerdict> verdicts = new HashMap<>();
    private final int digits;

    /** Colouring takes time, so this is for a thread beside the chat's. */
    ReviewLines(ReviewedFile file) {
        this.file = file;
        String name = String.valueOf(file.location().getFileName());
        Highlighter highlighter = new Highlighter(name.substring(name.lastIndexOf('.') + 1));
        for (int i = 0; i < file.lines().size(); i++) {
            ReviewLine line = file.lines().get(i);
            String text = Words.cut(line.text(), MAX_LINE_CHARS);
            boolean colours = i < MAX_COLOURED_LINES
                    && text.length() <= MAX_COLOURED_CHARS
                    && !line.isRemoved()
                    && !line.reverted();
            Style plain = line.reverted()
                    ? (line.isAdded() ? Style.MUTED.withStrike() : Style.PLAIN)
                    : line.isRemoved() ? Style.BAD : Style.PLAIN;
            Line coloured = colours ? highlighter.next(text) : Line.code(text, plain);
            String note = file.lineBreakNote(i);
            code.add(marked(
                            coloured,
                            line.reverted() ? List.of() : file.changedWords().get(i),
                            styleOf(line))
                    .plus(note.isEmpty() ? "" : " ‹" + note + "›", Style.MUTED));
        }
        file.comments()
                .forEach(each -> comments.computeIfAbsent(each.under(), _ -> new ArrayList<>())
                        .add(each.comment()));
        file.hunks()
                .forEach(hunk -> IntStream.rangeClosed(hunk.first(), hunk.last())
                        .forEach(at -> verdicts.put(at, hunk.verdict())));
        int highest = file.lines().stream()
                .mapToInt(line -> Math.max(line.oldNumber(), line.newNumber()))
                .max()
                .orElse(1);
        digits = String.valueOf(highest).length();
    }

    private static Style styleOf(ReviewLine line) {
        return line.reverted() || !line.isChanged() ? Style.MUTED : line.isAdded() ? Style.GOOD : Style.BAD;
    }

    private static Line marked(Line line, List<ChangedWords.CharRange> words, Style style) {
        String text = line.text();
        List<Span> spans = new ArrayList<>();
        int done = 0;
        for (ChangedWords.CharRange word : words) {
            if (word.end() <= text.length()) {
                spans.addAll(line.slice(done, word.start()).spans());
                spans.add(new Span(
                        text.substring(word.start(), word.end()),
                        style.withBold().withUnderline(),
                        true));
                done = word.end();
            }
        }
        spans.addAll(line.slice(done, text.length()).spans());
        return new Line(spans.stream()
                .flatMap(span -> VerbatimText.line(span.text(), span.style()).spans().stream())
                .toList());
    }

    int size() {
        return code.size();
    }

    /** The comments that stand under no line, and why there are no lines if there are none. */
    List<Line> lead(int width) {
        List<Line> rows = new ArrayList<>(
                code.isEmpty() ? Line.of("  " + file.whyNoLines(), Style.MUTED).wrap(width) : List.of());
        comments.getOrDefault(-1, List.of()).forEach(comment -> rows.addAll(commentRows(comment, true, width)));
        return rows;
    }

    /** A line's rows, after the mark of any gap and before its comments. {@code pointer} is two cells wide. */
    List<Line> rows(int index, Line pointer, int width) {
        ReviewLine line = file.lines().get(index);
        Style style = styleOf(line);
        String verdict = line.reverted() ? "↶" : verdicts.get(index) == HunkVerdict.KEPT ? "✓" : " ";
        Line gutter = pointer.plus(number(line.oldNumber()) + " " + number(line.newNumber()) + " ", style)
                .plus(verdict, line.reverted() ? Style.WARNING : Style.GOOD)
                .plus(line.isAdded() ? "+ " : line.isRemoved() ? "- " : "  ", style.withBold());
        Line indent = Line.EMPTY.pad(gutter.width());
        List<Line> rows = new ArrayList<>(file.followsGap(index) ? List.of(Line.of("  ⋮", Style.MUTED)) : List.of());
        rows.addAll(
                code.get(index).isEmpty() ? List.of(gutter) : code.get(index).wrap(width, gutter, indent));
        comments.getOrDefault(index, List.of()).forEach(comment -> rows.addAll(commentRows(comment, false, width)));
        return rows;
    }

    private String number(int value) {
        return ("%" + digits + "s").formatted(value == 0 ? "" : String.valueOf(value));
    }

    private List<Line> commentRows(LocatedComment located, boolean withPlace, int width) {
        Line bar = Line.EMPTY.pad(2 * digits + 5).plus("┃ ", Style.ACCENT);
        boolean isRange = located.comment().linesInFile().size() > 1;
        String about = Stream.of(withPlace || isRange ? located.place() : "", located.state())
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" · "));
        List<Line> lines = Line.concat(
                Line.of(about, located.gone() ? Style.WARNING : Style.MUTED).unlessEmpty(),
                Line.all(located.comment().text(), Style.ACCENT));
        return lines.stream()
                .flatMap(line -> line.wrap(width, bar, bar).stream())
                .toList();
    }
}
