package dev.reins.terminal.screen;

import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.View;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;

/** An inline screen. One thread draws, and any may close it. */
public interface Screen extends AutoCloseable {
    int width();

    int height();

    /**
     * Prints lines once and for good, and shows the live area below them, in one write. A finished line may be wider than the
     * screen, and is then wrapped by the terminal. The live area has to be shorter than the screen.
     */
    void draw(List<Line> finished, View live);

    /** Shows a view in the whole window, until the next {@link #draw} brings back what was there. */
    void fill(View view);

    /** Sets the window's title. */
    void title(String text);

    /** Asks for the user's attention, unless the window is known to have the focus. */
    void alert(String text);

    /** Puts text on the clipboard. */
    void copy(String text);

    /** Gives the terminal, as it was found, to a program until that exits, and gives its exit status. */
    int handOver(ProcessBuilder program) throws IOException;

    /** As {@link #handOver}, for the programs that some work starts on this thread. Ctrl+C reaches those, and not the chat. */
    <T> T lendDuring(Supplier<T> work);

    /** Stops this process as Ctrl+Z does, and returns when it goes on. */
    void suspend();

    /** Erases the live area and restores the terminal's modes. A second call does nothing. */
    @Override
    void close();
}
