package dev.reins.cli.diagnostics;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.cli.command.Arguments;
import dev.reins.cli.command.CommandSpec;
import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Invocation;
import dev.reins.cli.command.Subcommand;
import dev.reins.cli.console.Console;
import dev.reins.client.conventions.Words;
import dev.reins.client.failure.AcpException;
import dev.reins.client.model.Traffic;
import dev.reins.client.system.PrivateFiles;
import dev.reins.diagnostics.diagram.DiagramPage;
import dev.reins.diagnostics.frames.FrameDescriber;
import dev.reins.diagnostics.trace.Redactor;
import dev.reins.sessions.outcome.ExitCode;
import dev.reins.store.input.UsageException;
import dev.reins.store.journal.RecordingFile;
import dev.reins.store.journal.Trace;
import dev.reins.store.masking.ClientSecrets;
import dev.reins.store.masking.StreamMasker;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** {@code reins trace}. */
public final class TraceCommand implements Subcommand {
    @Override
    public CommandSpec spec() {
        return new CommandSpec(
                "trace",
                "FILE [--html OUT] [--redact]",
                "Draw a recording as a sequence diagram, or redact it for a bug report",
                """
                FILE is a trace or a session's journal. With --redact alone, the result goes
                to stdout as JSON Lines.

                  reins trace acp.jsonl --html acp.html
                  reins trace acp.jsonl --redact > report.jsonl
                """,
                Set.of(Flag.HTML, Flag.REDACT));
    }

    @Override
    public int run(Invocation call) {
        Arguments arguments = call.arguments();
        String html = arguments.value(Flag.HTML);
        boolean redact = arguments.has(Flag.REDACT);
        if (arguments.words().size() != 1 || arguments.agentCommand() != null) {
            throw new UsageException("Name one recording, as in `reins trace acp.jsonl --html acp.html`.");
        } else if (html == null && !redact) {
            throw new UsageException("Say what to make: --html OUT for a diagram, or --redact for a bug report.");
        }
        Path file = Path.of(arguments.words().getFirst());
        Console console = call.console();
        if (html == null) {
            console.onBrokenOutput(cause -> {
                throw new AcpException(cause);
            });
            read(file, true, console, traffic -> console.data(Trace.line(traffic)));
            return ExitCode.OK;
        }
        Path page = Path.of(html);
        try {
            if (Files.isDirectory(page)) {
                throw new UsageException(page + " is a folder. Name a file for the page.");
            } else if (Files.exists(page) && Files.exists(file) && Files.isSameFile(file, page)) {
                throw new UsageException("The page would replace the recording. Choose another name for it.");
            }
            draw(file, page, redact, console);
        } catch (IOException e) {
            throw new UsageException("Cannot write " + page + ": " + PrivateFiles.cause(e) + ".");
        }
        return ExitCode.OK;
    }

    /** The page is touched only when the whole recording has been read. */
    private static void draw(Path file, Path page, boolean redact, Console console) throws IOException {
        Path draft = Files.createTempFile("reins-trace-", ".html");
        try (FileChannel channel = FileChannel.open(
                draft, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE)) {
            Writer out = new BufferedWriter(new OutputStreamWriter(Channels.newOutputStream(channel), UTF_8));
            DiagramPage diagram = new DiagramPage(out, redact ? "Redacted trace" : String.valueOf(file.getFileName()));
            FrameDescriber framer = new FrameDescriber();
            read(file, redact, console, traffic -> {
                try {
                    diagram.add(framer.next(traffic));
                } catch (IOException e) {
                    throw new AcpException("Cannot write " + draft + ": " + PrivateFiles.cause(e) + ".", e);
                }
            });
            diagram.finish();
            try (OutputStream target = Channels.newOutputStream(PrivateFiles.overwrite(page))) {
                Channels.newInputStream(channel.position(0)).transferTo(target);
            }
        }
    }

    /** Another program may have made the recording, so it is masked here too. */
    private static void read(Path file, boolean redact, Console console, Consumer<Traffic> records) {
        ClientSecrets secrets = new ClientSecrets(console.masker());
        Redactor redactor = new Redactor();
        StreamMasker masker =
                new StreamMasker(console.masker(), masked -> records.accept(redact ? redactor.redact(masked) : masked));
        RecordingFile recording = new RecordingFile(file);
        AtomicLong count = new AtomicLong();
        recording.read(traffic -> {
            secrets.learn(traffic);
            masker.accept(traffic);
            count.incrementAndGet();
        });
        masker.finish();
        int damaged = recording.damaged();
        if (damaged > 0) {
            console.warning(Words.count(damaged, "line") + " of " + file + " could not be read, and "
                    + (damaged == 1 ? "is" : "are") + " left out.");
        } else if (count.get() == 0) {
            console.warning(file + " holds no frames.");
        }
    }
}
