package dev.reins.changes;

import dev.reins.client.system.PrivateFiles;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;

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

    /** Replaces a file that has one writer at a time. The draft's name is fixed, so that kills do not pile drafts up. */
    static void replace(Path file, byte[] content) throws IOException {
        Path named = file.resolveSibling(file.getFileName() + ".draft");
        PrivateFiles.replace(file, named, draft -> Files.write(PrivateFiles.createFile(draft), content));
    }
}
