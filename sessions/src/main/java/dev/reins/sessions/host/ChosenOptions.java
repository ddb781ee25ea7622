package dev.reins.sessions.host;

import static java.util.Objects.requireNonNull;

import dev.reins.client.Session;
import dev.reins.client.failure.AcpException;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.model.ConfigOption;
import dev.reins.client.model.LostOption;
import dev.reins.client.system.Threads;
import dev.reins.present.wording.FailureText;
import dev.reins.sessions.plan.SessionPlan;
import dev.reins.store.recent.LastChoices;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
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
    /** The latest of the choices, each of which waits for the one before. It fails if any that was pending with it has. */
    private final AtomicReference<CompletableFuture<Void>> choices = new AtomicReference<>(CompletableFuture.allOf());

    private volatile boolean waived;
    private volatile boolean otherModel;

    /** A room's options are its peers' too, and those of another agent mean nothing, so neither is restored. */
    ChosenOptions(Session session, SessionPlan plan, boolean handedOver, Consumer<String> warnings) {
        this.session = session;
        this.plan = plan;
        this.warnings = warnings;
        this.planned = new LinkedHashMap<>(plan.options());
        this.restores = session.room().isEmpty();
        if (handedOver) {
            session.lostOptions().forEach(lost -> givenUp.add(lost.option().id()));
        }
    }

    /** Starts a new session as the user last had this agent, except where the plan says otherwise. The mode is a must. */
    synchronized void recall(LastChoices last, String agent) {
        for (String category : REMEMBERED) {
            String value = planned.containsKey(category)
                    ? null
                    : last.load(agent, session.options()).get(category);
            if (value == null
                    || !(find(category) instanceof ConfigOption.Select now)
                    || now.value().equals(value)
                    || planned.containsKey(now.id())) {
                continue;
            } else if (category.equals(ConfigOption.MODE)) {
                planned.put(category, value);
                continue;
            }
            try {
                session.setOption(category, value);
            } catch (AcpException | IllegalArgumentException refused) {
                session.addNotice("The agent did not take your last " + now.name() + ", " + value + ".");
            }
        }
    }

    /** Sets an option that a person has chosen, after any restore that is under way. It replaces a value that was still to be set. */
    CompletableFuture<Void> choose(String option, String value) {
        CompletableFuture<Void> set = new CompletableFuture<>();
        CompletableFuture<Void> before =
                choices.getAndUpdate(pending -> pending.isDone() ? set : CompletableFuture.allOf(pending, set));
        set.completeAsync(
                () -> {
                    before.exceptionally(_ -> null).join();
                    setChosen(option, value);
                    return null;
                },
                Threads.named("reins-option"));
        return set;
    }

    private synchronized void setChosen(String option, String value) {
        ConfigOption chosen = find(option);
        session.setOption(option, value);
        planned.keySet().removeIf(key -> chosen != null && names(key, chosen));
        otherModel |= chosen != null && names(ConfigOption.MODEL, chosen);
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

    /** Returns once every option is in force, the choices made meanwhile included, and throws what keeps one from it. */
    void enforce() {
        CompletableFuture<Void> awaited;
        do {
            awaited = choices.get();
            try {
                if (!awaited.isDone()) {
                    awaited.get();
                }
            } catch (ExecutionException e) {
                throw new AcpException("The option that you chose before the prompt was not set.", e.getCause());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new AcpException("The prompt was withdrawn.");
            }
            setMissing();
        } while (!choices.compareAndSet(awaited, awaited));
    }

    private synchronized void setMissing() {
        List.copyOf(planned.keySet()).forEach(this::setPlanned);
        // The model comes first, since it decides what the others offer and may change their values.
        restore(true);
        restore(false);
        waived = false;
    }

    private void setPlanned(String option) {
        String value = requireNonNull(planned.get(option));
        ConfigOption offered = find(option);
        try {
            session.setOption(option, value);
            otherModel |= offered != null && names(ConfigOption.MODEL, offered);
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
                        // A default that the agent has merely not repeated may well be in force.
                        names(ConfigOption.MODE, option) && (lost.chosen() || !option.equals(find(option.id()))),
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
