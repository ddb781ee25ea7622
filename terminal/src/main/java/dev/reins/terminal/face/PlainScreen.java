package dev.reins.terminal.face;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.store.input.UsageException;
import dev.reins.terminal.screen.Screen;
import dev.reins.terminal.screen.TtyEcho;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.View;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Prints finished lines as bare text, and writes no control code at all. */
public final class PlainScreen implements Screen {
    private final PrintStream out;
    private final int width;
    final TtyEcho echo;

    public PlainScreen(OutputStream out, Map<String, String> env, Path cache) {
        this.echo = new TtyEcho(cache);
        String columns = env.getOrDefault("COLUMNS", "");
        this.out = new PrintStream(out, false, UTF_8);
        this.width = columns.matches("[1-9]\\d{1,3}") ? Integer.parseInt(columns) : 80;
    }

    @Override
    public int width() {
        return width;
    }

    @Override
    public int height() {
        return 24;
    }

    @Override
    public void draw(List<Line> finished, View live) {
        out.print(finished.stream().map(line -> line.text() + "\n").collect(Collectors.joining()));
        out.flush();
    }

    @Override
    public void fill(View view) {
        draw(view.rows(), view);
    }

    void prompt(String text) {
        out.print(text);
        out.flush();
    }

    @Override
    public void title(String text) {}

    @Override
    public void alert(String text) {}

    @Override
    public void copy(String text) {
        throw new UsageException("Copying takes a control code, which --plain never writes. Use /export.");
    }

    @Override
    public int handOver(ProcessBuilder program) throws IOException {
        throw new IOException("With --plain the terminal cannot be lent to another program.");
    }

    @Override
    public <T> T lendDuring(Supplier<T> work) {
        return work.get();
    }

    @Override
    public void suspend() {
        throw new UsageException("Press Ctrl+Z instead.");
    }

    @Override
    public void close() {
        echo.show();
        out.flush();
    }
}
