package dev.reins.terminal.tools;

import dev.reins.client.model.Entry;
import dev.reins.terminal.output.CommandOutput;
import dev.reins.workbench.wording.Escapes;

/** A terminal and what it has printed so far. The entry's own output is not read. */
public record Command(Entry.Terminal terminal, CommandOutput output) {
    /** Keeps only the last lines, since the chat holds on to it for the rest of the session. */
    public static Command compact(Entry.Terminal terminal) {
        Entry.Terminal bare = new Entry.Terminal(
                terminal.id(),
                terminal.command(),
                terminal.cwd(),
                "",
                terminal.truncated(),
                terminal.exit(),
                terminal.cancellable());
        return new Command(bare, CommandOutput.of(terminal.output(), ToolLines.OUTPUT_LINES));
    }

    public Mark mark() {
        return terminal.exit() == null ? Mark.RUNNING : failure().isEmpty() ? Mark.DONE : Mark.FAILED;
    }

    /** How the command ended, if that was badly. */
    String failure() {
        Entry.Terminal.Exit exit = terminal.exit();
        if (exit != null && exit.signal() != null) {
            return Escapes.oneLine(exit.signal());
        }
        return exit == null || exit.code() == null || exit.code() == 0 ? "" : "exit " + exit.code();
    }
}
