package dev.reins.agents;

import dev.reins.client.model.ToolKind;
import java.time.Duration;

/** Builds the terminal profile of Aider, after {@code get_input} and {@code confirm_ask} in its {@code io.py}, at version 0.86. */
final class AiderProfile {
    /** The prompt names the edit format unless that is the model's own. Any other word could be the model's text. */
    private static final String FORMATS =
            "architect|ask|context|help|patch|func|whole|diff|diff-fenced|udiff|udiff-simple"
                    + "|editor-diff|editor-diff-fenced|editor-whole";

    private static final String CHOICES =
            " \\(Y\\)es/\\(N\\)o(?:/\\(A\\)ll)?(?:/\\(S\\)kip all)?" + "(?:/\\(D\\)on't ask again)? \\[(?:Yes|No)\\]: ";

    /** A question's subject stands above it, after an empty line. Blank lines within it are padded with spaces. */
    private static final String COMMAND = "(?:\\n\\n(?<command>(?:.++\\n)+))?";

    private static final String PATH = "(?:\\n\\n(?<path>.+)\\n)?";

    static final TerminalProfile PROFILE = profile();

    private AiderProfile() {}

    private static TerminalProfile profile() {
        TerminalProfile profile = TerminalProfile.of("^(?:(?:" + FORMATS + ")(?: multi)?|multi)?> ")
                .withBlock("{reins", "reins}")
                .withQuiet(Duration.ofMillis(300));
        profile = asks(profile, COMMAND + "^Run (?:shell commands?|pip install)\\?", ToolKind.EXECUTE);
        String edits = "^(?:Create new file|Allow edits to file that has not been added to the chat)\\?";
        profile = asks(profile, PATH + edits, ToolKind.EDIT);
        profile = asks(profile, PATH + "^Add file to the chat\\?", ToolKind.READ);
        profile = asks(profile, "^Add URL to the chat\\?", ToolKind.FETCH);
        return asks(profile, "", ToolKind.OTHER);
    }

    private static TerminalProfile asks(TerminalProfile profile, String question, ToolKind kind) {
        return profile.withQuestion(question + CHOICES, "y", "n", kind);
    }
}
