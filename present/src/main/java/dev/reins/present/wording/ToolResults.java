package dev.reins.present.wording;

import dev.reins.client.model.Activity;
import dev.reins.client.model.Entry;
import dev.reins.client.model.Status;
import dev.reins.client.model.StopReason;
import dev.reins.client.model.ToolKind;
import java.util.function.Supplier;

/** Says what a tool call, a command or a subagent came to. */
public final class ToolResults {
    private ToolResults() {}

    /** How a command ended, if that was badly. */
    public static String failure(Entry.Terminal terminal) {
        Entry.Terminal.Exit exit = terminal.exit();
        if (exit != null && exit.signal() != null) {
            return Escapes.oneLine(exit.signal());
        }
        return exit == null || exit.code() == null || exit.code() == 0 ? "" : "exit " + exit.code();
    }

    /** The text to show of a call, where {@code content} gives its content as text. */
    public static String of(Entry.ToolCall call, Supplier<String> content) {
        // A command's content may wrap its output in a report for the model.
        String bare = call.output().get("output").string("");
        if (call.kind().equals(ToolKind.EXECUTE) && !bare.isEmpty()) {
            return bare;
        }
        String text = content.get();
        if (!text.isEmpty() && !call.input().get("description").string("").equals(text)) {
            return text;
        }
        return call.output().string(ToolTitles.field(call.output(), "output", "stdout", "stderr", "error"));
    }

    /** How a subagent stands, in the terms of a tool call. */
    public static Status statusOf(Entry.Subagent subagent) {
        StopReason outcome = subagent.outcome();
        if (subagent.activity() != Activity.IDLE) {
            return Status.IN_PROGRESS;
        } else if (outcome == null) {
            return Status.PENDING;
        } else if (outcome.equals(StopReason.END_TURN)) {
            return Status.COMPLETED;
        }
        return outcome.equals(StopReason.CANCELLED) ? Status.CANCELLED : Status.FAILED;
    }
}
