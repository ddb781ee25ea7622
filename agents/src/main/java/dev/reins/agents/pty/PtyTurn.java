package dev.reins.agents.pty;

import dev.reins.agents.pty.PtyProfile.MatchedQuestion;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.process.CommandText;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs one turn: waits for the program's own prompt, enters the text, and passes output and questions on until that prompt is
 * back. The session's thread runs it.
 */
final class PtyTurn {
    /** Well within the five seconds after which the client gives a cancelled turn up. */
    private static final Duration CANCEL_GRACE = Duration.ofMillis(2500);

    /** Ctrl+C would flush a "no" that has not been read, and the no may be all that it takes. */
    private static final Duration AFTER_NO = Duration.ofMillis(500);

    private static final Duration SILENT_START = Duration.ofSeconds(30);
    private static final Duration BACKGROUND_QUIET = Duration.ofSeconds(1);
    private static final Duration BACKGROUND_WAIT = Duration.ofSeconds(5);
    private static final int LAST_LINES = 20;

    private final PtyProgram program;
    private final PtyProfile profile;
    private final String command;
    private final PtySessionUpdates updates;
    private final BooleanSupplier cancel;

    /** Whether the program has been given anything that Ctrl+C should stop. */
    private boolean inputSent;

    /** Whether it has only some of the lines, which it must not keep for the next turn. */
    private boolean partial;

    /** Whether output belongs to the answer, which what comes before the first prompt does not. */
    private boolean answering;

    /** Why the turn cannot go on. The program is then stopped as at a cancel. */
    private @Nullable String failure;

    private boolean interrupted;
    private long answeredAt = System.nanoTime() - AFTER_NO.toNanos();
    private long cancelledAt;
    private boolean cancelled;

    PtyTurn(PtyProgram program, String command, PtySessionUpdates updates, BooleanSupplier cancel) {
        this.program = program;
        this.profile = program.profile;
        this.command = command;
        this.updates = updates;
        this.cancel = cancel;
        this.answering = program.hasStarted();
    }

    /**
     * Gives the stop reason.
     *
     * @throws AcpException if the text cannot be entered, or the program fails
     */
    String run(String text) {
        boolean entered = false;
        try {
            if (becomeReady()) {
                updates.text(program.buffer.rest(true));
                answering = true;
                entered = enter(Keystrokes.lines(text));
            }
        } finally {
            flush();
        }
        Integer status = program.pty.status();
        if (failure != null && !cancel.getAsBoolean()) {
            throw new AcpException(failure);
        } else if (isCancelled()) {
            return "cancelled";
        } else if (status != null && (status != 0 || !entered)) {
            throw new AcpException("`" + command + "` exited with " + CommandText.status(status)
                    + ". The next prompt starts it again." + lastOutput());
        }
        return "end_turn";
    }

    private boolean becomeReady() {
        long began = System.nanoTime();
        program.pump(Duration.ZERO);
        if (!program.hasStarted()) {
            boolean ready = await(() -> program.isQuietFor(SILENT_START) && PtyProgram.isPast(began, BACKGROUND_WAIT));
            if (ready && !program.hasStarted()) {
                throw new AcpException("`" + command + "` has printed nothing for " + SILENT_START.toSeconds()
                        + " s, and its output does not end with the prompt /" + profile.promptAsGiven()
                        + "/ or a known question. Correct its terminal profile, or try again if it is only slow."
                        + lastOutput());
            }
            flush();
            return ready;
        }
        updates.text(program.buffer.rest(true));
        // What a job in the background prints is not followed by a prompt.
        return program.hasPrintedSincePrompt()
                ? await(() -> program.isQuietFor(BACKGROUND_QUIET) || PtyProgram.isPast(began, BACKGROUND_WAIT))
                : !program.hasEnded() && !isCancelled();
    }

    /** Whether all of the text was entered. */
    private boolean enter(List<String> lines) {
        if (profile.form() instanceof PtyProfile.BlockForm block && needs(block, lines)) {
            if (lines.stream().anyMatch(line -> line.strip().equals(block.end()))) {
                throw new AcpException("The prompt has the line " + block.end() + ", which would end it early for `"
                        + command + "`. Change that line.");
            }
            enterInBlock(block.start());
            lines.forEach(this::enterInBlock);
            return enterAtPrompts(List.of(block.end()), false);
        } else if (profile.form() == PtyProfile.PlainForm.PASTE && program.screen.takesPastes()) {
            return enterAtPrompts(List.of(String.join("\r", lines)), true);
        }
        return enterAtPrompts(
                profile.form() == PtyProfile.PlainForm.LINES ? lines : List.of(String.join(" ", lines)), false);
    }

    /** A single line needs one too if the program could take it for the start of a block, such as another tag's. */
    private static boolean needs(PtyProfile.BlockForm block, List<String> lines) {
        String first = lines.getFirst();
        boolean bothBraced = first.startsWith("{") && block.start().startsWith("{");
        return lines.size() > 1 || first.equals(block.start()) || bothBraced;
    }

    private void enterInBlock(String line) {
        if (!isCancelled() && !program.hasEnded()) {
            inputSent = true;
            partial = true;
            program.keyboard.enter(line, false, this::isCancelled);
            program.keyboard.awaitNextLine(this::isCancelled);
        }
    }

