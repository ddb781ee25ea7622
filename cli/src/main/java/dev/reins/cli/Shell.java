package dev.reins.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Subcommand;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** A shell that can complete Reins. Its script is a resource, with a line for the cases of {@link CompletionTable}. */
public enum Shell {
    BASH,
    ZSH,
    FISH;

    public String script(List<Subcommand> commands) {
        StringBuilder cases = new StringBuilder();
        String form = this == FISH ? "        case %s; echo %s\n" : "    %s) found=%s ;;\n";
        CompletionTable.of(commands).forEach((key, value) -> cases.append(form.formatted(quoted(key), quoted(value))));
        try (InputStream script = requireNonNull(Shell.class.getResourceAsStream("reins." + Flag.spelling(this)))) {
            return new String(script.readAllBytes(), UTF_8).replace("# CASES\n", cases);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private String quoted(String text) {
        return "'" + (this == FISH ? text.replace("\\", "\\\\") : text).replace("'", "'\\''") + "'";
    }
}
