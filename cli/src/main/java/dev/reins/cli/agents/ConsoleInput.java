package dev.reins.cli.agents;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.cli.console.Console;
import dev.reins.cli.console.SafeText;
import dev.reins.client.failure.AcpException;
import dev.reins.store.input.UsageException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import org.jspecify.annotations.Nullable;

/** Reads a person's answers from the terminal, or one from each line of a pipe. One thread asks at a time. */
public final class ConsoleInput {
    private final Console console;
    private final @Nullable BufferedReader pipe;

    public ConsoleInput(Console console) {
        this.console = console;
        InputStream piped = console.pipedInput();
        this.pipe = piped == null ? null : new BufferedReader(new InputStreamReader(piped, UTF_8));
    }

    public boolean isTerminal() {
        return pipe == null;
    }

    /** One line, stripped; null at the end of the input. A secret is not shown, and is masked from then on. */
    public @Nullable String ask(String prompt, boolean secret) {
        String line = read(SafeText.text(SafeText.label(prompt, 200)) + ": ", secret);
        if (line != null && secret) {
            console.masker().remember(line.strip());
        }
        return line == null ? null : line.strip();
    }

    @SuppressWarnings("SystemConsoleNull") // Since JDK 25 it is null again without a terminal.
    private @Nullable String read(String prompt, boolean secret) {
        console.clearStatus();
        if (pipe != null) {
            try {
                return pipe.readLine();
            } catch (IOException e) {
                throw new AcpException("Cannot read stdin: " + e.getMessage() + ".", e);
            }
        }
        java.io.Console terminal = System.console();
        if (terminal == null) {
            throw new UsageException("Reins has to ask you something. Run it again with stdout on the terminal.");
        } else if (!secret) {
            return terminal.readLine("%s", prompt);
        }
        char[] typed = terminal.readPassword("%s", prompt);
        return typed == null ? null : new String(typed);
    }
}
