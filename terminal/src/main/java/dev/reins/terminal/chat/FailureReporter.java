package dev.reins.terminal.chat;

import static java.util.Objects.requireNonNull;

import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.failure.TimedOutException;
import dev.reins.client.json.Json;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.TurnResult;
import dev.reins.present.wording.FailureText;
import dev.reins.sessions.host.SessionProblem;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.terminal.text.Cells;
import java.util.List;
import java.util.StringJoiner;

/** Tells the user what went wrong, and keeps the whole of the last error for {@code /logs}. */
public final class FailureReporter {
    private static final int STDERR_LINES = 6;
    private static final int STDERR_CELLS = 200;
    private static final int DATA_CELLS = 600;

    private final Chat chat;
    private String last = "";
    /** That of the first turn that did not end well, as {@code reins run} would give it. */
    private int exitCode;

    private int count;

    FailureReporter(Chat chat) {
        this.chat = chat;
    }

    /** How many commands have failed. */
    public int count() {
        return count;
    }

    /** A prompt could not be given. */
    public void promptFailed() {
        exitCode = exitCode == 0 ? ExitCode.FAILURE : exitCode;
    }

    public String last() {
        return last;
    }

    void report(RuntimeException failure) {
        last = FailureText.details(failure);
        count++;
        boolean expected = FailureText.isExpected(failure);
        String text = expected ? FailureText.of(failure) : "Reins has a fault. Please report what /logs shows.";
        chat.say(Chat.NoteTone.BAD, text);
        if (failure instanceof AgentGoneException || failure instanceof TimedOutException) {
            chat.note(stderr(chat.tab()));
        }
    }

    void report(Tab tab, SessionProblem problem) {
        last = problem.details();
        // The transcript has shown the error with which a turn has ended.
        TurnResult turn = tab.isOpen() ? tab.session().state().lastTurn() : null;
        boolean shown = turn != null && problem.text().equals(turn.error());
        switch (problem.kind()) {
            case TURN_FAILED -> {
                exitCode = exitCode == 0 ? ExitCode.FAILURE : exitCode;
                chat.note(tab, (facts(problem.agentError()) + "\n" + stderr(tab)).strip());
            }
            case SIGN_IN_NEEDED -> {
                String text = tab.phase().isOpen() ? "" : "The agent needs a sign-in. " + problem.text();
                chat.say(tab, Chat.NoteTone.WARNING, text);
                chat.signIns().offer(tab);
            }
            default -> {
                boolean turnLost = shown || problem.kind() == SessionProblem.Kind.PROMPT_NOT_SENT;
                exitCode = exitCode == 0 && turnLost ? ExitCode.FAILURE : exitCode;
                chat.say(tab, Chat.NoteTone.BAD, shown ? "" : problem.text());
                chat.note(tab, problem.seeStderr() ? stderr(tab) : "");
                chat.note(tab, advice(tab, problem.kind()));
            }
        }
    }

    private String facts(Json error) {
        Json data = error.get("data");
        String facts = (error.get("code").isNumber() ? " " + error.get("code") : "")
                + (data.hasValue() ? cut(": " + data.string(data.toString()), DATA_CELLS) : "");
        return facts.isEmpty() ? "" : "Error" + facts;
    }

    private static String advice(Tab tab, SessionProblem.Kind kind) {
        boolean saved = tab.isOpen() || (tab.plan != null && tab.plan.saved() != null);
        return switch (kind) {
            case START ->
                "/reconnect tries again, and "
                        + (saved ? "/fork --context goes on from a briefing." : "/agents chooses another agent.");
            case AGENT_LOST ->
                "/reconnect, or your next prompt, " + (tab.isRemote() ? "connects" : "starts the agent")
                        + " again and resumes the session.";
            case PROMPTS_HELD -> "/config sets an option, /queue edits a prompt, and /queue send goes on.";
            default -> "";
        };
    }

    /** A turn that failed is told of as a problem, unless it has been sent again. */
    void turnEnded(Tab tab, TurnResult result) {
        boolean own = !tab.stopping && (tab.room() == null || tab.prompted);
        List<StopReason> usual = List.of(StopReason.END_TURN, StopReason.ERROR, StopReason.UNKNOWN);
        if (exitCode == 0 && own && !usual.contains(result.stopReason())) {
            exitCode = ExitCode.OTHER_STOP;
        }
    }

    /** Not 0 if a turn did not end well or is being cut off, or if a prompt could not go out. */
    int scriptExitCode() {
        for (Tab tab : exitCode == 0 ? chat.tabs().all() : List.<Tab>of()) {
            SessionProblem problem =
                    tab.status() == null ? null : requireNonNull(tab.status()).problem();
            // A list of agents or of ways to sign in may have taken the prompt for its answer.
            if (problem != null && problem.needsSignIn()) {
                return ExitCode.SIGN_IN;
            } else if (tab.plan == null
                    || tab.isInOwnTurn()
                    || (problem != null && tab.prompted && !tab.waiting().isEmpty())) {
                return ExitCode.FAILURE;
            }
        }
        return exitCode;
    }

    /** The last lines, each once, without those that went with an earlier failure. */
    private String stderr(Tab tab) {
        String all = tab.stderr();
        String fresh = all.substring(all.startsWith(tab.reportedStderr) ? tab.reportedStderr.length() : 0);
        List<String> lines = fresh.lines().filter(line -> !line.isBlank()).toList();
        tab.reportedStderr = all;
        StringJoiner tail = new StringJoiner("\n", "The end of its stderr (/logs has more):\n", "").setEmptyValue("");
        List<String> last = lines.subList(Math.max(0, lines.size() - STDERR_LINES), lines.size());
        last.stream().distinct().forEach(line -> tail.add(cut(line, STDERR_CELLS)));
        return tail.toString();
    }

    /** Masks first, since half a secret would not be recognised. */
    private String cut(String text, int cells) {
        String masked = chat.workbench().masker().text(text);
        int end = Cells.fit(masked, 0, cells);
        return end == masked.length() ? masked : masked.substring(0, end) + "…";
    }
}
