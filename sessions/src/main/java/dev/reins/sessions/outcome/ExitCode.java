package dev.reins.sessions.outcome;

import static java.util.Objects.requireNonNullElse;

import dev.reins.automation.report.StopReasonText;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.TimedOutException;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TurnResult;
import dev.reins.sessions.worktrees.SetupFailedException;
import dev.reins.store.input.UsageException;
import dev.reins.store.outcome.WorkFailure;
import org.jspecify.annotations.Nullable;

/** The exit codes of every command. A signal gives 128 plus its number, so Ctrl+C gives 130. */
public final class ExitCode {
    public static final int OK = 0;
    public static final int FAILURE = 1;
    public static final int USAGE = 2;
    public static final int SIGN_IN = 3;
    public static final int TIMEOUT = 4;
    public static final int OTHER_STOP = 5;
    public static final int DECLINED = 6;
    public static final int SETUP = 8;
    public static final int INTERRUPTED = 130;

    private ExitCode() {}

    public static int of(RuntimeException failure) {
        if (failure instanceof UsageException || failure instanceof IllegalArgumentException) {
            return USAGE;
        } else if (failure instanceof AgentErrorException error && error.needsSignIn()) {
            return SIGN_IN;
        } else if (failure instanceof SetupFailedException) {
            return SETUP;
        }
        return failure instanceof TimedOutException ? TIMEOUT : FAILURE;
    }

    /** Null for a turn that ended normally. */
    public static @Nullable WorkFailure failureOf(TurnResult turn) {
        StopReason reason = turn.stopReason();
        if (reason.equals(StopReason.ERROR)) {
            return new WorkFailure(FAILURE, requireNonNullElse(turn.error(), StopReasonText.of(reason)));
        }
        return reason.equals(StopReason.END_TURN) ? null : new WorkFailure(OTHER_STOP, StopReasonText.of(reason));
    }

    public static boolean isSignal(int code) {
        return code > 128;
    }

    public static int ofSignal(int number) {
        return 128 + number;
    }
}