    /** Each line waits for the prompt, so that none is taken for the answer to a question. */
    private boolean enterAtPrompts(List<String> lines, boolean pasted) {
        int entered = 0;
        do {
            if (!isCancelled() && !program.hasEnded()) {
                inputSent = true;
                boolean tabbed =
                        program.screen.takesPastes() && lines.get(entered).contains("\t");
                program.keyboard.enter(lines.get(entered++), pasted || tabbed, this::isCancelled);
                partial = entered < lines.size();
            }
        } while (await(() -> false) && entered < lines.size());
        return entered == lines.size();
    }

    /** Passes output and questions on until the prompt is back, or there has been enough of waiting. True if the turn goes on. */
    private boolean await(BooleanSupplier enough) {
        MatchedQuestion asked = null;
        while (!program.hasEnded() && !(isCancelled() && !inputSent)) {
            program.pump(PtyProgram.TICK);
            asked = asked != null ? asked : program.takeQuestion();
            if (asked != null) {
                asked = answer(asked);
            } else if (program.takePrompt(!interrupted)) {
                inputSent = partial && !interrupted;
                if (!isCancelled() || !inputSent) {
                    return !isCancelled();
                }
            } else if (!isCancelled() && enough.getAsBoolean()) {
                return true;
            } else {
                updates.text(answering ? program.takeNewText() : "");
                PtyProgram.UnknownQuestion unknown = isCancelled() ? null : program.unknownQuestion();
                if (unknown != null) {
                    answer(unknown);
                }
            }
            if (isCancelled() && inputSent) {
                forceStop();
            }
        }
        return false;
    }

    /** Has a question answered. Gives the next one if the program has gone on to that by itself. */
    private @Nullable MatchedQuestion answer(MatchedQuestion asked) {
        showAll();
        Json call = updates.question(asked);
        CompletableFuture<Boolean> granted =
                isCancelled() ? CompletableFuture.completedFuture(false) : updates.ask(call);
        while (!granted.isDone() && !isCancelled()) {
            program.pump(PtyProgram.TICK.multipliedBy(5));
            MatchedQuestion next = program.takeQuestion();
            boolean movedOn = next != null
                    ? !next.equals(asked)
                    : program.hasEnded() || (program.isQuietFor(profile.quiet()) && program.showsPrompt());
            if (movedOn) {
                updates.end(call, false);
                return next;
            }
        }
        boolean yes = granted.getNow(false) && !isCancelled();
        String keys = yes ? asked.question().yes() : asked.question().no();
        program.keyboard.answer(keys, () -> isCancelled() && PtyProgram.isPast(cancelledAt, AFTER_NO));
        updates.end(call, yes);
        answeredAt = System.nanoTime();
        return null;
    }

    /** Has the user type the answer. A secret is not asked for, since a form's answers are saved and shared. */
    private void answer(PtyProgram.UnknownQuestion unknown) {
        String stuck = "`" + command + "` waits for input at \"" + unknown.line() + "\"";
        if (unknown.secret()) {
            failure = stuck + ". Reins types no passwords, so give it that in another way, such as a variable.";
            return;
        }
        showAll();
        CompletableFuture<Json> reply = updates.form(unknown.line());
        while (!reply.isDone() && !isCancelled() && program.stillAsks(unknown)) {
            program.pump(PtyProgram.TICK.multipliedBy(5));
        }
        if (reply.cancel(false) || isCancelled() || !program.stillAsks(unknown)) {
            return;
        }
        String typed = PtySessionUpdates.typed(reply.join());
        if (typed != null) {
            program.keyboard.reply(String.join(" ", Keystrokes.lines(typed)), this::isCancelled);
        } else {
            failure = stuck + ", and got no answer. If that is its prompt, correct the pattern /"
                    + profile.promptAsGiven() + "/ in its terminal profile. If it is a question, add it there.";
        }
    }

    private void showAll() {
        if (answering) {
            updates.text(program.buffer.next(0));
        } else {
            flush();
        }
    }

    /** Presses Ctrl+C, again only if it was missed, and stops a program that is not back at its prompt soon after. */
    private void forceStop() {
        if (PtyProgram.isPast(cancelledAt, CANCEL_GRACE)) {
            program.pty.stop();
            program.pump(Duration.ZERO);
            flush();
            updates.text(
                    "\n`" + command + "` did not stop at Ctrl+C, so it was ended. The next prompt starts it again.\n");
            inputSent = false;
        } else if (!interrupted && PtyProgram.isPast(answeredAt, AFTER_NO) && !program.showsPrompt()) {
            interrupted = true;
            program.interrupt();
        } else if (interrupted && program.hasMissedInterrupt()) {
            program.interrupt();
        }
    }

    private boolean isCancelled() {
        if (!cancelled && (failure != null || cancel.getAsBoolean())) {
            cancelled = true;
            cancelledAt = System.nanoTime();
        }
        return cancelled;
    }

    private void flush() {
        String text = program.buffer.rest(false);
        if (answering) {
            updates.text(text);
        } else {
            updates.banner(command, text);
        }
    }

    private String lastOutput() {
        List<String> lines = program.lastOutput().strip().lines().toList();
        List<String> last = lines.subList(Math.max(0, lines.size() - LAST_LINES), lines.size());
        return last.isEmpty() ? "" : " Its last output:\n" + String.join("\n", last);
    }
}
