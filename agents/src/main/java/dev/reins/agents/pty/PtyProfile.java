package dev.reins.agents.pty;

import java.time.Duration;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The compiled form of a terminal profile: the patterns of one program's prompt and questions. Its patterns come from {@link #ending}.
 *
 * @param quiet how long a prompt or a question must stand before it counts
 */
public record PtyProfile(Pattern prompt, List<QuestionPattern> questions, MultilineForm form, Duration quiet) {
    /** A class of characters, an escape, or a line break. */
    private static final Pattern PATTERN_PARTS = Pattern.compile("\\[(?:\\\\.|[^\\]\\\\])*+]|\\\\.|\n");

    /** A question, and the keys that answer it. The kind is an ACP tool kind. */
    public record QuestionPattern(Pattern pattern, String yes, String no, String kind) {}

    /** How text of several lines is entered. */
    public sealed interface MultilineForm {}

    /** The forms that need no marks. */
    public enum PlainForm implements MultilineForm {
        LINES,
        JOIN,
        PASTE
    }

    /** Between two lines that mark it. */
    public record BlockForm(String start, String end) implements MultilineForm {}

    /** A question on the screen, with the line that asks it and what its pattern's groups say that it is about. */
    record MatchedQuestion(
            QuestionPattern question,
            String title,
            @Nullable String command,
            @Nullable String path) {}

    /**
     * A pattern for the end of the output, give or take spaces.
     *
     * @throws IllegalArgumentException if it is malformed or matches where nothing was printed
     */
    public static Pattern ending(String regex) {
        try {
            // Alone first, since the brackets around it could make a wrong one right.
            if (Pattern.compile(regex).matcher("").matches()) {
                throw new IllegalArgumentException(
                        "The pattern matches an empty line. It must need at least one character.");
            }
            return Pattern.compile("(?:" + regex + ") *\\z", Pattern.MULTILINE);
        } catch (PatternSyntaxException e) {
            String fault = "The pattern " + regex + " is not a regular expression: " + e.getDescription();
            String advice = "Put a backslash before each of ()[]{}?*+.$ that stands for itself.";
            throw new IllegalArgumentException(fault + ". " + advice, e);
        }
    }

    /** How many lines above its last the prompt may take: one for each line break that its pattern names. */
    int linesAbovePrompt() {
        Stream<String> parts = PATTERN_PARTS.matcher(prompt.pattern()).results().map(MatchResult::group);
        return (int) parts.filter(List.of("\n", "\\n", "\\R")::contains).count();
    }

    /** The length of the prompt with which this unfinished line ends, or else 0. It may begin in the lines above. */
    int promptLength(String above, String line) {
        Matcher matcher = prompt.matcher(above + line);
        return !line.isEmpty() && matcher.find() ? matcher.end() - matcher.start() : 0;
    }

    /** How much of the end of the output may turn out to be part of the prompt. */
    @SuppressWarnings("JdkObsolete") // This is the streaming use that hitEnd is for.
    int possiblePrompt(String end) {
        Matcher matcher = prompt.matcher(end).useAnchoringBounds(false).useTransparentBounds(true);
        for (int at = 0; at < end.length(); at++) {
            if (matcher.region(at, end.length()).lookingAt() || matcher.hitEnd()) {
                return end.length() - at;
            }
        }
        return 0;
    }

    /** The first question that ends with this unfinished line. It may begin in the lines above. */
    @Nullable
    MatchedQuestion questionIn(String above, String line) {
        for (QuestionPattern question : line.isBlank() ? List.<QuestionPattern>of() : questions) {
            Matcher matcher = question.pattern().matcher(above + line);
            if (matcher.find()) {
                return new MatchedQuestion(question, line.strip(), group(matcher, "command"), group(matcher, "path"));
            }
        }
        return null;
    }

    private static @Nullable String group(Matcher matcher, String name) {
        String text = matcher.namedGroups().containsKey(name) ? matcher.group(name) : null;
        return text == null || text.isBlank() ? null : text.strip();
    }

    /** The prompt's pattern as it was given. */
    String promptAsGiven() {
        return prompt.pattern().substring("(?:".length(), prompt.pattern().lastIndexOf(')'));
    }
}
