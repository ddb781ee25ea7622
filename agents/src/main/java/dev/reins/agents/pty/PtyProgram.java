package dev.reins.agents.pty;

import dev.reins.agents.pty.Pty.TerminalMode;
import dev.reins.agents.pty.PtyProfile.MatchedQuestion;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One run of a program, as seen from its terminal: what it prints, and whether it waits for input.
 * Its session's thread owns it.
 *
 * <p>Nothing says for certain that a program waits. A prompt counts when it ends the output and has stood for the profile's
 * quiet time. It must stand much longer if the program's {@link TerminalMode} is not one in which it has taken input before.
 */
final class PtyProgram {
    static final Duration TICK = Duration.ofMillis(20);

    private static final Duration UNCERTAIN_QUIET = Duration.ofSeconds(3);
    private static final Duration RECHECK_INTERVAL = Duration.ofMillis(200);

    /** An unfinished line is held this long, in case it is a spinner's first frame. */
    static final Duration HOLD = Duration.ofMillis(300);

    private static final Duration LONGEST_BATCH = Duration.ofMillis(100);
    private static final Duration PROCESS_CHECK_INTERVAL = Duration.ofSeconds(1);
    private static final Pattern YES_OR_NO = Pattern.compile("(?i)[(\\[]y(es)?/no?\\b[^)\\]]*[)\\]][ ?:]*$");
    private static final Pattern SECRET =
            Pattern.compile("(?i)\\b(pass(word|phrase|code)|pin|token|secret|api.key)\\b");

    /** A question that no pattern knows. What would be typed is secret if the program hides it, or calls it so. */
    record UnknownQuestion(String line, boolean secret) {}

    final Pty pty;
    final PtyOutputBuffer buffer = new PtyOutputBuffer();
    final PtyScreen screen;
    final PtyKeyboard keyboard;

    final PtyProfile profile;
    private final int promptLines;
    private final Set<TerminalMode> inputModes = new HashSet<>();
    private long outputAt = System.nanoTime();
    private long drawnAt = outputAt;
    private long batchAt = outputAt;
    private long recheckedAt = outputAt - RECHECK_INTERVAL.toNanos();
    private long processCheckAt = outputAt;
    private long outputChars;
    private boolean prompted;
    private boolean printedSincePrompt;
    private boolean interrupted;

    // So that the patterns run once after each output, however long the silence lasts.
    private boolean lineReleased;
    private boolean lineExamined;

    PtyProgram(Pty pty, PtyProfile profile) {
        this.pty = pty;
        this.profile = profile;
        this.promptLines = profile.linesAbovePrompt();
        this.screen = new PtyScreen(buffer::add, pty::reply);
        this.keyboard = new PtyKeyboard(this);
    }

    /** Takes in output, waiting for some up to the limit, and moves what is certain of it to {@link #buffer}. */
    void pump(Duration limit) {
        readOutput(limit);
        if (hasEnded()) {
            screen.releaseAll();
        } else if (isQuietFor(TICK) || isPast(batchAt, LONGEST_BATCH)) {
            release();
        }
    }

    /** Keeps the program going between turns. Returns when it prints or ends, or its terminal is woken. */
    void idle() {
        readOutput(Duration.ofDays(1));
    }

    /** As {@link #pump}, but lets nothing leave the screen. */
    void readOutput(Duration limit) {
        String output = pty.take(limit);
        if (!output.isEmpty()) {
            long drawings = screen.redraws();
            boolean fresh = screen.line().isEmpty();
            screen.write(interrupted ? output.replaceFirst("\\^C", "") : output);
            interrupted = interrupted && !output.contains("^C");
            batchAt = isQuietFor(LONGEST_BATCH) ? System.nanoTime() : batchAt;
            outputAt = System.nanoTime();
            drawnAt = fresh || drawings != screen.redraws() ? outputAt : drawnAt;
            outputChars += output.length();
            printedSincePrompt = true;
            lineReleased = false;
            lineExamined = false;
        }
    }

    private void release() {
        batchAt = System.nanoTime();
        screen.releaseRows();
        // A line that was redrawn is a spinner until it is seen to grow.
        boolean steady = screen.isRedrawn() ? outputAt - drawnAt >= HOLD.toNanos() : isPast(drawnAt, HOLD);
        if (steady && !lineReleased && !screen.isHidden()) {
            lineReleased = true;
            String line = screen.line();
            if (profile.questionIn(buffer.recent(), line) == null) {
                screen.releaseAllBut(Math.min(line.length(), profile.possiblePrompt(above() + line)));
            }
        }
    }

    /** Takes what is new from {@link #buffer}, but for the lines that may be the top of a prompt. */
    String takeNewText() {
        String above = above();
        return buffer.next(above.isEmpty() ? 0 : Math.max(0, profile.possiblePrompt(above + line()) - line().length()));
    }

    /** The lines above the cursor that the prompt's pattern sees. */
    private String above() {
        if (promptLines == 0) {
            return "";
        }
        screen.releaseRows();
        return buffer.lines(promptLines);
    }

