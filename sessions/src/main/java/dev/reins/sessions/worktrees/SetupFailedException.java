package dev.reins.sessions.worktrees;

import dev.reins.client.conventions.Words;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import java.util.List;
import java.util.stream.Collectors;

/** A worktree's set-up did not succeed, so no agent was started there. */
public final class SetupFailedException extends AcpException {
    private static final long serialVersionUID = 1;
    private static final int SHOWN_LINES = 10;

    private final transient Json run;

    SetupFailedException(String reason, Json run) {
        super(reason + lastLines(run.get("output").string("")));
        this.run = run;
    }

    private static String lastLines(String output) {
        List<String> lines = output.lines().filter(line -> !line.isBlank()).toList();
        return lines.isEmpty()
                ? ""
                : "\nIts last output:"
                        + lines.stream()
                                .skip(Math.max(0, lines.size() - SHOWN_LINES))
                                .map(line -> "\n  " + Words.cut(line, 300))
                                .collect(Collectors.joining());
    }

    /** The run as {@link ShellCommand#run} describes it, with its {@code log}. */
    public Json run() {
        return run;
    }
}
