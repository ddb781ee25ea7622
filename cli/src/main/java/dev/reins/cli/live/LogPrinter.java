package dev.reins.cli.live;

import dev.reins.automation.report.StopReasonText;
import dev.reins.cli.console.Console;
import dev.reins.cli.console.SafeText;
import dev.reins.cli.run.ProgressLines;
import dev.reins.client.conventions.Marks;
import dev.reins.client.model.Content;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Event;
import dev.reins.client.model.StopReason;
import dev.reins.store.history.PermissionRecord;
import dev.reins.store.history.UserContent;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;

/** Prints a session's events to stdout as plain text: its prompts and answers, and a line for each other step. One thread uses it. */
final class LogPrinter {
    private final Console console;
    private final ProgressLines progress;
    private final Set<String> prompts = new HashSet<>();

    private String lastEntry = "";
    private boolean inLine;
    private boolean started;
    private String question = "";

    LogPrinter(Console console, Path workspace) {
        this.console = console;
        this.progress = new ProgressLines(this::line, workspace, notice -> {
            line(Console.Color.WARNING, "!", SafeText.label(notice.title(), 500));
            return true;
        });
    }

    void print(Event.InSession event) {
        if (event instanceof Event.MessageChunk chunk && chunk.content() instanceof Content.Text) {
            answer(chunk.entryId(), chunk.text());
        } else if (event instanceof Event.EntryChanged changed && changed.entry() instanceof Entry.Message message) {
            whole(message);
        } else if (event instanceof Event.TurnEnded ended
                && !ended.result().stopReason().equals(StopReason.END_TURN)) {
            StopReason reason = ended.result().stopReason();
            line(
                    Console.Color.WARNING,
                    "■",
                    reason.equals(StopReason.CANCELLED) ? "The turn was cancelled." : StopReasonText.of(reason));
        } else {
            var _ = progress.show(event);
        }
    }

    /** What is printed cannot be taken back, so a message that the agent rewrote follows in its new form. */
    private void whole(Entry.Message message) {
        if (message.role() == Entry.Message.Role.AGENT) {
            lastEntry = "";
            answer(message.id(), message.text());
        } else if (message.role() == Entry.Message.Role.USER && prompts.add(message.id())) {
            endLine();
            String quoted = UserContent.text(message)
                    .lines()
                    .map(line -> "> " + line + "\n")
                    .collect(Collectors.joining());
            console.data((started ? "\n" : "") + SafeText.text(quoted), true);
            started = true;
        }
    }

    private void answer(String entryId, String text) {
        if (!text.isEmpty()) {
            if (!entryId.equals(lastEntry)) {
                endLine();
            }
            console.data(text);
            lastEntry = entryId;
            inLine = !text.endsWith("\n");
            started = true;
        }
    }

    private void line(Console.Color color, String mark, String text) {
        endLine();
        console.dataLine(mark + " " + text, color);
        started = true;
    }

    void answered(PermissionRecord answer) {
        line(
                Console.Color.DIM,
                "?",
                SafeText.label(answer.title(), 160) + " · " + (answer.granted() ? "allowed" : "declined")
                        + Marks.where(answer.window()));
    }

    /** Tells of the open question, once. An empty one stands for none. */
    void waitsFor(String open) {
        if (!open.isEmpty() && !open.equals(question)) {
            line(Console.Color.WARNING, "?", "Waiting for your answer: " + open);
        }
        question = open;
    }

    void endLine() {
        if (inLine) {
            console.data("\n");
        }
        inLine = false;
    }
}
