package dev.reins.sessions.host;

import dev.reins.agents.SignIn;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.model.AuthMethod;
import dev.reins.client.model.Event;
import dev.reins.sessions.Workbench;
import dev.reins.sessions.plan.AgentLink;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A sign-in that is under way, for a person who has no terminal. Any thread may look at it and answer it. */
public final class Login {
    private static final int MAX_LINES = 40;

    private final Runnable changed;
    private final Deque<String> printed = new ArrayDeque<>();
    private final CompletableFuture<Map<String, String>> entered = new CompletableFuture<>();
    private volatile AuthMethod.@Nullable Environment wanted;
    private volatile @Nullable Thread thread;

    Login(Runnable changed) {
        this.changed = changed;
    }

    /** The variables that it waits for. */
    public AuthMethod.@Nullable Environment wanted() {
        return entered.isDone() ? null : wanted;
    }

    /** What the agent has written to stderr meanwhile, which may be an address or a code. */
    public synchronized List<String> printed() {
        return List.copyOf(printed);
    }

    /** Gives the values of the variables. */
    public void enter(Map<String, String> values) {
        entered.complete(values);
        changed.run();
    }

    /** {@code ended} gets the failure, or null. */
    void start(String method, AgentLink link, Roster.Owner owner, Consumer<@Nullable RuntimeException> ended) {
        thread = Thread.ofPlatform().name("reins-sign-in").daemon().start(() -> {
            RuntimeException failure = null;
            try (var _ = link.client().on(Event.Stderr.class, stderr -> print(stderr.line()))) {
                ScopedValue.where(owner.desk.asked, values -> await(values, owner.workbench))
                        .run(() -> link.signIn(method, owner.workbench));
            } catch (RuntimeException e) {
                failure = Thread.interrupted() ? new CancellationException() : e;
            }
            ended.accept(failure);
        });
    }

    void giveUp() {
        Thread running = thread;
        if (running != null) {
            running.interrupt();
        }
    }

    private void print(String line) {
        synchronized (this) {
            printed.add(line);
            if (printed.size() > MAX_LINES) {
                printed.remove();
            }
        }
        changed.run();
    }

    private Map<String, String> await(AuthMethod.Environment method, Workbench workbench) {
        wanted = method;
        changed.run();
        try {
            Map<String, String> values = entered.get();
            method.variables().stream()
                    .filter(AuthMethod.Variable::secret)
                    .forEach(secret ->
                            workbench.surroundings().masker().remember(values.getOrDefault(secret.name(), "")));
            return values;
        } catch (InterruptedException | ExecutionException e) {
            throw new CancellationException();
        }
    }

    /** The one person behind all of a roster's agents. It leads each question to the sign-in whose thread asks. */
    static final class Desk implements SignIn.Person {
        final ScopedValue<Function<AuthMethod.Environment, Map<String, String>>> asked = ScopedValue.newInstance();

        /** The method has been chosen before the sign-in starts. */
        @Override
        public Optional<AuthMethod> choose(List<AuthMethod> methods) {
            return Optional.empty();
        }

        @Override
        public Map<String, String> enter(AuthMethod.Environment method) {
            return asked.get().apply(method);
        }

        @Override
        public int run(ProcessBuilder process) {
            throw new NotSupportedException("This way to sign in needs a terminal. Run `reins login` for this agent.");
        }
    }
}
