package dev.reins.cli;

import dev.reins.terminal.composer.Composer;
import dev.reins.terminal.composer.ExternalEditor;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.screen.Screen;
import dev.reins.terminal.screen.TerminalScreen;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** The smallest chat: a draft between two rules on the real screen, with commands that use each part of it. */
final class ScreenProbe {
    private final BlockingQueue<Input> inputs = new LinkedBlockingQueue<>();
    private final Composer composer = new Composer(List.of());
    private final List<Line> finished = new ArrayList<>();
    private final Screen screen;
    private int menu;
    private int streamed;
    private int toStream;
    private int ticks;

    private ScreenProbe() throws IOException {
        screen = TerminalScreen.open(System.getenv(), inputs::add);
    }

    public static void main(String[] args) throws Exception {
        new ScreenProbe().run();
    }

    static ProcessBuilder command(Path folder) {
        ProcessBuilder builder = new ProcessBuilder(Reins.java(ScreenProbe.class));
        builder.environment().keySet().removeIf(name -> name.matches("NO_COLOR|VISUAL|EDITOR|JAVA_TOOL_OPTIONS"));
        builder.environment().put("CLASSPATH", ClassArchive.SHARED.classPath());
        return builder.directory(folder.toFile());
    }

    private void run() throws Exception {
        while (true) {
            draw();
            Input input = streamed < toStream ? inputs.poll(2, TimeUnit.MILLISECONDS) : inputs.take();
            if (input == null) {
                stream();
            } else if (input instanceof Input.End || input.is("ctrl+d")) {
                screen.close();
                screen.close();
                return;
            } else if (input.is("ctrl+z")) {
                screen.suspend();
            } else if (input.is("ctrl+x")) {
                edit();
            } else if (input.is("enter")) {
                obey(composer.submit());
            } else if (!composer.press(input) && input instanceof Input.Key key) {
                finished.add(Line.of("key " + key.name()));
            }
        }
    }

    /** Frames of each kind follow each other: a finished line, a tail that grows, and one that changes in place. */
    private void stream() {
        if (++ticks % 4 == 0) {
            finished.add(Line.of("line " + ++streamed + " " + "word ".repeat(streamed % 25) + "end"));
        }
    }

    private void draw() {
        int width = screen.width();
        Line rule = Line.of("─".repeat(width), Style.MUTED);
        List<Line> above = new ArrayList<>();
        for (int row = 0; streamed < toStream && row <= ticks % 4 / 2; row++) {
            above.add(Line.of("tail " + ticks + " " + "~".repeat(width)).cut(width));
        }
        above.add(rule);
        List<Line> below = new ArrayList<>(List.of(rule));
        IntStream.range(0, menu).forEach(item -> below.add(Line.of("item " + item)));
        below.add(Line.of("size " + width + "x" + screen.height(), Style.GOOD.withBold()));
        screen.draw(
                finished,
                composer.view(width - 2, 5)
                        .indented(Line.of("> "), Line.of("  "))
                        .between(above, below));
        finished.clear();
    }

    private void obey(String text) throws IOException {
        String argument = text.substring(text.indexOf(' ') + 1);
        switch (text.split(" ", 2)[0]) {
            case "/menu" -> menu = Integer.parseInt(argument);
            case "/stream" -> toStream = Integer.parseInt(argument);
            case "/crash" -> throw new IllegalStateException("on purpose");
            case "/run" -> finished.add(Line.of("status " + screen.handOver(new ProcessBuilder("sh", "-c", argument))));
            case "/tell" -> {
                String hostile = argument + "\033]0;\007\u009c;";
                screen.title(hostile);
                screen.alert(hostile);
                screen.copy(argument);
                finished.add(Line.of("told " + argument));
            }
            default -> finished.addAll(Line.all("said " + text, Style.PLAIN));
        }
    }

    private void edit() {
        try {
            composer.editor().set(ExternalEditor.edit(composer.editor().text(), System.getenv(), screen::handOver));
        } catch (IOException e) {
            finished.add(Line.of(e.getMessage()));
        }
    }
}
