package dev.reins.agents.pty;

import dev.reins.agents.pty.Profile.Asked;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.process.Wording;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One prompt, from the wait for the program's own prompt to its return. The operator's thread runs it. */
final class Turn {
    /** Well within the five seconds after which the client gives a cancelled turn up. */
    private static final Duration CANCEL_GRACE = Duration.ofMillis(2500);

    /** Ctrl+C would flush a "no" that has not been read, and the no may be all that it takes. */
    private static final Duration AFTER_NO = Duration.ofMillis(500);

    private static final Duration SILENT_START = Duration.ofSeconds(30);
    private static final Duration STRAY_QUIET = Duration.ofSeconds(1);
    private static final Duration STRAY_WAIT = Duration.ofSeconds(5);
    private static final int LAST_LINES = 20;

    private final Program program;
    private final Profile profile;
    private final String command;
    private final Report report;
    private final BooleanSupplier cancel;

    /** Whether the program has been given anything that Ctrl+C should stop. */
    private boolean engaged;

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

    Turn(Program program, Profile profile, String command, Report report, BooleanSupplier cancel) {
        this.program = program;
        this.profile = profile;
        this.command = command;
        this.report = report;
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
                report.text(program.said.rest(true));
                answering = true;
                entered = enter(Keys.lines(text));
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
            throw new AcpException("`" + command + "` exited with " + Wording.status(status)
                    + ". The next prompt starts it again." + lastOutput());
        }
        return "end_turn";
    }

    private boolean becomeReady() {
        long began = System.nanoTime();
        program.listen(Duration.ZERO);
        if (!program.hasStarted()) {
            boolean ready = await(() -> program.isQuietFor(SILENT_START) && Program.isPast(began, STRAY_WAIT));
            if (ready && !program.hasStarted()) {
                throw new AcpException("`" + command + "` has printed nothing for " + SILENT_START.toSeconds()
                        + " s, and its output does not end with the prompt /" + profile.promptAsGiven()
                        + "/ or a known question. Correct its terminal profile, or try again if it is only slow."
                        + lastOutput());
            }
            flush();
            return ready;
        }
        report.text(program.said.rest(true));
        // What a job in the background prints is not followed by a prompt.
        return program.hasSpoken()
                ? await(() -> program.isQuietFor(STRAY_QUIET) || Program.isPast(began, STRAY_WAIT))
                : !program.hasEnded() && !isCancelled();
    }

    /** Whether all of the text was entered. */
    private boolean enter(List<String> lines) {
        if (profile.form() instanceof Profile.Block block && needs(block, lines)) {
            if (lines.stream().anyMatch(line -> line.strip().equals(block.end()))) {
                throw new AcpException("The prompt has the line " + block.end() + ", which would end it early for `"
                        + command + "`. Change that line.");
            }
            enterInBlock(block.start());
            lines.forEach(this::enterInBlock);
            return enterInTurn(List.of(block.end()), false);
        } else if (profile.form() == Profile.Plain.PASTE && program.takesPastes()) {
            return enterInTurn(List.of(String.join("\r", lines)), true);
        }
        return enterInTurn(profile.form() == Profile.Plain.LINES ? lines : List.of(String.join(" ", lines)), false);
    }

    /** A single line needs one too if the program could take it for the start of a block, such as another tag's. */
    private static boolean needs(Profile.Block block, List<String> lines) {
        String first = lines.getFirst();
        return lines.size() > 1
                || first.equals(block.start())
                || (first.startsWith("{") && block.start().startsWith("{"));
    }

    private void enterInBlock(String line) {
        if (!isCancelled() && !program.hasEnded()) {
            engaged = true;
            partial = true;
            program.typist.enter(line, false, this::isCancelled);
            program.typist.awaitNextLine(this::isCancelled);
        }
    }

    /** Each line waits for the prompt, so that none is taken for the answer to a question. */
    private boolean enterInTurn(List<String> lines, boolean pasted) {
        int entered = 0;
        do {
            if (!isCancelled() && !program.hasEnded()) {
                engaged = true;
                boolean tabbed = program.takesPastes() && lines.get(entered).contains("\t");
                program.typist.enter(lines.get(entered++), pasted || tabbed, this::isCancelled);
                partial = entered < lines.size();
            }
        } while (await(() -> false) && entered < lines.size());
        return entered == lines.size();
    }

    /** Passes output and questions on until the prompt is back, or there has been enough of waiting. True if the turn goes on. */
    private boolean await(BooleanSupplier enough) {
        Asked asked = null;
        while (!program.hasEnded() && !(isCancelled() && !engaged)) {
            program.listen(Program.TICK);
            asked = asked != null ? asked : program.takeQuestion();
            if (asked != null) {
                asked = answer(asked);
            } else if (program.takePrompt(!interrupted)) {
                engaged = partial && !interrupted;
                if (!isCancelled() || !engaged) {
                    return !isCancelled();
                }
            } else if (!isCancelled() && enough.getAsBoolean()) {
                return true;
            } else {
                report.text(answering ? program.news() : "");
                Program.Stray stray = isCancelled() ? null : program.strayQuestion();
                if (stray != null) {
                    answer(stray);
                }
            }
            if (isCancelled() && engaged) {
                insist();
            }
        }
        return false;
    }

    /** Has a question answered. Gives the next one if the program has gone on to that by itself. */
    private @Nullable Asked answer(Asked asked) {
        showAll();
        Report.Call call = report.question(asked);
        CompletableFuture<Boolean> granted = isCancelled() ? CompletableFuture.completedFuture(false) : call.ask();
        while (!granted.isDone() && !isCancelled()) {
            program.listen(Program.TICK.multipliedBy(5));
            Asked next = program.takeQuestion();
            boolean movedOn = next != null
                    ? !next.equals(asked)
                    : program.hasEnded() || (program.isQuietFor(profile.quiet()) && program.showsPrompt());
            if (movedOn) {
                call.end(false);
                return next;
            }
        }
        boolean yes = granted.getNow(false) && !isCancelled();
        program.typist.answer(
                yes ? asked.question().yes() : asked.question().no(),
                () -> isCancelled() && Program.isPast(cancelledAt, AFTER_NO));
        call.end(yes);
        answeredAt = System.nanoTime();
        return null;
    }

    /** Has the user type the answer. A secret is not asked for, since a form's answers are saved and shared. */
    private void answer(Program.Stray stray) {
        String stuck = "`" + command + "` waits for input at \"" + stray.line() + "\"";
        if (stray.secret()) {
            failure = stuck + ". Reins types no passwords, so give it that in another way, such as a variable.";
            return;
        }
        showAll();
        CompletableFuture<Json> reply = report.form(stray.line());
        while (!reply.isDone() && !isCancelled() && program.stillAsks(stray)) {
            program.listen(Program.TICK.multipliedBy(5));
        }
        if (reply.cancel(false) || isCancelled() || !program.stillAsks(stray)) {
            return;
        }
        String typed = Report.typed(reply.join());
        if (typed != null) {
            program.typist.reply(String.join(" ", Keys.lines(typed)), this::isCancelled);
        } else {
            failure = stuck + ", and got no answer. If that is its prompt, correct the pattern /"
                    + profile.promptAsGiven() + "/ in its terminal profile. If it is a question, add it there.";
        }
    }

    private void showAll() {
        if (answering) {
            report.text(program.said.next(0));
        } else {
            flush();
        }
    }

    /** Presses Ctrl+C, again only if it was missed, and stops a program that is not back at its prompt soon after. */
    private void insist() {
        if (Program.isPast(cancelledAt, CANCEL_GRACE)) {
            program.pty.stop();
            program.listen(Duration.ZERO);
            flush();
            report.text(
                    "\n`" + command + "` did not stop at Ctrl+C, so it was ended. The next prompt starts it again.\n");
            engaged = false;
        } else if (!interrupted && Program.isPast(answeredAt, AFTER_NO) && !program.showsPrompt()) {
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
        String text = program.said.rest(false);
        if (answering) {
            report.text(text);
        } else {
            report.banner(command, text);
        }
    }

    private String lastOutput() {
        List<String> lines = program.lastOutput().strip().lines().toList();
        return lines.isEmpty()
                ? ""
                : " Its last output:\n"
                        + String.join("\n", lines.subList(Math.max(0, lines.size() - LAST_LINES), lines.size()));
    }
}
