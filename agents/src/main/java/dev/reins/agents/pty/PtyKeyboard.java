package dev.reins.agents.pty;

import static dev.reins.agents.pty.PtyProgram.HOLD;
import static dev.reins.agents.pty.PtyProgram.TICK;
import static dev.reins.agents.pty.PtyProgram.isPast;

import dev.reins.agents.pty.Pty.TerminalMode;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Types into a program, and keeps the echo out of its output. The session's thread owns it. */
final class PtyKeyboard {
    private static final Duration LONGEST_ECHO = Duration.ofSeconds(5);
    private static final int ECHO_END_CHARS = 8;
    private static final int ECHO_AHEAD_CHARS = 512;

    private final PtyProgram program;
    private final Pty pty;
    private final PtyScreen screen;

    /** Whether the program last took keys one by one and showed none, so that an echo is not worth a long wait. */
    private boolean echoMissing;

    PtyKeyboard(PtyProgram program) {
        this.program = program;
        this.pty = program.pty;
        this.screen = program.screen;
    }

    /** Types a line of the user's and enters it, unless told to stop first. */
    void enter(String line, boolean pasted, BooleanSupplier stop) {
        TerminalMode mode = program.modeForInput();
        screen.settle(0);
        long row = screen.rowNumber();
        screen.hide();
        type(Keystrokes.typing(line, mode.raw(), pasted), !mode.raw() && mode.echoes(), stop);
        boolean echoed = mode.raw() ? line.isEmpty() || awaitEcho(line, stop) : mode.echoes();
        screen.hideThrough(echoed ? screen.rowNumber() : row - 1);
        if (!stop.getAsBoolean()) {
            program.pressEnter();
        }
    }

    /**
     * A terminal that echoes faster than it is read drops some of the echo, and mixes the rest into what the program prints
     * next. So typing keeps pace with that echo, unless it dries up.
     */
    private void type(List<String> pieces, boolean echoed, BooleanSupplier stop) {
        long due = program.outputChars();
        long began = System.nanoTime();
        for (String piece : pieces) {
            while (echoed
                    && due - program.outputChars() > ECHO_AHEAD_CHARS
                    && !(program.isQuietFor(LONGEST_ECHO) && isPast(began, LONGEST_ECHO))
                    && !program.hasEnded()
                    && !stop.getAsBoolean()) {
                program.readOutput(TICK);
            }
            pty.send(piece);
            due += piece.length() - (piece.endsWith(Keystrokes.FLUSH_LINE) ? 1 : 0);
        }
    }

    /** Waits until the program is ready for the next line of a block, and drops the prompt for that. */
    void awaitNextLine(BooleanSupplier stop) {
        while (!program.hasEnded() && !stop.getAsBoolean()) {
            boolean moved = !pty.isSending() && !screen.isHidden();
            Duration limit = moved ? program.profile.quiet() : LONGEST_ECHO;
            if ((moved && program.endsWithPrompt()) || program.isQuietFor(limit)) {
                program.dropLine();
                return;
            }
            program.readOutput(TICK);
        }
    }

    /** Answers the question that was last taken. A program that acts on the first key gets no Enter. */
    void answer(String keys, BooleanSupplier stop) {
        TerminalMode mode = pty.mode();
        long row = screen.rowNumber();
        if (mode.raw() || mode.echoes()) {
            screen.hideThrough(row);
        }
        pty.send(keys);
        if (mode.raw() && !keys.isEmpty() && !awaitEcho(keys, stop)) {
            screen.hideThrough(row - 1);
        }
        if (!mode.raw() || keys.isEmpty() || awaitsEnter(row)) {
            program.pressEnter();
        }
    }

    private boolean awaitsEnter(long row) {
        if (screen.rowNumber() == row && program.endsWithPrompt()) {
            screen.hideThrough(row - 1);
            return false;
        }
        return screen.rowNumber() == row;
    }

    /** A line editor draws what is typed in its own way, so the echo is whatever comes before Enter is pressed. */
    private boolean awaitEcho(String typed, BooleanSupplier stop) {
        String shown = typed.strip();
        String end = shown.substring(Math.max(0, shown.length() - ECHO_END_CHARS));
        long before = program.outputChars();
        long sentAt = System.nanoTime();
        while (!program.hasEnded() && !stop.getAsBoolean()) {
            program.pump(TICK);
            sentAt = pty.isSending() ? System.nanoTime() : sentAt;
            boolean heard = program.outputChars() > before;
            Duration calm = heard && screen.line().strip().endsWith(end) ? TICK.multipliedBy(2) : HOLD;
            boolean over = (heard || echoMissing) && isPast(sentAt, calm) && program.isQuietFor(calm);
            // A program that never falls silent must get its Enter too.
            if (over || isPast(sentAt, LONGEST_ECHO)) {
                echoMissing = !heard;
                return heard;
            }
        }
        return true;
    }

    /** Ends the line of a question that is no pattern's, and enters the answer. */
    void reply(String text, BooleanSupplier stop) {
        screen.settle(0);
        program.buffer.add("\n");
        enter(text, false, stop);
    }
}
