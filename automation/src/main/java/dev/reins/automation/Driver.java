package dev.reins.automation;

import static java.util.Objects.requireNonNull;

import dev.reins.client.AcpClient;
import dev.reins.client.AcpClientBuilder;
import dev.reins.client.Policy;
import dev.reins.client.Recorder;
import dev.reins.client.Session;
import dev.reins.client.Turn;
import dev.reins.client.failure.AgentErrorException;
import dev.reins.client.model.TurnResult;
import dev.reins.client.transport.Transport;
import java.nio.file.Path;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;

/**
 * Gives an agent a {@link Task}, and gives back a {@link TaskResult}.
 *
 * {@snippet :
 * Driver driver = Driver.of(Agents.preset("claude"), Policy.all());
 * TaskResult result = driver.run(Task.of("fix-42", "Fix the failing test", Path.of(".")));
 * }
 *
 * <p>Each task gets an agent process of its own, which works in the task's folder itself. The patch is the difference
 * between snapshots that are taken before the agent starts and after it has stopped, for which {@code git} has to be on
 * the {@code PATH}. A driver is immutable, and runs any number of tasks at once; tasks that share a folder find each
 * other's work in their patches.
 */
public final class Driver {
    /** Gives each task its agent, for an application that opens sessions in a way of its own. */
    @FunctionalInterface
    public interface Connector {
        /**
         * Makes ready for one task, on a thread of the run's, and starts no agent yet. An exception becomes the task's error,
         * and a {@link java.util.concurrent.CancellationException} makes it count as interrupted.
         *
         * @param recorder to be added to the client's builder; the audit comes from it
         */
        Link connect(Task task, Recorder recorder);
    }

    /** One task's way to its agent. */
    public interface Link extends AutoCloseable {
        /** The client, which is the same at each call. */
        AcpClient client();

        /** The folder whose changes make the patch. */
        Path workspace();

        /** Starts the agent and opens a new session. It has to fail once the link is closed. */
        Session open();

        /** Tries to sign in with nobody to ask, after the agent has turned a prompt away, and tells whether that worked. */
        default boolean signIn() {
            return false;
        }

        /** Takes secrets out of a text on its way to the result or the transcript. */
        default String mask(String text) {
            return text;
        }

        /**
         * Sets the task's options and runs its turn, which it cancels when {@code stop} completes. A prompt that the agent turns
         * away is sent once more if {@link #signIn} works. What this throws fails the task.
         */
        default TurnResult runTurn(Session session, Task task, CompletableFuture<?> stop) {
            task.options().forEach(session::setOption);
            for (boolean first = true; !stop.isDone(); first = false) {
                // The prompt that was turned away waits in the queue.
                session.queue().clear();
                Turn turn = session.prompt(task.prompt());
                var unused = stop.thenRun(turn::cancel);
                try {
                    return turn.await();
                } catch (AgentErrorException e) {
                    if (!first || !e.needsSignIn() || !signIn()) {
                        throw e;
                    }
                }
            }
            throw new CancellationException("The task was stopped.");
        }

        /** Stops the agent with all that it started. It is called once, and perhaps while {@link #open} runs. */
        @Override
        default void close() {
            client().close();
        }
    }

    private final Connector connector;
    private final Path artifacts;

    private Driver(Connector connector, Path artifacts) {
        this.connector = connector;
        this.artifacts = artifacts;
    }

    /** A driver for an agent. Nobody is asked, so what the policy does not grant is declined. */
    public static Driver of(Transport agent, Policy permissions) {
        requireNonNull(permissions);
        return of(agent, builder -> builder.permissions(permissions));
    }

    /** A driver for an agent, where {@code setUp} adds to each task's client, for example a policy and listeners. */
    public static Driver of(Transport agent, UnaryOperator<AcpClientBuilder> setUp) {
        requireNonNull(agent);
        requireNonNull(setUp);
        return of((task, recorder) -> new DirectLink(
                setUp.apply(AcpClient.builder().agent(agent).recorder(recorder)).build(), agent, task.cwd()));
    }

    /** A driver whose agents and sessions come from the application. */
    public static Driver of(Connector connector) {
        return new Driver(requireNonNull(connector), Path.of(System.getProperty("java.io.tmpdir")));
    }

    /**
     * This driver with another place for patches and transcripts than the system's temporary folder. Each run makes a
     * private folder there.
     */
    public Driver withArtifacts(Path folder) {
        return new Driver(connector, folder.toAbsolutePath());
    }

    /** Runs a task to its end, as {@link #start} and {@link TaskRun#await} do. */
    public TaskResult run(Task task) {
        return start(task).await();
    }

    /** Starts a task and returns at once. Whatever goes wrong is in its result. */
    public TaskRun start(Task task) {
        return TaskRun.start(requireNonNull(task), connector, artifacts);
    }
}
