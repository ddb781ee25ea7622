package dev.reins.store.settings;

import dev.reins.client.Rule;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A {@code permissions} object.
 *
 * @param mode ask, reads, review, all or none; null if it names none
 */
public record PermissionSettings(@Nullable String mode, ReviewerSettings reviewer, List<SavedRule> rules) {
    static final PermissionSettings NONE = new PermissionSettings(null, ReviewerSettings.USUAL, List.of());

    /** These with more rules. */
    public PermissionSettings with(List<SavedRule> more) {
        Set<SavedRule> all = new LinkedHashSet<>(rules);
        all.addAll(more);
        return new PermissionSettings(mode, reviewer, List.copyOf(all));
    }

    /** A template's own in the place of these. It cannot lift a deny or an ask rule. */
    PermissionSettings replacedBy(@Nullable PermissionSettings own) {
        return own == null
                ? this
                : own.with(rules.stream()
                        .filter(saved -> saved.rule().effect() != Rule.Effect.ALLOW)
                        .toList());
    }
}
