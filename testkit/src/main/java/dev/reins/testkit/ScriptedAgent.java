package dev.reins.testkit;

import dev.reins.client.confinement.Confinement;
import dev.reins.client.failure.AcpException;
import dev.reins.client.json.Json;
import dev.reins.client.system.Threads;
import dev.reins.client.transport.StreamChannel;
import dev.reins.client.transport.Transport;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An agent that plays one {@link Script} per connection, in this process or on a pair of streams.
 *
 * {@snippet :
 * var agent = ScriptedAgent.playing(peer -> {
 *     peer.open();
 *     peer.say("hi");
 *     peer.end();
 * });
 * try (var client = AcpClient.builder().agent(agent).connect()) {
 *     client.newSession(workspace).prompt("hello").await();
 * }
 * agent.verify();
 * }
 *
 * <p>Any thread may use it.
 */
public final class ScriptedAgent implements Transport {
    private static final int VERIFY_SECONDS = 30;

    private final List<Script> scripts;
    private final List<ScriptRun> runs = new CopyOnWriteArrayList<>();

    private ScriptedAgent(List<Script> scripts) {
        this.scripts = scripts;
    }

    /** An agent whose n-th connection plays the n-th script. A connection beyond the last script is refused. */
    public static ScriptedAgent playing(Script... scripts) {
        return new ScriptedAgent(List.of(scripts));
    }

    /** Plays the next script on a thread of its own, behind byte pipes. Its failure also goes to the agent's stderr. */
    @Override
    public Channel open(Receiver receiver) {
        var toAgent = new BytePipe();
        var toClient = new BytePipe();
        var withStderr = new StderrReceiver(receiver);
        ScriptRun run = next(toAgent.source, toClient.sink, withStderr::stderr);
        withStderr.whenClosed(run.connection::close);
        Channel channel = StreamChannel.open(toClient.source, toAgent.sink, withStderr);
        Threads.daemon("scripted-agent", run::play);
        return channel;
    }

    /** It runs in this process, so a sandbox holds only the terminals and files that it asks for. */
    @Override
    public Transport confinedBy(Confinement sandbox) {
        return this;
    }

    /**
     * Plays the next script on this thread; from a {@code main} method, pass {@code System.in} and {@code System.out}.
     * Returns, with both streams closed, once the input has ended or the script has hung up.
     *
     * @throws AssertionError if the script failed
     * @throws AcpException if every script has been played
     */
    public void serve(InputStream in, OutputStream out) {
        ScriptRun run = next(in, out, System.err::println);
        run.play();
        run.verify();
    }

    /**
     * Waits for the scripts to return, at most 30 seconds each. The client need not have closed.
     *
     * @throws AssertionError the first failing script's own, or one caused by its exception; also if a script is still
     *     running or was never played
     */
    public void verify() {
        runs.forEach(ScriptRun::verify);
        if (runs.size() < scripts.size()) {
            throw new AssertionError("Script " + (runs.size() + 1) + " of " + scripts.size()
                    + " was never played: the client did not connect for it");
        }
    }

    /** Every message that has come from the client so far, connection by connection. */
    public List<Json> received() {
        return runs.stream()
                .flatMap(run -> run.connection.inbox.received().stream())
                .toList();
    }

    private synchronized ScriptRun next(InputStream in, OutputStream out, Consumer<String> log) {
        int number = runs.size() + 1;
        if (number > scripts.size()) {
            throw new AcpException("The scripted agent has no script for connection " + number);
        }
        var run = new ScriptRun(number, scripts.get(number - 1), new ScriptConnection(number, in, out, log));
        runs.add(run);
        return run;
    }

    /** One script on one connection. */
    private static final class ScriptRun {
        private final int number;
        private final Script script;
        private final ScriptConnection connection;
        private final CountDownLatch returned = new CountDownLatch(1);
        private volatile @Nullable Throwable failure;

        ScriptRun(int number, Script script, ScriptConnection connection) {
            this.number = number;
            this.script = script;
            this.connection = connection;
        }

        void play() {
            connection.startReading();
            var peer = new Peer(connection, null);
            try {
                if (succeeds(peer)) {
                    peer.linger();
                }
            } catch (UncheckedIOException clientLeft) {
                // Nobody is left to refuse.
            } finally {
                connection.close();
            }
        }

        private boolean succeeds(Peer peer) {
            try {
                script.play(peer);
                return true;
            } catch (Throwable thrown) {
                failure = thrown;
                // The client fails first, before the test reaches verify, so its report must hold the cause.
                ("Script " + number + " failed: " + thrown).lines().forEach(peer::stderr);
                return false;
            } finally {
                returned.countDown();
            }
        }

        void verify() {
            try {
                if (!returned.await(VERIFY_SECONDS, TimeUnit.SECONDS)) {
                    throw new AssertionError("Script " + number + " still runs after " + VERIFY_SECONDS + " s");
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new AssertionError("Interrupted while waiting for script " + number, e);
            }
            Throwable thrown = failure;
            if (thrown instanceof AssertionError assertion) {
                throw assertion;
            } else if (thrown != null) {
                throw new AssertionError("Script " + number + " failed: " + thrown, thrown);
            }
        }
    }
}
