package dev.reins.sessions.host;

import dev.reins.agents.Agent;
import dev.reins.agents.SignIn;
import dev.reins.client.AcpClient;
import dev.reins.client.Subscription;
import dev.reins.client.failure.NotSupportedException;
import dev.reins.client.model.AuthMethod;
import dev.reins.client.model.Event;
import dev.reins.client.system.Threads;
import dev.reins.client.transport.Transport;
import dev.reins.sessions.Workbench;
import dev.reins.store.input.UsageException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Signs a person in to one agent process, one attempt at a time. An attempt runs on a thread of its own, and any thread may
 * look at it, answer it or cancel it.
 */
final class InteractiveSignIn implements SignIn.Person {
    private static final int MAX_LINES = 40;

    /** Starts the agent with the variables that have been entered. */
    final Transport transport;

    private final Transport agent;
    private final Workbench workbench;
    private final Deque<String> printed = new ArrayDeque<>();
    private @Nullable Thread attempt;
    private AuthMethod.@Nullable Environment wanted;
    private Map<String, String> entered = Map.of();
    private boolean hasTerminal;
    private SessionStatus.@Nullable SignInProgram program;
    private int exitStatus;
    private Runnable onChange = () -> {};

    InteractiveSignIn(Transport agent, Workbench workbench) {
        this.agent = agent;
        this.workbench = workbench;
        this.transport = agent instanceof Agent own ? new SignIn(own, this) : agent;
    }

    synchronized SessionStatus.@Nullable SignInState state() {
        return attempt == null ? null : new SessionStatus.SignInState(List.copyOf(printed), wanted, program);
    }

    /** {@code ended} gets null, the failure, or a {@link CancellationException}. The attempt lasts until that returns. */
    synchronized void begin(
            String methodId,
            boolean withTerminal,
            AcpClient client,
            Consumer<String> output,
            Consumer<@Nullable RuntimeException> ended,
            Runnable changed) {
        if (attempt != null) {
            throw new UsageException("A sign-in is under way.");
        }
        printed.clear();
        hasTerminal = withTerminal;
        onChange = changed;
        attempt = Threads.daemon("reins-sign-in", () -> {
            RuntimeException failure = null;
            try (Subscription stderr = client.on(Event.Stderr.class, event -> output.accept(keep(event.line())))) {
                signIn(methodId, client);
                stderr.flush();
            } catch (RuntimeException e) {
                failure = Thread.interrupted() ? new CancellationException() : e;
            }
            ended.accept(failure);
            synchronized (this) {
                attempt = null;
                wanted = null;
                program = null;
            }
            changed.run();
        });
    }

    /** What the person has entered is kept for later runs. */
    private void signIn(String methodId, AcpClient client) {
        if (transport instanceof SignIn signIn && agent instanceof Agent own) {
            SignIn.Result result = signIn.now(client, methodId).orElseThrow();
            try {
                workbench.catalogue().logins().keep(own, result.entered());
            } catch (UsageException e) {
                workbench.warn("The sign-in lasts only until Reins ends. " + e.getMessage());
            }
        } else {
            client.authenticate(methodId);
        }
    }

    private synchronized String keep(String line) {
        printed.add(line);
        if (printed.size() > MAX_LINES) {
            printed.remove();
        }
        return line;
    }

    synchronized void submit(Map<String, String> values) {
        if (wanted == null) {
            throw new UsageException("No sign-in is under way.");
        }
        Map<String, String> stripped = new HashMap<>();
        values.forEach((name, value) -> stripped.put(name, value.strip()));
        wanted.variables().stream()
                .filter(AuthMethod.Variable::secret)
                .forEach(secret -> workbench.masker().remember(stripped.getOrDefault(secret.name(), "")));
        entered = stripped;
        wanted = null;
        notifyAll();
    }

    synchronized boolean cancel() {
        if (attempt != null) {
            attempt.interrupt();
        }
        return attempt != null;
    }

    /** The method has been chosen before an attempt begins. */
    @Override
    public Optional<AuthMethod> choose(List<AuthMethod> methods) {
        return Optional.empty();
    }

    @Override
    public synchronized Map<String, String> enter(AuthMethod.Environment method) {
        wanted = method;
        onChange.run();
        if (!Threads.await(this, () -> wanted == null, Threads.FOREVER)) {
            throw new CancellationException();
        }
        return entered;
    }

    @Override
    public synchronized int run(ProcessBuilder process) {
        if (!hasTerminal) {
            throw new NotSupportedException(
                    "This way to sign in needs a terminal to itself. Run `reins login` for this agent, and then try again.");
        }
        Map<String, String> own = new HashMap<>(process.environment());
        own.entrySet().removeAll(System.getenv().entrySet());
        Path directory =
                process.directory() == null ? Path.of("") : process.directory().toPath();
        program = new SessionStatus.SignInProgram(List.copyOf(process.command()), own, directory.toAbsolutePath());
        onChange.run();
        if (!Threads.await(this, () -> program == null, Threads.FOREVER)) {
            throw new CancellationException();
        }
        return exitStatus;
    }

    synchronized void ran(int status) {
        exitStatus = status;
        program = null;
        notifyAll();
    }
}
