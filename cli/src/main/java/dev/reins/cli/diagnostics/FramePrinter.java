package dev.reins.cli.diagnostics;

import dev.reins.cli.console.Console;
import dev.reins.cli.console.SafeText;
import dev.reins.client.conventions.Words;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.model.Traffic;
import dev.reins.diagnostics.frames.FrameCapture;
import dev.reins.diagnostics.frames.FrameLabels;
import dev.reins.diagnostics.frames.RecordedFrame;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.store.journal.JournalReader;
import dev.reins.store.journal.RecordingFile;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints each record as one line, whole, and keeps none. */
final class FramePrinter implements Consumer<Traffic>, AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(100);

    private final Console console;
    private final FrameCapture capture;

    FramePrinter(Console console, boolean json) {
        this.console = console;
        this.capture = new FrameCapture(console.masker(), json ? this::json : this::text);
    }

    @Override
    public void accept(Traffic traffic) {
        capture.accept(traffic);
    }

    @Override
    public void close() {
        capture.finish();
    }

    /** Ends with the file, or with the session that writes it. */
    int print(InspectTarget.RecordedFile target) throws InterruptedException {
        RecordingFile recording = new RecordingFile(target.file());
        boolean open = target.isOpen().getAsBoolean();
        if (open) {
            console.warning("The session is open, so this goes on until it is closed. Ctrl+C stops it.");
        }
        recording.read(this::unlessBroken);
        while (open) {
            Thread.sleep(POLL);
            open = target.isOpen().getAsBoolean();
            recording.read(this::unlessBroken);
        }
        if (recording.damaged() > 0) {
            console.warning(JournalReader.damageWarning(recording.damaged(), target.file()));
        }
        return ExitCode.OK;
    }

    private void unlessBroken(Traffic traffic) {
        String broken = console.outputFailure();
        if (broken != null) {
            throw new AcpException(broken);
        }
        accept(traffic);
    }

    private void json(RecordedFrame frame) {
        Json description = frame.description();
        switch (frame.kind()) {
            case NOISE, STDERR -> console.data(description.with("text", frame.text()));
            case EVENT -> console.data(description.with("event", frame.json()));
            default -> console.data(description.with("message", frame.json()));
        }
    }

    private void text(RecordedFrame frame) {
        List<String> remarks = FrameLabels.remarks(frame);
        String latency = FrameLabels.latency(frame);
        Stream<String> parts = Stream.of(
                Integer.toString(frame.number()),
                FrameLabels.time(frame),
                FrameLabels.arrow(frame),
                Words.of(frame.kind()),
                frame.method(),
                frame.update(),
                frame.id().isEmpty() ? "" : "#" + frame.id(),
                latency.isEmpty() ? "" : "(" + latency + ")",
                remarks.isEmpty() ? "" : "[! " + String.join("; ", remarks) + "]",
                frame.text());
        String line = parts.filter(part -> !part.isEmpty()).collect(Collectors.joining(" "));
        console.data(SafeText.text(line.replace('\n', '␊').replace('\r', '␍')) + "\n");
    }
}
