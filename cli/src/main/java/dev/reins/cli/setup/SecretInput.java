package dev.reins.cli.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.reins.cli.console.Console;
import dev.reins.store.input.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Gets a secret's value from a pipe, or from a person without showing it. */
final class SecretInput {
    /** More than any keychain takes. */
    private static final int LONGEST = 1 << 16;

    private SecretInput() {}

    static String read(String name, Console console) {
        InputStream pipe = console.pipedInput();
        return pipe != null ? piped(name, pipe) : typed(name);
    }

    /** The last line end is dropped, since {@code echo} and editors add one. */
    private static String piped(String name, InputStream pipe) {
        try {
            byte[] bytes = pipe.readNBytes(LONGEST + 1);
            if (bytes.length > LONGEST) {
                throw new UsageException(
                        "The value for " + name + " is too long for a keychain. Give it alone on stdin.");
            }
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString().replaceFirst("\\r?\\n\\z", "");
        } catch (CharacterCodingException e) {
            throw new UsageException("The value for " + name + " is not text in UTF-8. Encode it, as with base64.");
        } catch (IOException e) {
            throw new UsageException("Cannot read stdin: " + e.getMessage() + ". Pipe the value in, or type it.");
        }
    }

    @SuppressWarnings("SystemConsoleNull") // From JDK 25 it is null again unless stdin and stdout are terminals.
    private static String typed(String name) {
        java.io.Console terminal = System.console();
        if (terminal == null) {
            throw new UsageException(
                    "Reins cannot hide typing while stdout is redirected. Drop the redirection, or pipe the value in.");
        }
        char[] typed = terminal.readPassword("Value for %s (not shown): ", name);
        return typed == null ? "" : new String(typed);
    }
}
