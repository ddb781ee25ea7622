package dev.reins.store.secrets;

import dev.reins.client.system.Subprocess;
import dev.reins.client.system.Subprocess.ProcessResult;
import dev.reins.store.input.UsageException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Runs the system's keychain program, and never waits for it longer than {@code limit}.
 *
 * @param install what to do if the program is missing
 * @param repair what to do if it fails
 */
record KeychainProgram(String name, Map<String, String> env, Duration limit, String install, String repair) {
    private static final String WAY_AROUND = " Without a keychain, settings can refer to ${env:NAME} instead.";

    ProcessResult run(String input, String... args) {
        List<String> argv = new ArrayList<>(List.of(args));
        argv.addFirst(locate());
        try {
            return Subprocess.run(Subprocess.builder(argv, env), input, limit);
        } catch (Subprocess.TimeLimitException e) {
            throw failure("gave no answer in " + limit.toSeconds() + " s, so the keychain may be locked");
        } catch (InterruptedIOException e) {
            throw failure("was interrupted");
        } catch (IOException e) {
            throw failure("cannot be started: " + e.getMessage());
        }
    }

    UsageException failure(ProcessResult reply) {
        String said = reply.errors().strip();
        said = said.substring(said.lastIndexOf('\n') + 1).replace(name + ": ", "");
        return failure(said.isEmpty() ? "ended with status " + reply.status() : "says \"" + said + "\"");
    }

    UsageException failure(String predicate) {
        return new UsageException(
                "The keychain cannot be used: " + name + " " + predicate + ". " + repair + WAY_AROUND);
    }

    private String locate() {
        Path program = Subprocess.findProgram(name, env.getOrDefault("PATH", ""));
        if (program == null) {
            throw new UsageException(
                    "The keychain cannot be used: " + name + " is not on the PATH. " + install + WAY_AROUND);
        }
        return program.toString();
    }

    @Override
    public String toString() {
        return name;
    }
}
