package dev.reins.client.process;

import static dev.reins.client.process.Processes.SLEEPER;
import static dev.reins.client.process.Processes.awaitFile;
import static dev.reins.client.process.Processes.eventually;
import static dev.reins.client.process.Processes.pidIn;
import static dev.reins.client.process.Processes.running;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class ProcessTreeTest {
    @TempDir
    Path dir;

    private ProcessTree start(String script) {
        return ProcessLauncher.agent(List.of("sh", "-c", script), Map.of(), dir, null);
    }

    private void assertStops(ProcessTree tree) throws IOException {
        long pid = pidIn(dir.resolve("pid"));
        assertThat(running(pid)).isTrue();
        tree.stop();
        assertThat(running(pid)).isFalse();
        assertThat(running(tree.leader().pid())).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"env -i ", "setsid ", "trap '' TERM; "})
    void anOrphanIsFoundByItsSessionOrItsMarkerAndCannotRefuse(String how) throws Exception {
        ProcessTree tree = start(how + SLEEPER);
        tree.leader().waitFor();
        assertStops(tree);
    }

    @Test
    void aDescendantWithoutSessionOrMarkerIsStoppedIfItWasNoted() throws Exception {
        ProcessTree tree = start("env -i setsid " + SLEEPER + "; " + awaitFile("go"));
        pidIn(dir.resolve("pid"));
        tree.recordDescendants();
        Files.createFile(dir.resolve("go"));
        tree.leader().waitFor();
        assertStops(tree);
    }

    @Test
    void termComesFirstAndAnInterruptDoesNotSkipTheGracePeriod() throws Exception {
        ProcessTree tree = start("trap 'exit 7' TERM; " + SLEEPER + "; wait");
        pidIn(dir.resolve("pid"));
        Thread.currentThread().interrupt();
        tree.stop();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(tree.leader().waitFor()).isEqualTo(7);
    }

    @Test
    void otherTreesAreLeftAlone() throws Exception {
        ProcessTree tree = start(SLEEPER + "; wait");
        ProcessTree other = start("exec sleep 60");
        assertStops(tree);
        assertThat(running(other.leader().pid())).isTrue();
        other.stop();
    }

    @Test
    void aBurstOfHintsGivesLooksASecondApartAndThenNone() throws Exception {
        List<Long> looks = new CopyOnWriteArrayList<>();
        List<Thread> lookers = new CopyOnWriteArrayList<>();
        ProcessTable counting = new ProcessTable() {
            @Override
            public ProcessRow row(long pid) {
                return null;
            }

            @Override
            public List<ProcessRow> since(long leader) {
                looks.add(System.nanoTime());
                lookers.add(Thread.currentThread());
                return List.of();
            }

            @Override
            public boolean hasVariable(ProcessRow row, String variable) {
                return false;
            }
        };
        ProcessTree tree = new ProcessTree(new ProcessBuilder("true").start(), "MARKER", counting);
        for (int i = 0; i < 1000; i++) {
            tree.noteActivity();
        }
        eventually().until(() -> lookers.size() >= 2 && lookers.getFirst().getState() == Thread.State.WAITING);
        for (int i = 1; i < looks.size(); i++) {
            assertThat(looks.get(i) - looks.get(i - 1)).isGreaterThanOrEqualTo(1_000_000_000L);
        }
        tree.stop();
        lookers.getFirst().join();
    }

    @Test
    void theTableWithoutProcFindsALeaderlessGroup() throws Exception {
        assumeTrue(Files.exists(Path.of("/bin/ps")));
        Process leader = new ProcessBuilder("setsid", "sh", "-c", SLEEPER)
                .directory(dir.toFile())
                .start();
        ProcessTree tree = new ProcessTree(leader, "MARKER", new PortableProcessTable());
        leader.waitFor();
        assertStops(tree);
    }

    @Test
    void aJvmPassesOnProxiesAndOuterMarkersButNoTokenAndLeavesNothingBehind() throws Exception {
        ProcessBuilder jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Forgetful.class.getName())
                .directory(dir.toFile());
        jvm.environment().putAll(Map.of("REINS_TOKEN", "t", "REINS_TREE_outer", "1", "NO_PROXY", "passed"));
        assertThat(jvm.start().waitFor()).isZero();
        assertThat(running(pidIn(dir.resolve("pid")))).isFalse();
        assertThat(Files.readAllLines(dir.resolve("env")))
                .contains("REINS_TREE_outer=1", "NO_PROXY=passed")
                .doesNotContain("REINS_TOKEN=t");
    }

    /** The commands ignore TERM, and the whole process group of the JVM is killed. */
    @Test
    void aKilledJvmLeavesNoProcessHoweverItHides() throws Exception {
        Process jvm = new ProcessBuilder(
                        "setsid",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Doomed.class.getName())
                .directory(dir.toFile())
                .start();
        assertThat(jvm.inputReader(UTF_8).readLine()).isEqualTo("ready");
        List<Long> pids = new ArrayList<>(jvm.children().map(ProcessHandle::pid).toList());
        for (String name : Doomed.HIDDEN) {
            pids.add(pidIn(dir.resolve(name).resolve("pid")));
        }
        assertThat(pids).allMatch(Processes::running);

        new ProcessBuilder("sh", "-c", "kill -s KILL -- -" + jvm.pid()).start().waitFor();
        eventually().until(() -> pids.stream().noneMatch(Processes::running));
    }

    @Test
    void theWatchdogRunsOnlyWhileThereIsATree() throws Exception {
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Tidy.class.getName())
                .start();
        assertThat(jvm.inputReader(UTF_8).lines()).containsExactly("2", "0", "2", "0");
    }

    /** Counts its children with a tree and without, twice. */
    static final class Tidy {
        private Tidy() {}

        public static void main(String[] args) throws InterruptedException {
            for (int round = 0; round < 2; round++) {
                ProcessTree tree = ProcessLauncher.agent(List.of("sleep", "60"), Map.of(), Path.of(""), null);
                eventually().until(() -> ProcessHandle.current().children().count() > 1);
                System.out.println(ProcessHandle.current().children().count());
                tree.stop();
                tree.leader().waitFor();
                System.out.println(ProcessHandle.current().children().count());
            }
        }
    }

    /** Starts two trees, whose commands can each be found in one way only, and waits to be killed. */
    static final class Doomed {
        static final List<String> HIDDEN = List.of("noted", "session", "marker", "child");

        private Doomed() {}

        public static void main(String[] args) throws Exception {
            String sleeper = "trap '' TERM; cd %s; %s " + SLEEPER.replace("60", "120");
            for (String name : HIDDEN) {
                Files.createDirectory(Path.of(name));
            }
            ProcessTree ended = start(sleeper.formatted("noted", "env -i setsid") + "; cat");
            pidIn(Path.of("noted/pid"));
            ended.recordDescendants();
            ended.leader().getOutputStream().close();
            ended.leader().waitFor();
            ended.recordDescendants();
            start("(" + sleeper.formatted("session", "env -i") + "); (" + sleeper.formatted("marker", "setsid") + "); "
                    + sleeper.formatted("child", "env -i setsid") + "; echo $$ >../leader; wait");
            pidIn(Path.of("leader"));
            System.out.println("ready");
            Thread.currentThread().join(120_000);
        }

        private static ProcessTree start(String script) {
            return ProcessLauncher.agent(List.of("sh", "-c", script), Map.of(), Path.of(""), null);
        }
    }

    /** Starts a tree and exits without stopping it. */
    static final class Forgetful {
        private Forgetful() {}

        public static void main(String[] args) throws InterruptedException {
            String script = "env | grep -e ^REINS_ -e ^NO_PROXY= >env; setsid " + SLEEPER;
            ProcessLauncher.agent(List.of("sh", "-c", script), Map.of(), Path.of(""), null)
                    .leader()
                    .waitFor();
        }
    }
}
