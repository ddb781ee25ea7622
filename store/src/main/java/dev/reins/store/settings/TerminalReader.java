package dev.reins.store.settings;

import dev.reins.agents.TerminalProfile;
import dev.reins.client.model.ToolKind;
import dev.reins.store.input.Spelling;
import dev.reins.store.jsonc.JsoncNode;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** Reads the {@code terminal} of an agent: the name of a profile, or a profile of the user's own. */
final class TerminalReader {
    private static final List<String> KINDS =
            List.of("read", "edit", "delete", "move", "search", "execute", "think", "fetch", "switch_mode", "other");

    private TerminalReader() {}

    static TerminalProfile read(JsoncNode node, ReadContext reading) {
        if (node.json().isString()) {
            return at(node, () -> TerminalProfile.named(node.name()));
        } else if (!node.json().isObject()) {
            throw node.expected("the name of a profile, or an object with a prompt");
        }
        Section own = reading.section(node, ObjectType.TERMINAL_PROFILE);
        JsoncNode prompt = required(own, "prompt", node);
        TerminalProfile profile = at(prompt, () -> TerminalProfile.of(prompt.string()));
        JsoncNode questions = own.get("questions");
        for (JsoncNode question : questions == null ? List.<JsoncNode>of() : questions.items()) {
            profile = withQuestion(profile, question, reading);
        }
        JsoncNode multiline = own.get("multiline");
        profile = multiline == null ? profile : withMultiline(profile, multiline, reading);
        JsoncNode quiet = own.get("quiet_ms");
        return quiet == null ? profile : withQuiet(profile, quiet);
    }

    private static TerminalProfile withQuestion(TerminalProfile profile, JsoncNode node, ReadContext reading) {
        Section question = reading.section(node, ObjectType.TERMINAL_QUESTION);
        String pattern = required(question, "pattern", node).string();
        JsoncNode yes = question.get("yes");
        JsoncNode no = question.get("no");
        JsoncNode kind = question.get("kind");
        if (kind != null && !KINDS.contains(kind.name())) {
            throw kind.location()
                    .mistake("is no tool kind. " + Spelling.hint(kind.name(), KINDS) + "There are: "
                            + String.join(", ", KINDS) + ".");
        }
        return at(
                node,
                () -> profile.withQuestion(
                        pattern,
                        yes == null ? "y" : yes.string(),
                        no == null ? "n" : no.string(),
                        kind == null ? ToolKind.OTHER : new ToolKind(kind.name())));
    }

    private static TerminalProfile withMultiline(TerminalProfile profile, JsoncNode node, ReadContext reading) {
        if (node.json().isObject()) {
            Section block = reading.section(node, ObjectType.TERMINAL_BLOCK);
            String start = required(block, "start", node).string();
            String end = required(block, "end", node).string();
            return at(node, () -> profile.withBlock(start, end));
        }
        return profile.withMultiline(
                switch (node.json().string("")) {
                    case "lines" -> TerminalProfile.Multiline.LINES;
                    case "join" -> TerminalProfile.Multiline.JOIN;
                    case "paste" -> TerminalProfile.Multiline.PASTE;
                    default ->
                        throw node.location().mistake("must be lines, join, paste, or an object with start and end.");
                });
    }

    private static TerminalProfile withQuiet(TerminalProfile profile, JsoncNode node) {
        return at(node, () -> profile.withQuiet(Duration.ofMillis((long) node.number())));
    }

    private static JsoncNode required(Section section, String key, JsoncNode object) {
        JsoncNode value = section.get(key);
        if (value == null) {
            throw object.location().mistake("has no " + key + ". Add one.");
        }
        return value;
    }

    private static TerminalProfile at(JsoncNode node, Supplier<TerminalProfile> step) {
        try {
            return step.get();
        } catch (IllegalArgumentException e) {
            throw node.location().mistake("cannot be used. " + e.getMessage());
        }
    }
}
