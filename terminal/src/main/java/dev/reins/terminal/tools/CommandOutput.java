package dev.reins.terminal.tools;

import dev.reins.agents.escapes.EscapeParser;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Span;
import dev.reins.terminal.text.Style;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;

/** The end of a command's output as a terminal would leave it: in colour, and with overwritten text gone. */
public final class CommandOutput {
    /** A line is broken here, so that an endless one costs no more than many short ones. */
    private static final int MAX_COLUMNS = 2000;

    private static final int TAB_STOP = 8;
    private static final Pattern ERROR = Pattern.compile(
            "(?i)(?<!\\b(?:0|no) )\\b(?:errors?|fail(?:ed|ures?)?|fatal|panic)\\b(?![:=] ?0\\b|[./_-]\\w)");
    private static final Pattern WARNING =
            Pattern.compile("(?i)(?<!\\b(?:0|no) )\\b(?:warn(?:ings?)?|deprecated)\\b(?![:=] ?0\\b|[./_-]\\w)");
    private static final Pattern SUCCESS =
            Pattern.compile("(?i)\\b(?:success(?:ful(?:ly)?)?|pass(?:ed)?)\\b|^ok\\b|[✓✔]");

    private final int kept;
    private final EscapeParser escapes = new EscapeParser();
    private final Deque<Line> ended = new ArrayDeque<>();
    private final StringBuilder text = new StringBuilder();
    private final List<Style> styles = new ArrayList<>();
    private StringBuilder unread = new StringBuilder();
    private Style style = Style.PLAIN;
    private int column;
    private int blanks;
    private long count;

    /** Keeps this many of the last lines. */
    public CommandOutput(int kept) {
        this.kept = kept;
    }

    public static CommandOutput of(String output, int kept) {
        CommandOutput whole = new CommandOutput(kept);
        whole.append(output);
        return whole;
    }

    public void append(String chunk) {
        unread.append(chunk);
    }

    /** The last lines, without blank ones at either end. Those that tell of success or trouble are coloured, unless they were. */
    public List<Line> lines() {
        read();
        List<Line> lines = new ArrayList<>(ended);
        Line open = current();
        if (!open.isEmpty()) {
            lines.addAll(Collections.nCopies(Math.min(blanks, kept), Line.EMPTY));
            lines.add(open);
        }
        List<Line> last = lines.subList(Math.max(0, lines.size() - kept), lines.size());
        return last.stream().map(CommandOutput::highlighted).toList();
    }

    /** How many lines came before {@link #lines}. */
    public long earlier() {
        read();
        return Math.max(0, count + (current().isEmpty() ? 0 : blanks + 1) - kept);
    }

    private void read() {
        escapes.read(unread, new EscapeParser.EscapeListener() {
            @Override
            public void character(char next) {
                switch (next) {
                    case '\n' -> endLine();
                    case '\r' -> column = 0;
                    case '\b' -> column = Math.max(0, column - 1);
                    case '\t' ->
                        " ".repeat(TAB_STOP - column % TAB_STOP).chars().forEach(_ -> put(' '));
                    default -> put(next);
                }
            }

            @Override
            public void sequence(String parameters, char command) {
                if (command == 'm') {
                    style = SgrStyles.apply(style, parameters);
                } else if (command == 'K') {
                    truncate(parameters.isEmpty() || parameters.equals("0") ? column : 0);
                } else if (command == 'G' && List.of("", "0", "1").contains(parameters)) {
                    column = 0;
                }
            }
        });
        unread = new StringBuilder();
    }

    private void put(char next) {
        if (Character.isISOControl(next)) {
            return;
        }
        if (column >= MAX_COLUMNS && !Character.isLowSurrogate(next)) {
            endLine();
        }
        if (column == text.length()) {
            text.append(next);
            styles.add(style);
        } else {
            text.setCharAt(column, next);
            styles.set(column, style);
        }
        column++;
        boolean beforeLowHalf = column < text.length() && Character.isLowSurrogate(text.charAt(column));
        if (beforeLowHalf && !Character.isHighSurrogate(next)) {
            text.setCharAt(column, ' ');
        }
    }

    private void truncate(int length) {
        text.setLength(length);
        styles.subList(length, styles.size()).clear();
        column = length;
    }

    private void endLine() {
        Line line = current();
        truncate(0);
        if (line.isEmpty()) {
            blanks += count == 0 ? 0 : 1;
            return;
        }
        ended.addAll(Collections.nCopies(Math.min(blanks, kept), Line.EMPTY));
        ended.add(line);
        count += blanks + 1;
        blanks = 0;
        while (ended.size() > kept) {
            ended.remove();
        }
    }

    private Line current() {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == ' ') {
            end--;
        }
        List<Span> spans = new ArrayList<>();
        int from = 0;
        for (int i = 1; i <= end; i++) {
            if (i == end || !styles.get(i).equals(styles.get(from))) {
                spans.add(new Span(text.substring(from, i), styles.get(from)));
                from = i;
            }
        }
        return new Line(spans);
    }

    private static Line highlighted(Line line) {
        if (line.spans().size() != 1 || !line.spans().getFirst().style().equals(Style.PLAIN)) {
            return line;
        }
        String text = line.text();
        if (ERROR.matcher(text).find()) {
            return Line.of(text, Style.BAD);
        } else if (WARNING.matcher(text).find()) {
            return Line.of(text, Style.WARNING);
        }
        return SUCCESS.matcher(text).find() ? Line.of(text, Style.GOOD) : line;
    }
}
