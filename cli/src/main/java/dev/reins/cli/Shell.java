package dev.reins.cli;

import dev.reins.cli.command.Flag;
import dev.reins.cli.command.Subcommand;
import dev.reins.client.system.Resources;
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
        return Resources.text(Shell.class, "reins." + Flag.spelling(this)).replace("# CASES\n", cases);
    }

    private String quoted(String text) {
        return "'" + (this == FISH ? text.replace("\\", "\\\\") : text).replace("'", "'\\''") + "'";
    }
}
