package dev.reins.sessions.owner;

import static java.util.Objects.requireNonNull;

import dev.reins.automation.report.StopReasonText;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.Question;
import dev.reins.client.model.StopReason;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.desktop.DesktopNotification;
import dev.reins.sessions.host.LocalSession;
import dev.reins.sessions.host.SessionStatus;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.store.history.History;
import dev.reins.store.history.SavedSession;
import dev.reins.store.live.LiveEntry;
import dev.reins.store.outcome.WorkFailure;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Looks after the sessions that no window shows: it tells the desktop when one needs its user, and in a host it keeps what the
 * next window or command has to know. The lock of its {@link SessionPublisher} guards it.
 */
final class UnattendedSessions {
    /** What has been dealt with for one session. */
    private static final class Handled {
        Set<String> questions = Set.of();

        @Nullable
        WorkFailure failure;

        @Nullable
        String approval;

        long turns;
    }

    private final Workbench workbench;
    private final Map<LocalSession, Handled> handled = new WeakHashMap<>();

    UnattendedSessions(Workbench workbench) {
        this.workbench = workbench;
    }

    void check(LocalSession session, LiveEntry entry) {
        SessionStatus status = session.status();
        if (!status.face().hasPerson()) {
            return;
        }
        Handled known = handled.computeIfAbsent(session, _ -> new Handled());
        Set<String> open = status.questions().stream().map(Question::id).collect(Collectors.toSet());
        boolean unseen = entry.windows() == 0;
        if (unseen && !known.questions.containsAll(open)) {
            notifyDesktop(entry, "needs your answer");
            known.questions = open;
        }
        WorkFailure failure = entry.failure();
        if (unseen && failure != null && !failure.equals(known.failure) && !isUsersDoing(failure)) {
            notifyDesktop(entry, failure.exitCode() == ExitCode.SIGN_IN ? "needs a sign-in" : "has stopped early");
        }
        known.failure = failure;
        if (entry.owner().detached() && status.savedId() != null) {
            save(session, status, known, unseen);
        }
    }

    /** Some agents cancel their turn when a request is declined. */
    private static boolean isUsersDoing(WorkFailure failure) {
        return ExitCode.isSignal(failure.exitCode())
                || failure.reason().equals(StopReasonText.of(StopReason.CANCELLED));
    }

    /** Other users can read a program's arguments, so they hold nothing of the conversation. */
    private void notifyDesktop(LiveEntry entry, String predicate) {
        DesktopNotification.show(
                entry.label() + " " + predicate + ". `reins attach " + entry.label() + "` shows it.",
                workbench.environment().env());
    }

    private void save(LocalSession session, SessionStatus status, Handled known, boolean unseen) {
        History history = workbench.history();
        String id = requireNonNull(status.savedId());
        try {
            if (!status.approval().equals(known.approval)) {
                boolean chosen =
                        known.approval != null || session.plan().request().approve() != null;
                known.approval = status.approval();
                if (chosen || history.workNotes(id).approval() != null) {
                    history.workNotes(id).setApproval(chosen ? status.approval() : null);
                }
            }
            boolean ended = status.turnsEnded() > known.turns;
            known.turns = status.turnsEnded();
            SavedSession saved = ended && unseen ? history.describe(id) : null;
            if (saved != null) {
                history.markUnread(saved, true);
            }
        } catch (AcpException e) {
            workbench.warn(e.reason());
        }
    }
}
