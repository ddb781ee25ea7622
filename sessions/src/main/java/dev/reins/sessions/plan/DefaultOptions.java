package dev.reins.sessions.plan;

import dev.reins.client.Session;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.model.ConfigOption;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The options that a plan has only from the defaults in its agent's entry. Editors write the last choice there, and it outlives
 * the agent's version, so one that the agent refuses costs a warning. The mode is the exception: it limits what the agent does.
 *
 * @param ids as the plan names them
 */
public record DefaultOptions(Set<String> ids) {
    public static final DefaultOptions NONE = new DefaultOptions(Set.of());

    /** As {@link Session#setOption}, but for a default that the agent lacks. */
    public void set(Session session, String option, String value, Consumer<String> warnings) {
        try {
            session.setOption(option, value);
        } catch (IllegalArgumentException | AgentErrorException refusal) {
            if (!ids.contains(option)
                    || isMode(session, option)
                    || (refusal instanceof AgentErrorException error && error.needsSignIn())) {
                throw refusal;
            }
            warnings.accept("The default " + option + "=" + value + " in the agent's settings is left out. "
                    + (refusal instanceof AgentErrorException error ? error.reason() : refusal.getMessage()));
        }
    }

    private static boolean isMode(Session session, String option) {
        return option.equals(ConfigOption.MODE)
                || session.state().options().stream()
                        .anyMatch(each -> each.id().equals(option) && ConfigOption.MODE.equals(each.category()));
    }
}
