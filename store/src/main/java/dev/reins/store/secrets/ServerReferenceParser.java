package dev.reins.store.secrets;

import dev.reins.store.jsonc.JsoncLocation;
import dev.reins.store.masking.ReferenceNames;
import dev.reins.store.secrets.SettingText.PartSource;
import dev.reins.store.secrets.SettingText.ValuePart;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the references in a value of an MCP server. Such entries are pasted from the settings of other clients, so besides
 * Reins's own it knows those of VS Code and Cursor, and the shell's, which Claude Code uses.
 *
 * @param inputs the defaults of VS Code's {@code inputs}, by their ids
 */
public record ServerReferenceParser(Map<String, String> inputs) {
    /** For a file with no {@code inputs}. */
    public static final ServerReferenceParser PLAIN = new ServerReferenceParser(Map.of());

    private static final int MAX_DEPTH = 8;
    private static final ValuePart UNFINISHED = new ValuePart(PartSource.UNKNOWN, "${");

    /** Looks nothing up. A reference that nothing can fill in is kept, as the value's {@link SettingText#unknownReference}. */
    public SettingText parse(String text, JsoncLocation location, Consumer<String> warnings) {
        if (text.indexOf('$') >= 0 && text.matches("(\\w+ )?\\$[A-Z_][A-Z\\d_]+")) {
            warnings.accept(location.message("is passed on as it is. If it names a variable, write it as ${NAME}."));
        }
        return new SettingText(location, parts(text, 0));
    }

    private List<ValuePart> parts(String text, int depth) {
        List<ValuePart> parts = new ArrayList<>();
        StringBuilder plain = new StringBuilder();
        for (int at = 0; at < text.length(); ) {
            if (text.startsWith("$${", at)) {
                plain.append("${");
                at += 3;
            } else if (text.startsWith("${", at)) {
                int end = closingBrace(text, at);
                parts.add(ValuePart.of(plain.toString()));
                parts.add(end < 0 ? UNFINISHED : reference(text.substring(at + 2, end), depth));
                plain.setLength(0);
                at = end < 0 ? text.length() : end + 1;
            } else {
                plain.append(text.charAt(at++));
            }
        }
        parts.add(ValuePart.of(plain.toString()));
        return parts;
    }

    /** A default may hold a reference of its own. */
    private static int closingBrace(String text, int from) {
        int open = 0;
        for (int at = from; at < text.length(); at++) {
            open += text.startsWith("${", at) ? 1 : text.charAt(at) == '}' ? -1 : 0;
            if (open == 0) {
                return at;
            }
        }
        return -1;
    }

    private ValuePart reference(String inside, int depth) {
        int split = inside.indexOf(":-");
        String head = (split < 0 ? inside : inside.substring(0, split)).strip();
        List<ValuePart> fallback =
                split < 0 || depth == MAX_DEPTH ? null : parts(inside.substring(split + 2), depth + 1);
        int colon = head.indexOf(':');
        String name = head.substring(colon + 1).strip();
        String given = inputs.get(name);
        ValuePart part = switch (head.substring(0, colon + 1)) {
            case "" -> bare(name, fallback);
            case "env:" -> new ValuePart(PartSource.VARIABLE, name, fallback);
            case "secret:" -> new ValuePart(PartSource.SECRET, name, fallback);
            case "input:" ->
                new ValuePart(PartSource.SECRET, name, given == null ? fallback : List.of(ValuePart.of(given)));
            default -> null;
        };
        if (part != null && !name.isEmpty()) {
            return part;
        }
        // Only a name is repeated in a message, since the braces may be a part of a password.
        boolean isName =
                head.matches("\\w+[:.][\\w.-]{1,60}") && !ReferenceNames.looksLikeToken(name.replace('.', ' '));
        return new ValuePart(PartSource.UNKNOWN, isName ? "${" + head + "}" : "${…}");
    }

    private static @Nullable ValuePart bare(String name, @Nullable List<ValuePart> fallback) {
        return switch (name) {
            case "workspaceFolder", "workspaceRoot", "cwd", "CLAUDE_PROJECT_DIR" ->
                new ValuePart(PartSource.WORKSPACE, "");
            case "workspaceFolderBasename" -> new ValuePart(PartSource.WORKSPACE_NAME, "");
            case "userHome" -> new ValuePart(PartSource.HOME, "");
            case "pathSeparator", "/" -> ValuePart.of("/");
            default -> name.matches("[A-Za-z_]\\w*") ? new ValuePart(PartSource.OWN_OR_VARIABLE, name, fallback) : null;
        };
    }
}
