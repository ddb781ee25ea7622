package dev.reins.client.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A session at one moment.
 *
 * @param id the agent's id for the session
 * @param lastTurn the latest turn if it has ended, with any text that came after its end
 * @param subagents the sessions that this one started, by their ids
 */
public record SessionState(
        String id,
        @Nullable String title,
        Activity activity,
        List<Entry> entries,
        List<ConfigOption> options,
        List<SlashCommand> commands,
        @Nullable ContextUsage usage,
        @Nullable TurnResult lastTurn,
        Map<String, SessionState> subagents) {

    /** The option with this id, or else the first of this category. */
    public Optional<ConfigOption> option(String idOrCategory) {
        return options.stream()
                .filter(option -> option.id().equals(idOrCategory))
                .findFirst()
                .or(() -> options.stream()
                        .filter(option -> idOrCategory.equals(option.category()))
                        .findFirst());
    }
}
