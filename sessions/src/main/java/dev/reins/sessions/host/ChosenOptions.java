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
import dev.reins.store.history.LastChoices;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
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
    private final AtomicReference<CompletableFuture<?>> choices = new AtomicReference<>(CompletableFuture.allOf());

    private volatile boolean waived;
    private volatile boolean otherModel;

    /** A room's options are its peers' too, and those of another agent mean nothing, so neither is restored. */
    ChosenOptions(OpenSession opened, SessionPlan plan, Consumer<String> warnings) {
        this.session = opened.session();
        this.plan = plan;
        this.warnings = warnings;
        this.planned = new LinkedHashMap<>();
        planLater(opened.laterOptions);
        planned.putAll(plan.options());
        this.restores = session.room().isEmpty();
        if (opened.handedOver) {
            session.lostOptions().forEach(lost -> givenUp.add(lost.option().id()));
        }
    }

    /** A rewound copy comes with the options of its last turn, and goes on with those that the user has chosen since. */
    private void planLater(List<ConfigOption> later) {
        Map<String, ConfigOption> earlier = asLastChosen(session.options(), session.lostOptions());
        later.stream()
                .filter(option -> earlier.containsKey(option.id()))
                .filter(option -> !Objects.equals(
                        option.valueText(),
                        requireNonNull(earlier.get(option.id())).valueText()))
                .filter(option -> plan.options().keySet().stream().noneMatch(key -> names(key, option)))
                .sorted(Comparator.comparing(option -> !names(ConfigOption.MODEL, option)))
                .forEach(option -> planned.put(option.id(), String.valueOf(option.valueText())));
    }

    /** By id, and with the values that the agent has lost. */
    static Map<String, ConfigOption> asLastChosen(List<ConfigOption> options, List<LostOption> lost) {
        Map<String, ConfigOption> all = new LinkedHashMap<>();
        options.forEach(option -> all.put(option.id(), option));
        lost.forEach(each -> all.put(each.option().id(), each.option()));
        return all;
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

    /**
     * Sets an option that a person has chosen, after any restore that is under way. If the agent does not have the session just
     * now and it {@code mayWait}, the value is set before the next prompt, and the result is false.
     */
    CompletableFuture<Boolean> choose(String option, String value, boolean mayWait) {
        CompletableFuture<Boolean> set = new CompletableFuture<>();
        var before = choices.getAndUpdate(pending -> pending.isDone() ? set : CompletableFuture.allOf(pending, set));
        return set.completeAsync(
                () -> {
                    before.exceptionally(_ -> null).join();
                    return setChosen(option, value, mayWait);
                },
                Threads.named("reins-option"));
    }

    synchronized boolean isPlanned(String option) {
        return planned.containsKey(option);
    }

    private synchronized boolean setChosen(String option, String value, boolean mayWait) {
        ConfigOption chosen = find(option);
        boolean set = session.isAttached() || !mayWait;
        try {
            if (set) {
                set(option, value);
            }
        } catch (AcpException failure) {
            set = false;
            if (!mayWait || (session.isAttached() && !SessionProblem.meansSessionGone(failure))) {
                throw failure;
            }
        }
        planned.keySet().removeIf(key -> chosen != null && names(key, chosen));
        if (!set) {
            planned.put(option, value);
        }
        return set;
    }

    /** An agent may accept the request for a mode, and answer with the one that it had. */
    private void set(String option, String value) {
        ConfigOption before = find(option);
        session.setOption(option, value);
        otherModel |= before != null && names(ConfigOption.MODEL, before);
        if (before instanceof ConfigOption.Select old
                && names(ConfigOption.MODE, old)
                && find(option) instanceof ConfigOption.Select now
                && now.value().equals(old.value())
                && old.choices().stream()
                        .noneMatch(each -> each.value().equals(old.value())
                                && (value.equalsIgnoreCase(each.value()) || value.equalsIgnoreCase(each.name())))) {
            throw new IllegalArgumentException(
                    "The agent has kept the mode " + old.value() + " in place of " + value + ".");
        }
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
        CompletableFuture<?> awaited;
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
            set(option, value);
        } catch (IllegalArgumentException | AgentErrorException refusal) {
            boolean mode = option.equals(ConfigOption.MODE) || (offered != null && names(ConfigOption.MODE, offered));
            // Editors write their last choice into the defaults, where it outlives the agent's version.
            boolean optional = plan.defaults().contains(option);
            if (!isDispensable(refusal, optional, mode, offered != null)) {
                throw refusal;
            }
            String what = optional ? "The default %s=%s in the agent's settings" : "%s=%s";
            warnings.accept(what.formatted(option, value) + " is left out. " + FailureText.of(refusal));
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
                ConfigOption now = find(option.id());
                // A default mode that the agent has merely not repeated may well be in force.
                boolean mode = names(ConfigOption.MODE, option) && (lost.chosen() || !option.equals(now));
                boolean optional = !lost.chosen() || now == null || (otherModel && !model);
                if (!isDispensable(refusal, optional, mode, now != null)) {
                    throw needsSignIn(refusal)
                            ? refusal
                            : new IllegalArgumentException("Cannot set " + what + FailureText.of(refusal), refusal);
                } else if (lost.chosen() || now != null) {
                    warnings.accept("The session goes on without setting " + what + FailureText.of(refusal));
                }
                givenUp.add(option.id());
            }
        }
    }

    /** The mode limits what the agent does, so no default excuses it. */
    private boolean isDispensable(RuntimeException refusal, boolean optional, boolean mode, boolean offered) {
        return !needsSignIn(refusal) && (mode ? waived && !offered : waived || optional);
    }

    private static boolean needsSignIn(RuntimeException refusal) {
        return refusal instanceof AgentErrorException error && error.needsSignIn();
    }

    private @Nullable ConfigOption find(String idOrCategory) {
        ConfigOption found = null;
        for (ConfigOption option : session.options()) {
            found = option.id().equals(idOrCategory) || (found == null && names(idOrCategory, option)) ? option : found;
        }
        return found;
    }

    private static boolean names(String idOrCategory, ConfigOption option) {
        return idOrCategory.equals(option.id()) || idOrCategory.equals(option.category());
    }
}
