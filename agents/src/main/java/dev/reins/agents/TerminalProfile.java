package dev.reins.agents;

import dev.reins.agents.pty.PtyProfile;
import dev.reins.client.model.ToolKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * How to converse with a line-oriented program that speaks no ACP, for {@link Agent#withTerminal}. Immutable.
 *
 * {@snippet :
 * TerminalProfile profile = TerminalProfile.of("(>>>|\\.\\.\\.) ").withQuestion("\\[y/n\\] ", "y", "n", ToolKind.OTHER);
 * Agent python = Agent.custom("python", AgentCommand.of("python3", "-q")).withTerminal(profile);
 * }
 *
 * <p>A pattern is a regular expression that must match at the end of the output, give or take spaces, once escape sequences
 * are gone. In it {@code ^} is the start of a line. Each method throws {@link IllegalArgumentException} for a pattern that is
 * malformed or matches an empty line.
 */
public final class TerminalProfile {
    /** How a prompt of several lines is entered, if not in a {@linkplain #withBlock block}. */
    public enum Multiline {
        /** One line at a time, each when the program shows its prompt. This is the default. */
        LINES,
        /** As one line, with a space for each line break. */
        JOIN,
        /** As a bracketed paste, or as {@link #JOIN} while the program has not turned those on. */
        PASTE
    }

    private static final Duration USUAL_QUIET = Duration.ofMillis(100);
    private static final Duration LONGEST_QUIET = Duration.ofSeconds(2);

    private final PtyProfile profile;

    private TerminalProfile(PtyProfile profile) {
        this.profile = profile;
    }

    /**
     * A profile with the pattern of the program's input prompt, which ends a turn. It sees the last line, and one more for
     * each {@code \n} in it.
     */
    public static TerminalProfile of(String prompt) {
        return new TerminalProfile(
                new PtyProfile(PtyProfile.ending(prompt), List.of(), PtyProfile.PlainForm.LINES, USUAL_QUIET));
    }

    /**
     * A built-in profile.
     *
     * @param name {@code aider}
     * @throws IllegalArgumentException for any other
     */
    public static TerminalProfile named(String name) {
        if (!name.equals("aider")) {
            throw new IllegalArgumentException(
                    "There is no terminal profile \"" + name + "\". The built-in one is aider.");
        }
        return AiderProfile.PROFILE;
    }

    /**
     * This profile with a further question, which becomes a request for permission. The first that matches counts.
     *
     * @param pattern may reach back over earlier lines. Its groups named {@code command} and {@code path} tell permission
     *     rules what the question is about
     * @param yes what is typed, before Enter, if the request is granted
     * @param no what is typed in every other case
     */
    public TerminalProfile withQuestion(String pattern, String yes, String no, ToolKind kind) {
        if (yes.equals(no)) {
            throw new IllegalArgumentException("The answers for yes and no are the same. Make them differ.");
        }
        List<PtyProfile.QuestionPattern> questions = new ArrayList<>(profile.questions());
        questions.add(
                new PtyProfile.QuestionPattern(PtyProfile.ending(pattern), oneLine(yes), oneLine(no), kind.value()));
        return new TerminalProfile(
                new PtyProfile(profile.prompt(), List.copyOf(questions), profile.form(), profile.quiet()));
    }

    /** This profile with another way of entering several lines. */
    public TerminalProfile withMultiline(Multiline way) {
        return with(PtyProfile.PlainForm.valueOf(way.name()));
    }

    /** This profile for a program that takes several lines between two that mark them. A prompt that holds the last fails. */
    public TerminalProfile withBlock(String start, String end) {
        if (start.isBlank() || end.isBlank()) {
            throw new IllegalArgumentException("A block needs a line that starts it and one that ends it.");
        }
        return with(new PtyProfile.BlockForm(oneLine(start), oneLine(end)));
    }

    /**
     * This profile with another time for which a prompt or a question must end the output before it counts.
     *
     * @param quiet from 1 ms to 2 s; the default is 100 ms
     */
    public TerminalProfile withQuiet(Duration quiet) {
        if (quiet.compareTo(Duration.ofMillis(1)) < 0 || quiet.compareTo(LONGEST_QUIET) > 0) {
            throw new IllegalArgumentException("The quiet time must be from 1 to " + LONGEST_QUIET.toMillis() + " ms.");
        }
        return new TerminalProfile(new PtyProfile(profile.prompt(), profile.questions(), profile.form(), quiet));
    }

    private TerminalProfile with(PtyProfile.MultilineForm form) {
        return new TerminalProfile(new PtyProfile(profile.prompt(), profile.questions(), form, profile.quiet()));
    }

    private static String oneLine(String keys) {
        if (keys.contains("\n") || keys.contains("\r")) {
            throw new IllegalArgumentException(
                    "What is typed must be one line. Leave out the Enter, which Reins adds.");
        }
        return keys;
    }

    PtyProfile profile() {
        return profile;
    }
}
