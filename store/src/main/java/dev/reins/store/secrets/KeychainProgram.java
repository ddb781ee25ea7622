package dev.reins.store.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.store.input.UsageException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.concurrent.TimeUnit;

/**
 * Runs the system's keychain program, and never waits for it longer than {@code patience}.
 *
 * @param install what to do if the program is missing
 * @param repair what to do if it fails
 */
record KeychainProgram(String name, Map<String, String> env, Duration patience, String install, String repair) {
    private static final String WAY_AROUND = " Without a keychain, settings can refer to ${env:NAME} instead.";

    record Reply(int exit, String out, String err) {
        @Override
        public String toString() {
            return "exit " + exit;
        }
    }

    /** Input and output are smaller than a pipe's buffer, so neither needs a thread of its own. */
    Reply run(String input, String... args) {
        List<String> argv = new ArrayList<>(List.of(args));
        argv.addFirst(locate());
        ProcessBuilder builder = new ProcessBuilder(argv);
        builder.environment().clear();
        builder.environment().putAll(env);
        builder.environment().remove("REINS_TOKEN");
        Process process;
        try {
            process = builder.start();
        } catch (IOException e) {
            throw failure("cannot be started: " + e.getMessage());
        }
        try {
            try (OutputStream stdin = process.getOutputStream()) {
                stdin.write(input.getBytes(UTF_8));
            } catch (IOException ignored) {
                // It has exited already, and its status and stderr say why.
            }
            if (!process.waitFor(patience.toMillis(), TimeUnit.MILLISECONDS)) {
                throw failure("gave no answer in " + patience.toSeconds() + " s, so the keychain may be locked");
            }
            return new Reply(process.exitValue(), rest(process.getInputStream()), rest(process.getErrorStream()));
        } catch (IOException e) {
            throw failure("cannot be read from: " + e.getMessage());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure("was interrupted");
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
    }

    /** Does not wait for the end of the stream, which a daemon that the program started may hold open. */
    private static String rest(InputStream stream) throws IOException {
        return new String(stream.readNBytes(stream.available()), UTF_8);
    }

    UsageException failure(Reply reply) {
        String said = reply.err().strip();
        said = said.substring(said.lastIndexOf('\n') + 1).replace(name + ": ", "");
        return failure(said.isEmpty() ? "ended with status " + reply.exit() : "says \"" + said + "\"");
    }

    UsageException failure(String predicate) {
        return new UsageException(
                "The keychain cannot be used: " + name + " " + predicate + ". " + repair + WAY_AROUND);
    }

    /** A relative folder on the PATH is skipped, so that a workspace cannot supply the program. */
    private String locate() {
        StringTokenizer folders = new StringTokenizer(env.getOrDefault("PATH", ""), File.pathSeparator);
        while (folders.hasMoreTokens()) {
            File program = new File(folders.nextToken(), name);
            if (program.isAbsolute() && program.isFile() && program.canExecute()) {
                return program.getPath();
            }
        }
        throw new UsageException(
                "The keychain cannot be used: " + name + " is not on the PATH. " + install + WAY_AROUND);
    }

    @Override
    public String toString() {
        return name;
    }
}
