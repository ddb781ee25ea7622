package dev.reins.changes;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;

/** Helps with work on files: words its failures, and stops it at an interrupt. */
public final class FileTasks {

    private FileTasks() {}

    /** Does the work, and turns its failure into a message that starts "Could not" and the task. */
    static <T> T attempt(String task, PrivateFiles.FileWork<T> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw failure(task, e);
        } catch (UncheckedIOException e) {
            throw failure(task, Objects.requireNonNull(e.getCause()));
        }
    }

    /** A failure whose message starts "Could not" and the task. */
    public static ChangesException failure(String task, IOException failure) {
        String cause = failure instanceof NoSuchFileException missing
                ? missing.getFile() + " does not exist"
                : PrivateFiles.cause(failure);
        return new ChangesException("Could not " + task + ": " + cause, failure);
    }

    static void checkInterrupt() throws InterruptedIOException {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException("it was interrupted");
        }
    }

    /** Waits for work, and interrupts it if the wait is interrupted. */
    static <T> T await(Future<T> work) throws IOException {
        try {
            return work.get();
        } catch (InterruptedException e) {
            work.cancel(true);
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("it was interrupted");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        }
    }

    /** Makes a hard link, in place of any other file of that name. */
    static void link(Path link, Path existing) throws IOException {
        if (!Files.exists(link)) {
            Files.createLink(link, existing);
        } else if (!Files.isSameFile(link, existing)) {
            String unique =
                    "tmp_" + Long.toHexString(ThreadLocalRandom.current().nextLong());
            PrivateFiles.replace(link, link.resolveSibling(unique), draft -> Files.createLink(draft, existing));
        }
    }

    /** Replaces a file that has one writer at a time. The draft's name is fixed, so that kills do not pile drafts up. */
    static void replace(Path file, byte[] content) throws IOException {
        Path named = file.resolveSibling(file.getFileName() + ".draft");
        PrivateFiles.replace(file, named, draft -> Files.write(PrivateFiles.createFile(draft), content));
    }
}