    /** Whether the cursor stands after the prompt, even in a row that is taken for echo. */
    boolean endsWithPrompt() {
        return profile.promptLength(above(), screen.line()) > 0;
    }

    /** Of the prompt that ends the output, or else 0. */
    private int promptLength() {
        return profile.promptLength(above(), line());
    }

    boolean hasEnded() {
        return pty.status() != null;
    }

    boolean isQuietFor(Duration time) {
        return isPast(outputAt, time);
    }

    /** Whether it has ever shown its prompt. */
    boolean hasStarted() {
        return prompted;
    }

    /** Whether it has printed anything since its last prompt. */
    boolean hasPrintedSincePrompt() {
        return printedSincePrompt;
    }

    /** The end of what it has printed, with the unfinished line. */
    String lastOutput() {
        screen.releaseAllBut(0);
        return buffer.recent();
    }

    /** The unfinished line. */
    private String line() {
        return screen.isHidden() ? "" : screen.line();
    }

    /** Whether the output ends with what looks like the prompt, for however short a time. */
    boolean showsPrompt() {
        return promptLength() > 0 && (inputModes.isEmpty() || inputModes.contains(pty.mode()));
    }

    /** Takes a prompt that counts off the screen, if there is one. */
    boolean takePrompt(boolean doubting) {
        int length = isQuietFor(profile.quiet()) ? promptLength() : 0;
        if (length == 0) {
            return false;
        }
        if (doubting && !isQuietFor(UNCERTAIN_QUIET)) {
            if (!isPast(recheckedAt, RECHECK_INTERVAL)) {
                return false;
            } else if (!showsPrompt()) {
                recheckedAt = System.nanoTime();
                return false;
            }
        }
        if (!isStillQuiet()) {
            return false;
        }
        dropPrompt(length);
        prompted = true;
        printedSincePrompt = false;
        interrupted = false;
        return true;
    }

    /** Drops the unfinished line, and the lines above it if they are the top of the prompt. */
    void dropLine() {
        dropPrompt(Math.max(promptLength(), line().length()));
    }

    private void dropPrompt(int length) {
        int onLine = Math.min(length, line().length());
        screen.settle(onLine);
        buffer.retract(length - onLine);
    }

    /**
     * The unfinished line, if the program waits there for input and no pattern knows it. The system has to tell that it
     * waits, or else the line has to offer yes and no for long.
     */
    @Nullable
    UnknownQuestion unknownQuestion() {
        if (!isProcessCheckDue()) {
            return null;
        }
        String line = line().strip();
        boolean waits = !line.isEmpty()
                && promptLength() == 0
                && ((isQuietFor(UNCERTAIN_QUIET) && YES_OR_NO.matcher(line).find()) || pty.hasWaitingReader());
        if (!waits) {
            return null;
        }
        TerminalMode mode = pty.mode();
        boolean secret = SECRET.matcher(line).find() || !(mode.raw() || mode.echoes());
        return isStillQuiet() ? new UnknownQuestion(line, secret) : null;
    }

    /** Whether the program still waits at that question. */
    boolean stillAsks(UnknownQuestion unknown) {
        return !hasEnded() && line().strip().equals(unknown.line());
    }

    /** Takes a question that counts off the screen, if there is one. */
    @Nullable
    MatchedQuestion takeQuestion() {
        if (lineExamined || !isQuietFor(profile.quiet())) {
            return null;
        }
        lineExamined = true;
        screen.releaseRows();
        MatchedQuestion asked = profile.questionIn(buffer.recent(), line());
        if (asked == null || !isStillQuiet()) {
            return null;
        }
        screen.settle(line().length());
        return asked;
    }

    /** On a busy machine the silence may have been this thread's own. */
    private boolean isStillQuiet() {
        long before = outputAt;
        pump(Duration.ZERO);
        return outputAt == before;
    }

    /** Its stance, which is noted as one for input if it has been silent since its prompt. */
    TerminalMode modeForInput() {
        TerminalMode mode = pty.mode();
        if (!printedSincePrompt) {
            inputModes.add(mode);
        }
        return mode;
    }

    /** How much it has printed in all. */
    long outputChars() {
        return outputChars;
    }

    void interrupt() {
        pty.interrupt();
        interrupted = true;
        outputAt = System.nanoTime();
    }

    /** Readline overlooks a Ctrl+C that comes while it handles other keys, and goes back to waiting. */
    boolean hasMissedInterrupt() {
        return isProcessCheckDue() && promptLength() == 0 && pty.hasWaitingReader();
    }

    /** A look at the program's processes is costly, so there is one for each second of silence. */
    private boolean isProcessCheckDue() {
        boolean quiet = isQuietFor(PROCESS_CHECK_INTERVAL) && isQuietFor(profile.quiet());
        boolean due = quiet && isPast(processCheckAt, PROCESS_CHECK_INTERVAL);
        processCheckAt = due ? System.nanoTime() : processCheckAt;
        return due;
    }

    void pressEnter() {
        pty.send("\r");
        outputAt = System.nanoTime();
    }

    static boolean isPast(long since, Duration time) {
        return System.nanoTime() - since >= time.toNanos();
    }
}
