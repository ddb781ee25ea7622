package dev.reins.store.settings;

import dev.reins.agents.TerminalProfile;
import dev.reins.client.model.ToolKind;
import dev.reins.store.input.Spelling;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** Reads the {@code terminal} of an agent: the name of a profile, or a profile of the user's own. */
final class TerminalReader {
    private TerminalReader() {}

    static TerminalProfile read(SettingNode terminal) {
        if (terminal.json().isString()) {
            return blaming(terminal, () -> TerminalProfile.named(terminal.nonBlank()));
        } else if (!terminal.json().isObject()) {
            throw terminal.expected("the name of a profile, or an object with a prompt");
        }
        SettingNode prompt = terminal.required("prompt");
        TerminalProfile profile = blaming(prompt, () -> TerminalProfile.of(prompt.string()));
        for (SettingNode question : terminal.items("questions")) {
            profile = withQuestion(profile, question);
        }
        SettingNode multiline = terminal.get("multiline");
        TerminalProfile typed = multiline == null ? profile : withMultiline(profile, multiline);
        SettingNode quiet = terminal.get("quiet_ms");
        return quiet == null ? typed : blaming(quiet, () -> typed.withQuiet(Duration.ofMillis((long) quiet.number())));
    }

    private static TerminalProfile withQuestion(TerminalProfile profile, SettingNode question) {
        String pattern = question.required("pattern").string();
        SettingNode yes = question.get("yes");
        SettingNode no = question.get("no");
        SettingNode kind = question.get("kind");
        List<String> kinds = SavedRule.TOOL_KINDS;
        if (kind != null && !kinds.contains(kind.nonBlank())) {
            String hint = Spelling.hint(kind.nonBlank(), kinds);
            throw kind.mistake("is no tool kind. " + hint + "There are: " + String.join(", ", kinds) + ".");
        }
        String accept = yes == null ? "y" : yes.string();
        String decline = no == null ? "n" : no.string();
        ToolKind toolKind = kind == null ? ToolKind.OTHER : new ToolKind(kind.nonBlank());
        return blaming(question, () -> profile.withQuestion(pattern, accept, decline, toolKind));
    }

    private static TerminalProfile withMultiline(TerminalProfile profile, SettingNode multiline) {
        if (multiline.json().isObject()) {
            String start = multiline.required("start").string();
            String end = multiline.required("end").string();
            return blaming(multiline, () -> profile.withBlock(start, end));
        }
        return switch (multiline.json().string("")) {
            case "lines" -> profile.withMultiline(TerminalProfile.Multiline.LINES);
            case "join" -> profile.withMultiline(TerminalProfile.Multiline.JOIN);
            case "paste" -> profile.withMultiline(TerminalProfile.Multiline.PASTE);
            default -> throw multiline.mistake("must be lines, join, paste, or an object with start and end.");
        };
    }

    /** Runs a step, and reports what the profile refuses as a mistake in a node. */
    private static TerminalProfile blaming(SettingNode node, Supplier<TerminalProfile> step) {
        try {
            return step.get();
        } catch (IllegalArgumentException e) {
            throw node.mistake("cannot be used. " + e.getMessage());
        }
    }
}
