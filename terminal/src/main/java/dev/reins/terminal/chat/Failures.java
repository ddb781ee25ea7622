package dev.reins.terminal.chat;

import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.failure.AgentGoneException;
import dev.reins.client.failure.TimedOutException;
import dev.reins.client.model.Event;
import dev.reins.client.model.TurnResult;
import dev.reins.client.transport.RemoteAgent;
import dev.reins.present.wording.Outcomes;
import dev.reins.terminal.text.Cells;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Tells the user what went wrong, and keeps the whole of the last error for {@code /logs}. */
final class Failures {
    private static final int STDERR_LINES = 6;
    private static final int STDERR_CELLS = 200;
    private static final int DATA_CELLS = 600;

    private final Chat chat;
    private String last = "";

    Failures(Chat chat) {
        this.chat = chat;
    }

    String last() {
        return last;
    }

    void tell(Tab tab, RuntimeException failure) {
        boolean foreseen = Outcomes.isForeseen(failure);
        last = foreseen
                ? String.valueOf(failure.getMessage())
                : "Reins has a fault: " + failure
                        + Arrays.stream(failure.getStackTrace())
                                .limit(8)
                                .map(frame -> "\n" + frame)
                                .collect(Collectors.joining());
        chat.say(
                tab,
                Chat.Tone.BAD,
                foreseen ? Outcomes.of(failure) : "Reins has a fault. Please report what /logs shows.");
        if (failure instanceof AgentGoneException || failure instanceof TimedOutException) {
            chat.say(tab, Chat.Tone.QUIET, stderr(tab));
        }
    }

    /** Adds to the message of a turn's error, which the transcript has shown. */
    void explain(Tab tab, AgentErrorException error) {
        last = String.valueOf(error.getMessage());
        String code = error.code() == 0 ? "" : " " + error.code();
        String data = error.data().hasValue()
                ? ": " + error.data().string(error.data().toString())
                : "";
        String facts = (code + data).isEmpty() ? "" : "Error" + code + cut(data, DATA_CELLS);
        chat.say(tab, Chat.Tone.QUIET, (facts + "\n" + stderr(tab)).strip());
    }

    void lost(Tab tab, Event.Disconnected gone) {
        last = gone.reason();
        TurnResult turn = tab.session().state().lastTurn();
        if (turn == null || !gone.reason().equals(turn.error())) {
            chat.say(tab, Chat.Tone.BAD, gone.reason());
        }
        chat.say(tab, Chat.Tone.QUIET, stderr(tab));
        chat.say(
                tab,
                Chat.Tone.QUIET,
                "/reconnect, or your next prompt, "
                        + (tab.link().transport() instanceof RemoteAgent ? "connects" : "starts the agent")
                        + " again and resumes the session.");
    }

    /** The last lines, each once, without those that went with an earlier failure. */
    private String stderr(Tab tab) {
        String all = tab.stderr();
        List<String> lines = all.substring(all.startsWith(tab.toldStderr) ? tab.toldStderr.length() : 0)
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
        tab.toldStderr = all;
        return lines.isEmpty()
                ? ""
                : lines.stream()
                        .skip(Math.max(0, lines.size() - STDERR_LINES))
                        .distinct()
                        .map(line -> cut(line, STDERR_CELLS))
                        .collect(Collectors.joining("\n", "The end of its stderr (/logs has more):\n", ""));
    }

    /** Masks first, since half a secret would not be recognised. */
    private String cut(String text, int cells) {
        String masked = chat.workbench().surroundings().masker().text(text);
        int end = Cells.fit(masked, 0, cells);
        return end == masked.length() ? masked : masked.substring(0, end) + "…";
    }
}
