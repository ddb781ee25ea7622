package dev.reins.guarantees;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.reins.client.AcpClient;
import dev.reins.client.Policy;
import dev.reins.client.Session;
import dev.reins.client.Subscription;
import dev.reins.client.json.Json;
import dev.reins.client.model.Event;
import dev.reins.client.model.TurnResult;
import dev.reins.client.transport.AgentCommand;
import dev.reins.client.transport.Transport;
import dev.reins.testkit.Peer;
import dev.reins.testkit.ScriptedAgent;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A thousand sessions at once, with a virtual thread for each on both sides. On Java 21 a wait inside a monitor keeps its
 * carrier, and these stall; so interop/embed/run runs this file there too, and it uses no other test's code.
 */
class ScaleTest {
    private static final int SESSIONS = 1000;
    private static final int UPDATES = 20;
    private static final Duration TIME_LIMIT = Duration.ofSeconds(45);
    private static final String THE_JDKS_OWN =
            "ForkJoinPool.*|VirtualThread-.*|CompletableFutureDelayScheduler|process reaper.*";

    @TempDir
    Path workspace;

    private interface Task {
        void run(int number) throws Exception;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void oneClientHoldsThemAll(int version) throws Exception {
        givesEverythingBack(() -> {
            var agent = agent(SESSIONS, new CountDownLatch(SESSIONS));
            drive(agent, version, SESSIONS);
            agent.verify();
            return null;
        });
    }

    @Test
    void aHundredClientsShareThemAndEveryTenthHasAProcess() throws Exception {
        // The JDK opens descriptors for good when it starts its first process.
        acrossClients(1, 1);
        givesEverythingBack(() -> {
            acrossClients(100, SESSIONS / 100);
            return null;
        });
        assertThat(ProcessHandle.current()
                        .descendants()
                        .map(child -> child.info().commandLine().orElse("")))
                .noneMatch(command -> command.contains(workspace.toString()));
    }

    @Test
    void allCanWaitForOneSlowListener() throws Exception {
        var agent = ScriptedAgent.playing(peer -> {
            peer.open();
            peer.say("one");
        });
        var listening = new CountDownLatch(1);
        var waiting = new Semaphore(0);
        try (var client = AcpClient.builder().agent(agent).connect()) {
            Session session = client.newSession(workspace);
            Subscription slow = session.on(Event.MessageChunk.class, chunk -> {
                listening.countDown();
                waiting.acquireUninterruptibly(SESSIONS);
            });
            session.prompt("go");
            assertThat(listening.await(TIME_LIMIT.toSeconds(), SECONDS)).isTrue();
            sideBySide(SESSIONS, number -> {
                waiting.release();
                slow.flush();
                assertThat(waiting.hasQueuedThreads()).isFalse();
            });
        }
    }

    private void acrossClients(int clients, int sessionsEach) throws Exception {
        var halfway = new CountDownLatch(clients * sessionsEach);
        sideBySide(clients, number -> {
            var agent = agent(sessionsEach, halfway);
            Transport transport = number % 10 == 0 ? behindAProcess(agent, clients + "-" + number) : agent;
            drive(transport, 1 + number / 10 % 2, sessionsEach);
            agent.verify();
        });
    }

    /** No turn goes past its middle before all have come that far. */
    private static ScriptedAgent agent(int sessions, CountDownLatch halfway) {
        return ScriptedAgent.playing(connection -> {
            connection.timeLimit(TIME_LIMIT);
            connection.initialize();
            sideBySide(sessions, number -> {
                Peer peer = connection.session("s" + number);
                peer.newSession();
                String prompt = peer.awaitPrompt()
                        .at("params", "prompt")
                        .items()
                        .getFirst()
                        .get("text")
                        .string("");
                List<String> chunks = chunks(prompt);
                chunks.subList(0, UPDATES / 2).forEach(peer::say);
                halfway.countDown();
                assertThat(halfway.await(TIME_LIMIT.toSeconds(), SECONDS)).isTrue();
                assertThat(peer.requestPermission(Json.object())).isEqualTo("allow_once");
                chunks.subList(UPDATES / 2, UPDATES).forEach(peer::say);
                peer.end();
            });
        });
    }

    private void drive(Transport agent, int version, int sessions) throws Exception {
        try (var client = AcpClient.builder()
                .agent(agent)
                .protocol(version)
                .permissions(Policy.all())
                .connect()) {
            sideBySide(sessions, number -> {
                Session session = client.newSession(workspace);
                List<String> heard = new ArrayList<>();
                Subscription listener = session.on(Event.MessageChunk.class, chunk -> heard.add(chunk.text()));
                String prompt = "task " + number;
                TurnResult result = session.prompt(prompt).await(TIME_LIMIT);
                listener.flush();
                assertThat(heard).isEqualTo(chunks(prompt));
                assertThat(result.text()).contains(heard.getFirst(), heard.getLast());
            });
        }
    }

    private static List<String> chunks(String prompt) {
        return IntStream.range(0, UPDATES)
                .mapToObj(i -> prompt + ", part " + i + ". ")
                .toList();
    }

    /** A shell that passes its stdin and stdout to the script through named pipes, which costs less than a JVM. */
    private Transport behindAProcess(ScriptedAgent agent, String name) throws Exception {
        String in = workspace.resolve(name + ".in").toString();
        String out = workspace.resolve(name + ".out").toString();
        assertThat(new ProcessBuilder("mkfifo", in, out).start().waitFor()).isZero();
        Thread.ofPlatform().daemon().start(new FutureTask<Void>(() -> {
            agent.serve(new FileInputStream(in), new FileOutputStream(out));
            return null;
        }));
        return AgentCommand.of("sh", "-c", "cat \"$1\" & cat >\"$0\"; wait", in, out);
    }

    private static void sideBySide(int count, Task task) throws Exception {
        List<FutureTask<Void>> tasks = IntStream.range(0, count)
                .mapToObj(number -> new FutureTask<Void>(() -> {
                    task.run(number);
                    return null;
                }))
                .toList();
        tasks.forEach(Thread::startVirtualThread);
        for (FutureTask<Void> each : tasks) {
            each.get(TIME_LIMIT.toSeconds(), SECONDS);
        }
    }

    private static void givesEverythingBack(Callable<Void> work) throws Exception {
        var system = (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        Set<Thread> threads = Thread.getAllStackTraces().keySet();
        long descriptors = system.getOpenFileDescriptorCount();
        work.call();
        // Shorter than the time after which an idle worker would leave anyway.
        await().pollInSameThread().atMost(Duration.ofSeconds(20)).untilAsserted(() -> {
            assertThat(Thread.getAllStackTraces().keySet().stream()
                            .filter(thread -> !threads.contains(thread))
                            .map(Thread::getName)
                            .filter(name -> !name.matches(THE_JDKS_OWN)))
                    .isEmpty();
            assertThat(system.getOpenFileDescriptorCount()).isLessThanOrEqualTo(descriptors);
        });
    }
}
