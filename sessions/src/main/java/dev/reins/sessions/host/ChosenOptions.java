package dev.reins.sessions.host;

import dev.reins.client.Session;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.LostOption;
import dev.reins.present.wording.FailureText;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.store.recent.LastChoices;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts a session's options in force: those of its plan, the user's last choices for a new session, and those that the agent
 * has lost in a restart, a resume or a fork. Its lock puts all of that in one order, and is held while the agent answers.
 */
final class ChosenOptions {
    private static final List<String> REMEMBERED = List.of(ConfigOption.MODEL, ConfigOption.MODE, ConfigOption.EFFORT);

    private final Session session;
    private final SessionPlan plan;
    private final Consumer<String> warnings;
    /** The plan's options that have yet to be set, by id or category. */
    private final Map<String, String> planned;
    /** The lost options that the session goes on without, until its next prompt has gone out. */
    private final Set<String> givenUp = ConcurrentHashMap.newKeySet();

    private final boolean restores;
    private volatile CompletableFuture<Void> choosing = CompletableFuture.allOf();
    private volatile boolean waived;
    private volatile boolean otherModel;

    /** A room's options are its peers' too, and those of another agent mean nothing, so neither is restored. */
    ChosenOptions(Session session, SessionPlan plan, boolean handedOver, Consumer<String> warnings) {
        this.session = session;
        this.plan = plan;
        this.warnings = warnings;
        this.planned = Collections.synchronizedMap(new LinkedHashMap<>(plan.options()));
        this.restores = session.room().isEmpty();
        if (handedOver) {
            session.lostOptions().forEach(lost -> givenUp.add(lost.option().id()));
        }
    }

    /** Starts a new session as the user last had this agent, except where the plan says otherwise. */
    synchronized void recall(LastChoices choices, String agent) {
        for (String category : REMEMBERED) {
            String value = planned.containsKey(category)
                    ? null
                    : choices.load(agent, session.options()).get(category);
            if (value != null
                    && find(category) instanceof ConfigOption.Select now
                    && !now.value().equals(value)) {
                try {
                    session.setOption(category, value);
                } catch (AcpException | IllegalArgumentException refused) {
                    session.addNotice("The agent did not take your last " + now.name() + ", " + value + ".");
                }
            }
        }
    }

    /** Sets an option that a person has chosen, which replaces any value that was still to be set. */
    CompletableFuture<Void> choose(String option, String value) {
        ConfigOption chosen = find(option);
        CompletableFuture<Void> set = session.setOptionAsync(option, value).thenRun(() -> {
            planned.keySet().removeIf(key -> chosen != null && names(key, chosen));
            otherModel |= chosen != null && names(ConfigOption.MODEL, chosen);
        });
        choosing = set;
        return set;
    }

    /** The next {@link #enforce} goes on without what it cannot set, unless that is a mode and the agent offers modes. */
    void waive() {
        waived = true;
    }

    /** A prompt has gone out. */
    void settled() {
        givenUp.clear();
        otherModel = false;
    }

    /** Returns once every option is in force, and throws what keeps one from it. */
    synchronized void enforce() {
        if (!choosing.isDone()) {
            try {
                choosing.get();
            } catch (ExecutionException e) {
                throw new AcpException("The option that you chose before the prompt was not set.", e.getCause());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new AcpException("The prompt was withdrawn.");
            }
        }
        for (String option : planned.keySet().toArray(new String[0])) {
            setPlanned(option);
        }
        // The model comes first, since it decides what the others offer and may change their values.
        restore(true);
        restore(false);
        waived = false;
    }

    private void setPlanned(String option) {
        String value = planned.get(option);
        ConfigOption offered = find(option);
        try {
            if (value != null) {
                session.setOption(option, value);
                otherModel |= offered != null && names(ConfigOption.MODEL, offered);
            }
        } catch (IllegalArgumentException | AgentErrorException refusal) {
            boolean mode = option.equals(ConfigOption.MODE) || (offered != null && names(ConfigOption.MODE, offered));
            // Editors write their last choice into the defaults, where it outlives the agent's version.
            boolean optional = plan.defaults().contains(option);
            requireDispensable(refusal, optional, mode, offered != null);
            warnings.accept((optional
                            ? "The default " + option + "=" + value + " in the agent's settings"
                            : option + "=" + value)
                    + " is left out. " + FailureText.of(refusal));
        }
        planned.remove(option);
    }

    private void restore(boolean model) {
        for (LostOption lost : restores ? session.lostOptions() : List.<LostOption>of()) {
            ConfigOption option = lost.option();
            if (model != names(ConfigOption.MODEL, option) || givenUp.contains(option.id())) {
                continue;
            }
            String what = option.name() + " back to " + lost.value() + ". ";
            try {
                session.setOption(option.id(), lost.value());
                if (session.lostOptions().stream()
                        .anyMatch(each -> each.option().id().equals(option.id()))) {
                    throw new IllegalArgumentException("The agent has kept another value.");
                }
            } catch (IllegalArgumentException | AgentErrorException refusal) {
                boolean offered = find(option.id()) != null;
                requireDispensable(
                        refusal instanceof AgentErrorException error && error.needsSignIn()
                                ? refusal
                                : new IllegalArgumentException("Cannot set " + what + FailureText.of(refusal), refusal),
                        !lost.chosen() || !offered || (otherModel && !model),
                        names(ConfigOption.MODE, option),
                        offered);
                givenUp.add(option.id());
                warnings.accept("The session goes on without setting " + what + FailureText.of(refusal));
            }
        }
    }

    /** The mode limits what the agent does, so no default excuses it. */
    private void requireDispensable(RuntimeException refusal, boolean optional, boolean mode, boolean offered) {
        boolean dispensable = mode ? waived && !offered : waived || optional;
        if (!dispensable || (refusal instanceof AgentErrorException error && error.needsSignIn())) {
            throw refusal;
        }
    }

    private @Nullable ConfigOption find(String idOrCategory) {
        List<ConfigOption> options = session.options();
        return Stream.concat(
                        options.stream().filter(option -> option.id().equals(idOrCategory)),
                        options.stream().filter(option -> names(idOrCategory, option)))
                .findFirst()
                .orElse(null);
    }

    private static boolean names(String idOrCategory, ConfigOption option) {
        return idOrCategory.equals(option.id()) || idOrCategory.equals(option.category());
    }
}
