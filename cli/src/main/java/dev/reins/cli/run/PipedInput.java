package dev.reins.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.cli.console.Console;
import dev.reins.cli.console.LogLevel;
import dev.reins.client.conventions.Words;
import dev.reins.client.system.Threads;
import dev.reins.client.transport.Transport;
import dev.reins.store.input.UsageException;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * What was piped or redirected to a run that has a prompt of its own. A file is read at once. A pipe is read by a thread of
 * its own while the agent starts, since a script may have left it open with nothing to send.
 */
final class PipedInput {
    private static final int SILENCE_SECONDS = 3;

    private final Console console;
    private final long start = System.nanoTime();

    /** True at the first byte or at the end, and false if the silence has lasted too long. */
    private final CompletableFuture<Boolean> started = new CompletableFuture<>();

    private final CompletableFuture<String> text = new CompletableFuture<>();
    private Runnable stopReading = () -> {};

    private PipedInput(Console console) {
        this.console = console;
    }

    static PipedInput none(Console console) {
        PipedInput input = new PipedInput(console);
        input.text.complete("");
        return input;
    }

    /** Starts on this process's stdin, which is no terminal. */
    static PipedInput open(Console console) {
        PipedInput input = new PipedInput(console);
        FileInputStream stdin = new FileInputStream(FileDescriptor.in);
        try {
            // The rest of a file that is partly read belongs to the shell loop that reads it.
            if (stdin.getChannel().position() > 0) {
                input.text.complete("");
            } else {
                input.readFrom(stdin);
                if (input.text.isCompletedExceptionally()
                        && input.text.exceptionNow() instanceof UsageException mistake) {
                    throw mistake;
                }
            }
        } catch (IOException notSeekable) {
            input.stopReading = Threads.daemon("reins-stdin", () -> input.readFrom(stdin))::interrupt;
        }
        return input;
    }

    /**
     * The first read goes through the channel, where an interrupt ends it before it has taken anything. If that read fails
     * there is no input, as under {@code nohup}, which opens stdin for writing.
     */
    private void readFrom(FileInputStream stdin) {
        try {
            ByteBuffer first = ByteBuffer.allocate(1);
            boolean ended = stdin.getChannel().read(first) < 0;
            started.complete(true);
            InputStream head = new ByteArrayInputStream(first.array());
            text.complete(ended ? "" : read(new SequenceInputStream(head, stdin), console));
        } catch (IOException unreadable) {
            text.complete("");
        } catch (RuntimeException | OutOfMemoryError e) {
            text.completeExceptionally(e);
        } finally {
            started.complete(true);
        }
    }

    /** Whether {@link #await} would return at once. */
    boolean isRead() {
        return text.isDone() && !text.isCompletedExceptionally();
    }

    /** Whether a pipe has begun, and has not ended. */
    boolean isStreaming() {
        return started.getNow(false) && !text.isDone();
    }

    /** The text, once a pipe that has begun has ended; empty if there is none. Says on stderr what became of the input. */
    String await() {
        if (!text.isDone()) {
            long left = TimeUnit.SECONDS.toNanos(SILENCE_SECONDS) - (System.nanoTime() - start);
            if (!started.completeOnTimeout(false, left, TimeUnit.NANOSECONDS).join()) {
                stopReading.run();
                console.warning("Nothing came on stdin in " + SILENCE_SECONDS + " s, so the prompt goes without it."
                        + " To wait for it, end the prompt with the word -. To skip the wait, add </dev/null.");
                return "";
            }
        }
        String input = text.join();
        if (!input.isEmpty() && console.shows(LogLevel.WARNING)) {
            long lines = input.lines().count();
            int bytes = input.getBytes(UTF_8).length;
            console.note("Added " + Words.count(bytes, "byte") + " (" + Words.count(lines, "line")
                    + ") from stdin to the prompt.");
        }
        return input;
    }

    /** Reads stdin to its end. A mistake is a {@link UsageException}. */
    static String read(InputStream stdin, Console console) {
        byte[] bytes;
        try {
            bytes = stdin.readNBytes(Transport.MAX_FRAME_BYTES + 1);
        } catch (IOException e) {
            throw new UsageException("Cannot read stdin: " + e.getMessage() + ".");
        }
        if (bytes.length > Transport.MAX_FRAME_BYTES) {
            throw new UsageException("The input on stdin is larger than the limit of "
                    + (Transport.MAX_FRAME_BYTES >> 20) + " MiB. Name the file in the prompt instead.");
        }
        String text = new String(bytes, UTF_8);
        if (text.indexOf('\0') >= 0) {
            throw new UsageException("The input on stdin is not UTF-8 text: it has zero bytes, as binary files and"
                    + " UTF-16 do. Save it as UTF-8, or send it with --attach.");
        } else if (text.indexOf('\uFFFD') >= 0) {
            console.warning("Not all of stdin is UTF-8. The agent gets \uFFFD in place of the bytes that are not.");
        }
        String withoutMark = text.startsWith("\uFEFF") ? text.substring(1) : text;
        return withoutMark.replace("\r\n", "\n").stripTrailing();
    }
}
