package dev.reins.terminal.tools;

import dev.reins.client.model.Entry;
import dev.reins.present.wording.ToolResults;

/** A terminal and what it has printed so far. The entry's own output is not read. */
public record TerminalRun(Entry.Terminal terminal, CommandOutput output) {
    /** Keeps only the last lines, since the chat holds on to it for the rest of the session. */
    public static TerminalRun compact(Entry.Terminal terminal) {
        Entry.Terminal bare = new Entry.Terminal(
                terminal.id(),
                terminal.command(),
                terminal.cwd(),
                "",
                terminal.truncated(),
                terminal.exit(),
                terminal.cancellable());
        return new TerminalRun(bare, CommandOutput.of(terminal.output(), ToolLines.OUTPUT_LINES));
    }

    public StatusMark mark() {
        if (terminal.exit() == null) {
            return StatusMark.RUNNING;
        }
        return ToolResults.failure(terminal).isEmpty() ? StatusMark.DONE : StatusMark.FAILED;
    }
}
