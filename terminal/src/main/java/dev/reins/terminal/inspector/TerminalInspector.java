package dev.reins.terminal.inspector;

import dev.reins.client.model.Traffic;
import dev.reins.diagnostics.frames.FrameCapture;
import dev.reins.diagnostics.frames.FrameLog;
import dev.reins.diagnostics.frames.RecordingFollower;
import dev.reins.diagnostics.probe.AgentProbe;
import dev.reins.store.home.ProcessEnvironment;
import dev.reins.store.journal.RecordingFile;
import dev.reins.terminal.keys.Input;
import dev.reins.terminal.screen.EventLoop;
import dev.reins.terminal.screen.NativeLibrary;
import dev.reins.terminal.screen.Screen;
import dev.reins.terminal.screen.TerminalScreen;
import dev.reins.terminal.text.Line;
import dev.reins.terminal.text.Style;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/** Runs the inspector as a program of its own, from taking the terminal to giving it back. It is used once. */
public final class TerminalInspector {
    private static final int HUNG_UP = 129;

    private final ProcessEnvironment environment;
    private final EventLoop loop = new EventLoop(fault -> {
        throw fault;
    });
    private final FrameLog log = new FrameLog();
    private final FrameCapture capture;
    private final CompletableFuture<Inspector> inspector = new CompletableFuture<>();
    private int exitCode;

    public TerminalInspector(ProcessEnvironment environment) {
        this.environment = environment;
        this.capture = new FrameCapture(environment.masker(), frame -> {
            log.add(frame);
            loop.redraw();
        });
    }

    /** From any thread: the process has been asked to stop. */
    public void signal(int number) {
        loop.postInput(() -> quit(128 + number));
    }

    /** From any thread. */
    public void warn(String message) {
        Line line = Line.of(InspectorText.visible(environment.masker().text(message)), Style.WARNING);
        loop.post(() -> inspector.join().showMessage(line));
    }

    /** Gives the exit code. A file that cannot be read fails before the terminal is touched. */
    public int show(String name, RecordingFile recording, boolean live) throws IOException, InterruptedException {
        try (RecordingFollower follower = RecordingFollower.start(recording, capture, loop::redraw)) {
            follower.awaitBeginning();
            InspectedLog inspected = InspectedLog.followed(name, log, live, follower);
            return run(screen -> new Inspector(inspected, loop, screen::copy, null, null));
        }
    }

    /** Gives the exit code, once the connection has ended. {@code trace} gets each record too. */
    public int probe(String name, AgentProbe.ProbeOptions setup, Consumer<Traffic> trace)
            throws IOException, InterruptedException {
        try (AgentProbe probe = new AgentProbe(setup, capture.andThen(trace), loop::redraw)) {
            return run(screen -> {
                Runnable alert = () -> screen.alert("The agent waits for an answer");
                ProbeControls controls = new ProbeControls(probe, loop, environment.masker(), setup.clock(), alert);
                InspectedLog inspected = new InspectedLog(name, log, true, controls::state, () -> Line.EMPTY);
                probe.start();
                return new Inspector(inspected, loop, screen::copy, controls, null);
            });
        }
    }

    private int run(Function<Screen, Inspector> create) throws IOException, InterruptedException {
        NativeLibrary.prepare(environment.folders().cache());
        CompletableFuture<Screen> opened = new CompletableFuture<>();
        try (Screen screen =
                TerminalScreen.open(environment.env(), input -> loop.postInput(() -> press(input, opened.join())))) {
            opened.complete(screen);
            Inspector shown = create.apply(screen);
            inspector.complete(shown);
            screen.title("Inspector - Reins");
            loop.run(() -> screen.fill(shown.view(screen.width(), screen.height())));
        }
        return exitCode;
    }

    private void press(Input input, Screen screen) {
        if (input instanceof Input.End) {
            quit(HUNG_UP);
        } else if (input.is("ctrl+z")) {
            screen.suspend();
        } else if (!(input instanceof Input.Resize)) {
            inspector.join().press(input);
            if (inspector.join().isDone()) {
                quit(0);
            }
        }
    }

    private void quit(int code) {
        exitCode = code;
        loop.end();
    }
}
