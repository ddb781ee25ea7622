package dev.reins.store.settings;

import dev.reins.store.input.Spelling;
import dev.reins.store.jsonc.JsoncDocument;
import dev.reins.store.jsonc.JsoncNode;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a {@code permissions} object. */
final class PermissionsReader {
    private static final List<String> MODES = List.of("ask", "reads", "review", "all", "none");

    private PermissionsReader() {}

    static PermissionSettings read(JsoncNode node, McpReader servers, boolean inTemplate, ReadContext reading) {
        for (Map.Entry<String, JsoncNode> field : node.fields().entrySet()) {
            // A warning is too easily missed where it means that deny rules are not in force.
            Set<String> known = ObjectType.PERMISSIONS.spellings().keySet();
            if (!field.getValue().json().items().isEmpty()
                    && !known.contains(field.getKey())
                    && !JsoncDocument.isCommentKey(field.getKey())) {
                throw field.getValue()
                        .location()
                        .mistake("is an unknown key, and may hold rules. " + Spelling.hint(field.getKey(), known)
                                + "Rules go under allow, ask or deny.");
            }
        }
        Section permissions = reading.section(node, ObjectType.PERMISSIONS);
        List<SavedRule> rules = RuleReader.read(permissions);
        warnOfMissingProjects(permissions, reading);
        return new PermissionSettings(
                mode(permissions.get("mode")),
                SideAgentReader.reviewer(permissions.get("review_agent"), servers, inTemplate, reading),
                rules);
    }

    /** A slip in the folder's name would leave a deny or ask rule matching nothing. */
    private static void warnOfMissingProjects(Section permissions, ReadContext reading) {
        for (String effect : List.of("deny", "ask")) {
            for (JsoncNode list : permissions.all(effect)) {
                for (JsoncNode rule : list.items()) {
                    JsoncNode project = rule.json().isObject() ? rule.fields().get("project") : null;
                    if (project != null && !Files.isDirectory(reading.path(project))) {
                        reading.warn(
                                project,
                                "is no folder here, so the rule holds in no project of this machine. Correct it, or remove the rule.");
                    }
                }
            }
        }
    }

    private static @Nullable String mode(@Nullable JsoncNode node) {
        if (node == null) {
            return null;
        }
        String mode = node.name().toLowerCase(Locale.ROOT);
        if (!MODES.contains(mode)) {
            throw node.location()
                    .mistake(("must be ask, reads, review, all or none. " + Spelling.hint(mode, MODES)).strip());
        }
        return mode;
    }
}
