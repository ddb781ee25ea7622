package dev.reins.store.settings;

import dev.reins.client.Rule;
import dev.reins.client.conventions.Words;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A {@code permissions} object.
 *
 * @param mode one of {@link #MODES}; null if it names none
 */
public record PermissionSettings(@Nullable String mode, ReviewerSettings reviewer, List<SavedRule> rules) {
    static final PermissionSettings NONE = new PermissionSettings(null, ReviewerSettings.USUAL, List.of());

    /** The names of the approval modes. */
    public static final List<String> MODES = List.of("ask", "reads", "edits", "review", "auto", "all", "none");

    private static final String NO_PROJECT =
            "is no folder here, so the rule holds in no project of this machine. Correct it, or remove the rule.";

    /** These with more rules. */
    public PermissionSettings with(List<SavedRule> more) {
        Set<SavedRule> all = new LinkedHashSet<>(rules);
        all.addAll(more);
        return new PermissionSettings(mode, reviewer, List.copyOf(all));
    }

    /** A template's own in the place of these. It cannot lift a deny or an ask rule. */
    PermissionSettings replacedBy(@Nullable PermissionSettings own) {
        List<SavedRule> kept = new ArrayList<>(rules);
        kept.removeIf(saved -> saved.rule().effect() == Rule.Effect.ALLOW);
        return own == null ? this : own.with(kept);
    }

    static PermissionSettings read(SettingNode permissions, boolean inTemplate, ReadContext context) {
        List<SavedRule> rules = new ArrayList<>();
        for (Rule.Effect effect : Rule.Effect.values()) {
            for (SettingNode rule : permissions.members(Words.of(effect))) {
                rules.add(SavedRule.read(effect, rule));
                // A slip in the folder's name would leave a deny or ask rule matching nothing.
                boolean restricts =
                        effect != Rule.Effect.ALLOW && rules.getLast().project() != null;
                if (restricts && !Files.isDirectory(context.path(rule.required("project")))) {
                    context.warn(rule.required("project"), NO_PROJECT);
                }
            }
        }
        SettingNode written = permissions.get("mode");
        String mode = written == null ? null : written.oneOf(MODES, "ask, reads, edits, review, auto, all or none");
        ReviewerSettings reviewer = ReviewerSettings.read(permissions.object("review_agent"), inTemplate, context);
        return new PermissionSettings(mode, reviewer, List.copyOf(rules));
    }
}
